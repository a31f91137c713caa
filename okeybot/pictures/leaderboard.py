"""Ranked rows: a page of a leaderboard, and a tournament's standings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from okeybot.pictures.badges import MEDALS
from okeybot.pictures.canvas import MARGIN, RIGHT, WIDTH, Box, Canvas, Style
from okeybot.pictures.lettering import length
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import LIT, PLAIN, Plate, draw_name, told_apart

_TOP, _SUBTITLE, _BREAK, _GUTTER = 160, 42, 18, 12
_ROOM = WIDTH - 2 * MARGIN
_MOST_IN_ONE_COLUMN = 16
_HEADING_WIDTH, _HEADING_LINE = 124, 30  # a wider heading takes two lines
_COLUMN_GAP = 36


@dataclass(frozen=True)
class BoardRow:
    """One line of a board: a person or two partners, and their figures."""

    place: int | None  # None while there is nothing to rank
    plate: Plate
    figures: Sequence[str]
    mine: bool
    partner: Plate | None = None
    medal: bool = True  # whether a place among the first three is drawn as one

    @property
    def plates(self) -> list[Plate]:
        return [self.plate, self.partner] if self.partner else [self.plate]


class _Layout(NamedTuple):
    """A row's measures in pixels: from one to the next, its own height, its text and its place."""

    pitch: int
    height: int
    text: int
    place_width: int

    @property
    def heading(self) -> Style:
        return Style(max(self.text - 7, 25), Ink.MUTED)


class _Column(NamedTuple):
    heading: list[str]  # one line or two
    end: int  # from the row's right edge
    room: int


def leaderboard_picture(
    title: str, headings: Sequence[str], rows: Sequence[BoardRow], *, subtitle: str = ""
) -> bytes:
    """Draw a page of ranked rows, with `headings` above their figures.

    The viewer's row is lit, and set apart if places are left out above it.
    """
    layout, apart = _Layout(68, 62, 38, 80), _ends_apart(rows)
    columns = _columns(headings, rows, layout, _ROOM)
    canvas, top = _page(title, subtitle, columns, len(rows) * layout.pitch + _BREAK * apart)
    _draw_headings(canvas, columns, MARGIN + _ROOM, top, layout)
    for index, row in enumerate(_told_apart(rows)):
        y = top + index * layout.pitch + _BREAK * (apart and index == len(rows) - 1)
        _draw_row(canvas, row, Box(MARGIN, y, _ROOM, layout.height), columns, layout)
    return canvas.png()


def standings_picture(
    title: str, headings: Sequence[str], rows: Sequence[BoardRow], *, subtitle: str = ""
) -> bytes:
    """Draw the standings of up to 64 people at once, each with one or two short figures."""
    many = len(rows) > _MOST_IN_ONE_COLUMN
    halves = 2 if many and not any(row.partner for row in rows) else 1
    depth, width = -(-len(rows) // halves), (_ROOM + _GUTTER) // halves - _GUTTER
    layout = _Layout(58, 52, 36, 76)
    if many:
        layout = _Layout(44, 40, 32, 52) if depth <= 24 else _Layout(35, 33, 28, 48)
    columns = _columns(headings, rows, layout, width)
    canvas, top = _page(title, subtitle, columns, depth * layout.pitch)
    lefts = range(MARGIN, MARGIN + _ROOM, width + _GUTTER)
    for left in lefts:
        _draw_headings(canvas, columns, left + width, top, layout)
    for index, row in enumerate(_told_apart(rows)):
        half, line = divmod(index, depth)
        box = Box(lefts[half], top + line * layout.pitch, width, layout.height)
        _draw_row(canvas, row, box, columns, layout)
    return canvas.png()


def _ends_apart(rows: Sequence[BoardRow]) -> bool:
    """Whether the last row is the viewer's, and places are left out above it."""
    places = [row.place for row in rows]
    if len(rows) < 2 or not rows[-1].mine or places[-2] is None:
        return False
    return places[-1] not in range(places[-2], places[-2] + places.count(places[-2]) + 1)


def _told_apart(rows: Sequence[BoardRow]) -> list[BoardRow]:
    plates = iter(told_apart([plate for row in rows for plate in row.plates]))
    return [replace(row, plate=next(plates), partner=row.partner and next(plates)) for row in rows]


def _columns(
    headings: Sequence[str], rows: Sequence[BoardRow], layout: _Layout, width: int
) -> list[_Column]:
    """Make each column as wide as its heading and figures, with a gap before the next.

    Together they leave two fifths of the row to its place and name.
    """
    lines = [layout.heading.wrapped(heading, _HEADING_WIDTH) for heading in headings]
    rooms = [
        max(
            *(length(line, layout.heading.size) for line in heading),
            *(length(row.figures[index], layout.text) for row in rows),
            0,
        )
        for index, heading in enumerate(lines)
    ]
    gap = _COLUMN_GAP * layout.text // 38
    share = min(1, (width * 3 / 5 - gap * len(rooms)) / max(sum(rooms), 1))
    columns, end = [], layout.height // 3
    for heading, room in zip(reversed(lines), reversed(rooms), strict=True):
        columns.append(_Column(heading, end, ceil(room * share)))
        end += columns[-1].room + gap
    return columns[::-1]


def _page(title: str, subtitle: str, columns: Sequence[_Column], height: int) -> tuple[Canvas, int]:
    """Start a titled canvas with room for rows of this height, and return where they start."""
    two_lines = any(len(column.heading) > 1 for column in columns)
    top = _TOP + _SUBTITLE * bool(subtitle) + _HEADING_LINE * two_lines
    canvas = Canvas.felt(top + height + 22)
    canvas.title(title)
    if subtitle:
        canvas.write(subtitle, WIDTH // 2, 120, Style(34, Ink.MUTED), _ROOM)
    return canvas, top


def _draw_headings(
    canvas: Canvas, columns: Sequence[_Column], right: int, top: int, layout: _Layout
) -> None:
    for heading, end, room in columns:
        for number, line in enumerate(heading, 1 - len(heading)):
            y = top - 26 + _HEADING_LINE * number
            canvas.write(line, right - end, y, layout.heading, room, RIGHT)


def _draw_row(
    canvas: Canvas, row: BoardRow, box: Box, columns: Sequence[_Column], layout: _Layout
) -> None:
    theme, size = LIT if row.mine else PLAIN, layout.text
    x, y, place = box.x + layout.place_width // 2, box.middle[1], str(row.place or "–")
    canvas.panel(box, box.height * 3 // 10, theme.ground)
    if row.medal and (medal := MEDALS.get(row.place or 0)):
        ink, ground = (medal, Ink.PANEL) if row.mine else (Ink.PANEL, medal)
        disc = Box.around(x, y, *[min(48, box.height - 2)] * 2)
        canvas.panel(disc, disc.height // 2, ground, theme.ground)
        canvas.write(place, x, y, Style(size - 2, ink, ground, "Black"))
    else:
        canvas.write(
            place, x, y, Style(size - 2, theme.faint, theme.ground), layout.place_width - 8
        )
    left = box.x + layout.place_width
    figures = columns[0].end + columns[0].room if columns else 0
    room = (box.right - figures - left) // len(row.plates)
    for index, plate in enumerate(row.plates):
        draw_name(canvas, plate, left + index * room, y, room - 10, theme, size=size)
    style = Style(size, theme.ink, theme.ground)
    for text, column in zip(row.figures, columns, strict=True):
        canvas.write(text, box.right - column.end, y, style, column.room, RIGHT)
