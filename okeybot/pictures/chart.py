"""A rating, match by match."""

from collections.abc import Sequence
from itertools import count

from okeybot.pictures.art import Art
from okeybot.pictures.canvas import LEFT, MARGIN, RIGHT, WIDTH, Box, Canvas, Style
from okeybot.pictures.lettering import figure
from okeybot.pictures.palette import Ink

_HEIGHT = 480
_PANEL = Box(MARGIN, 116, WIDTH - 2 * MARGIN, _HEIGHT - 116 - MARGIN)
_PLOT = Box(_PANEL.x + 124, _PANEL.y + 34, _PANEL.width - 160, _PANEL.height - 68)
_DOT = 12
_MOST_DOTS, _MOST_POINTS = 30, 200


def gridlines(ratings: Sequence[int]) -> range:
    """Two to six round numbers that enclose the ratings."""
    low, high = min(ratings) - 1, max(ratings) + 1
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4 * step)
    return range(low // step * step, high + step, step)


def rating_chart(title: str, ratings: Sequence[int]) -> bytes:
    """Oldest first. The last is the present rating, which also stands beside the title."""
    if not ratings:
        raise ValueError("a chart needs at least one rating")
    canvas, grid = Canvas.felt(_HEIGHT), gridlines(ratings)
    canvas.write(title, MARGIN + 12, 64, Style(48), WIDTH - 2 * MARGIN - 200, LEFT)
    now = Box(_PANEL.right - 170, 32, 170, 64)
    canvas.pill(figure(ratings[-1]), now, Style(48, Ink.PANEL, Ink.GOLD, "Black"), Ink.FELT)
    canvas.panel(_PANEL, 22, Ink.PANEL)

    def depth(rating: int) -> float:
        return _PLOT.height * (grid[-1] - rating) / (grid[-1] - grid[0])

    for level in grid:
        y = _PLOT.y + round(depth(level))
        canvas.fill(Box(_PLOT.x, y - 1, _PLOT.width, 2), Ink.FELT)
        canvas.write(figure(level), _PLOT.x - 22, y, Style(32, Ink.MUTED, Ink.PANEL), 96, RIGHT)
    last = len(ratings) - 1
    shown = range(last, -1, -(last // _MOST_POINTS + 1))
    points = [
        (_DOT + _PLOT.width * (index / last if last else 0.5), _DOT + depth(ratings[index]))
        for index in shown
    ]
    art = Art(_PLOT.width + 2 * _DOT, _PLOT.height + 2 * _DOT)
    art.stroke(points, 5, Ink.GOLD)
    for point in points if len(points) <= _MOST_DOTS else ():
        art.disc(*point, 8, Ink.GOLD)
    art.disc(*points[0], _DOT, Ink.IVORY)
    canvas.paste(art.sprite(Ink.PANEL), _PLOT.x - _DOT, _PLOT.y - _DOT)
    return canvas.png()
