"""A page of the leaderboard."""

from collections.abc import Sequence
from dataclasses import dataclass

from okeybot.pictures.canvas import MARGIN, RIGHT, WIDTH, Box, Canvas, Style
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import LIT, PLAIN, Plate, draw_name
from okeybot.pictures.podium import MEDALS
from okeybot.pictures.results import draw_title

_TOP, _ROW, _BREAK = 160, 70, 18
_FIGURES_END = WIDTH - MARGIN - 22


@dataclass(frozen=True)
class BoardRow:
    place: int
    plate: Plate
    figures: Sequence[str]
    mine: bool


def leaderboard_picture(title: str, headings: Sequence[str], rows: Sequence[BoardRow]) -> bytes:
    """`headings` name the figures. The viewer's row is lit, and set apart if it is from afar."""
    apart = len(rows) > 1 and rows[-1].mine and not 0 <= rows[-1].place - rows[-2].place <= 1
    canvas = Canvas.felt(_TOP + len(rows) * _ROW + _BREAK * apart + 22)
    draw_title(canvas, title)
    column = 136 if len(headings) > 3 else 170
    ends = [_FIGURES_END - column * index for index in reversed(range(len(headings)))]
    for heading, x in zip(headings, ends, strict=True):
        canvas.write(heading, x, _TOP - 26, Style(30, Ink.MUTED), column - 8, RIGHT)
    for index, row in enumerate(rows):
        y = _TOP + index * _ROW + _BREAK * (apart and row is rows[-1])
        box, theme = Box(MARGIN, y, WIDTH - 2 * MARGIN, _ROW - 8), LIT if row.mine else PLAIN
        y = box.middle[1]
        canvas.panel(box, 18, theme.ground)
        if medal := MEDALS.get(row.place):
            ink, ground = (medal, Ink.PANEL) if row.mine else (Ink.PANEL, medal)
            disc = Box.around(box.x + 44, y, 48, 48)
            canvas.pill(str(row.place), disc, Style(36, ink, ground, "Black"), theme.ground)
        else:
            canvas.write(str(row.place), box.x + 44, y, Style(36, theme.faint, theme.ground), 76)
        room = _FIGURES_END - column * len(headings) - box.x - 80
        draw_name(canvas, row.plate, box.x + 90, y, room, theme, size=38)
        for text, x in zip(row.figures, ends, strict=True):
            canvas.write(text, x, y, Style(38, theme.ink, theme.ground), column - 20, RIGHT)
    return canvas.png()
