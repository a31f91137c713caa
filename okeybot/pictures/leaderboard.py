"""Ranked rows: a page of a leaderboard, and a tournament's standings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from okeybot.pictures.canvas import MARGIN, RIGHT, WIDTH, Box, Canvas, Style
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import LIT, PLAIN, Plate, draw_name, told_apart
from okeybot.pictures.podium import MEDALS
from okeybot.pictures.results import draw_title

_TOP, _SUBTITLE, _BREAK, _GUTTER = 160, 42, 18, 12
_ROOM = WIDTH - 2 * MARGIN
_MOST_IN_ONE_COLUMN = 16


@dataclass(frozen=True)
class BoardRow:
    place: int | None  # None while there is nothing to rank
    plate: Plate
    figures: Sequence[str]
    mine: bool
    partner: Plate | None = None


class _Layout(NamedTuple):
    """In pixels: from one row to the next, within a row, and of its text."""

    pitch: int
    height: int
    text: int
    place_width: int
    figure_width: int


def leaderboard_picture(
    title: str, headings: Sequence[str], rows: Sequence[BoardRow], *, subtitle: str = ""
) -> bytes:
    """`headings` name the figures. The viewer's row is lit, and set apart if it is from afar."""
    layout, apart = _Layout(70, 62, 38, 88, 136 if len(headings) > 3 else 170), _ends_apart(rows)
    canvas, top = _page(title, subtitle, len(rows) * layout.pitch + _BREAK * apart)
    _draw_headings(canvas, headings, MARGIN + _ROOM, top, layout)
    for index, row in enumerate(_told_apart(rows)):
        y = top + index * layout.pitch + _BREAK * (apart and index == len(rows) - 1)
        _draw_row(canvas, row, Box(MARGIN, y, _ROOM, layout.height), layout)
    return canvas.png()


def standings_picture(
    title: str, headings: Sequence[str], rows: Sequence[BoardRow], *, subtitle: str = ""
) -> bytes:
    """Up to 64 people at once, each with one or two short figures."""
    many = len(rows) > _MOST_IN_ONE_COLUMN
    columns = 2 if many and not any(row.partner for row in rows) else 1
    layout = _Layout(44, 40, 32, 58, 176 // columns) if many else _Layout(58, 52, 36, 76, 170)
    depth, width = -(-len(rows) // columns), (_ROOM + _GUTTER) // columns - _GUTTER
    canvas, top = _page(title, subtitle, depth * layout.pitch)
    lefts = range(MARGIN, MARGIN + _ROOM, width + _GUTTER)
    for left in lefts:
        _draw_headings(canvas, headings, left + width, top, layout)
    for index, row in enumerate(_told_apart(rows)):
        column, line = divmod(index, depth)
        box = Box(lefts[column], top + line * layout.pitch, width, layout.height)
        _draw_row(canvas, row, box, layout)
    return canvas.png()


def _ends_apart(rows: Sequence[BoardRow]) -> bool:
    """Whether the last row is the viewer's, and places are left out above it."""
    places = [row.place for row in rows]
    if len(rows) < 2 or not rows[-1].mine or places[-2] is None:
        return False
    return places[-1] not in range(places[-2], places[-2] + places.count(places[-2]) + 1)


def _told_apart(rows: Sequence[BoardRow]) -> list[BoardRow]:
    plates = iter(told_apart([plate for row in rows for plate in _plates(row)]))
    return [replace(row, plate=next(plates), partner=row.partner and next(plates)) for row in rows]


def _plates(row: BoardRow) -> list[Plate]:
    return [row.plate, row.partner] if row.partner else [row.plate]


def _page(title: str, subtitle: str, height: int) -> tuple[Canvas, int]:
    """A canvas with room for rows of this height, and where they start."""
    top = _TOP + _SUBTITLE * bool(subtitle)
    canvas = Canvas.felt(top + height + 22)
    draw_title(canvas, title)
    if subtitle:
        canvas.write(subtitle, WIDTH // 2, 120, Style(34, Ink.MUTED), _ROOM)
    return canvas, top


def _figure_ends(count: int, right: int, layout: _Layout) -> list[int]:
    last = right - layout.height // 3
    return [last - layout.figure_width * index for index in reversed(range(count))]


def _draw_headings(
    canvas: Canvas, headings: Sequence[str], right: int, top: int, layout: _Layout
) -> None:
    style = Style(layout.text - 7, Ink.MUTED)
    for heading, x in zip(headings, _figure_ends(len(headings), right, layout), strict=True):
        canvas.write(heading, x, top - 26, style, layout.figure_width - 6, RIGHT)


def _draw_row(canvas: Canvas, row: BoardRow, box: Box, layout: _Layout) -> None:
    theme, size = LIT if row.mine else PLAIN, layout.text
    x, y, place = box.x + layout.place_width // 2, box.middle[1], str(row.place or "–")
    canvas.panel(box, box.height * 3 // 10, theme.ground)
    if medal := MEDALS.get(row.place or 0):
        ink, ground = (medal, Ink.PANEL) if row.mine else (Ink.PANEL, medal)
        disc = Box.around(x, y, *[min(48, box.height - 2)] * 2)
        canvas.pill(place, disc, Style(size - 2, ink, ground, "Black"), theme.ground)
    else:
        canvas.write(
            place, x, y, Style(size - 2, theme.faint, theme.ground), layout.place_width - 8
        )
    plates, left = _plates(row), box.x + layout.place_width
    room = (box.right - left - layout.figure_width * len(row.figures)) // len(plates)
    for index, plate in enumerate(plates):
        draw_name(canvas, plate, left + index * room, y, room - 14, theme, size=size)
    style = Style(size, theme.ink, theme.ground)
    for text, end in zip(
        row.figures, _figure_ends(len(row.figures), box.right, layout), strict=True
    ):
        canvas.write(text, end, y, style, layout.figure_width - 8, RIGHT)
