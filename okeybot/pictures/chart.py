"""Line charts: a rating match by match, and a chance turn by turn."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from babel.numbers import format_percent

from okeybot.pictures import shapes
from okeybot.pictures.art import Art, Point
from okeybot.pictures.canvas import LEFT, MARGIN, RIGHT, WIDTH, Box, Canvas, Style
from okeybot.pictures.lettering import figure
from okeybot.pictures.palette import Ink
from okeybot.text import Translator

_HEIGHT = 480
_PANEL = Box(MARGIN, 116, WIDTH - 2 * MARGIN, _HEIGHT - 116 - MARGIN)
_PLOT = Box(_PANEL.x + 124, _PANEL.y + 34, _PANEL.width - 160, _PANEL.height - 68)
_DOT = 12
_MOST_DOTS, _MOST_POINTS = 30, 200
_MOST_LABELS = 12


def gridlines(ratings: Sequence[int]) -> range:
    """Return two to six round numbers that enclose the ratings."""
    low, high = min(ratings) - 1, max(ratings) + 1
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4 * step)
    return range(low // step * step, high + step, step)


def rating_chart(title: str, ratings: Sequence[int]) -> bytes:
    """Draw ratings as a line, oldest first. The present one also stands beside the title."""
    if not ratings:
        raise ValueError("a chart needs at least one rating")
    canvas, grid = Canvas.felt(_HEIGHT), gridlines(ratings)
    canvas.write(title, MARGIN + 12, 64, Style(48), WIDTH - 2 * MARGIN - 200, LEFT)
    now = Box(_PANEL.right - 170, 32, 170, 64)
    canvas.pill(figure(ratings[-1]), now, Style(48, Ink.PANEL, Ink.GOLD, "Black"), Ink.FELT)
    canvas.panel(_PANEL, 22, Ink.PANEL)
    _draw_plot(canvas, ratings, {level: figure(level) for level in grid})
    return canvas.png()


def chance_chart(
    title: str,
    chances: Sequence[float],
    _: Translator,
    *,
    costly: Collection[int] = (),
    even: float | None = None,
) -> bytes:
    """Draw chances from 0 to 1: at the deal, after each of a player's turns, and at the end.

    `costly` holds the numbers of turns, and `even` is a fair share, drawn as a dotted line.
    """
    if not chances or not all(0 <= chance <= 1 for chance in chances):
        raise ValueError("a chart needs at least one chance, each from 0 to 1")
    canvas = Canvas.felt(_HEIGHT + 84)
    canvas.write(title, MARGIN + 12, 64, Style(48), WIDTH - 2 * MARGIN - 24, LEFT)
    canvas.panel(_PANEL._replace(height=_PANEL.height + 84), 22, Ink.PANEL)
    grid = {level: format_percent(level, locale=_.language) for level in (0, 0.25, 0.5, 0.75, 1)}
    if even is not None:
        for x in range(_PLOT.x, _PLOT.right, 20):
            canvas.fill(Box(x, _PLOT.bottom - round(_PLOT.height * even) - 3, 8, 6), Ink.MUTED)
    points = _draw_plot(canvas, chances, grid)
    faint, y = Style(32, Ink.MUTED, Ink.PANEL), _PLOT.bottom + 86
    for turn in range(0, len(points), (len(points) - 1) // _MOST_LABELS + 1):
        if points[turn][0] < points[-1][0] - 60:
            canvas.write(str(turn), points[turn][0], _PLOT.bottom + 38, faint)
    canvas.write(_("End"), points[-1][0], _PLOT.bottom + 38, faint, 64)
    canvas.write(_("Your turns"), _PLOT.x - 8, y, faint, 340, LEFT)
    mark = shapes.badge(shapes.cross, Ink.RED, Ink.IVORY, 36)
    for index in costly:
        canvas.centre(mark, *points[index])
    if costly:
        width = canvas.write(_("Costly turn"), _PLOT.right, y, faint, 380, RIGHT)
        canvas.centre(mark, _PLOT.right - width - 30, y)
    return canvas.png()


def _draw_plot(
    canvas: Canvas, values: Sequence[float], grid: Mapping[float, str]
) -> list[tuple[int, int]]:
    """Draw a line over labelled gridlines. Returns where each value lies."""
    low, high, last = min(grid), max(grid), len(values) - 1

    def height(value: float) -> int:
        return _PLOT.y + round(_PLOT.height * (high - value) / (high - low))

    for level, label in grid.items():
        y = height(level)
        canvas.fill(Box(_PLOT.x, y - 1, _PLOT.width, 2), Ink.FELT)
        canvas.write(label, _PLOT.x - 22, y, Style(32, Ink.MUTED, Ink.PANEL), 96, RIGHT)
    points = [
        (_PLOT.x + round(_PLOT.width * (index / last if last else 0.5)), height(value))
        for index, value in enumerate(values)
    ]
    area = _PLOT.grown(_DOT)
    shown: list[Point] = [
        (x - area.x, y - area.y) for x, y in points[:: -(last // _MOST_POINTS + 1)]
    ]
    art = Art(area.width, area.height)
    art.stroke(shown, 5, Ink.GOLD)
    for point in shown if len(shown) <= _MOST_DOTS else ():
        art.disc(*point, 8, Ink.GOLD)
    art.disc(*shown[0], _DOT, Ink.IVORY)
    canvas.paste(art.sprite(Ink.PANEL), area.x, area.y)
    return points
