"""The melds on the table in 101, each with the number that menus call it by."""

from collections.abc import Sequence
from typing import NamedTuple

from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas, Style
from okeybot.pictures.palette import Ink
from okeybot.pictures.tiles import SMALL, WIDTHS, empty_place, height_of, tile_sprite
from okeybot.rules import LaidMeld
from okeybot.tiles import Tile

_LEFT, _RIGHT = MARGIN + 4, WIDTH - MARGIN - 4
_TAB, _GAP, _PADDING = 34, 10, 10
_FEW_ROWS = 4


class MeldLayout(NamedTuple):
    """How wide the tiles are, and each meld's row and distance from the left."""

    tile: int
    places: list[tuple[int, int]]

    @property
    def rows(self) -> int:
        return self.places[-1][0] + 1 if self.places else 1

    @property
    def pitch(self) -> int:
        return height_of(self.tile) + 8

    @property
    def height(self) -> int:
        return self.rows * self.pitch - 8 + 2 * _PADDING


def meld_layout(laid: Sequence[LaidMeld]) -> MeldLayout:
    """In the order of laying. Tiles shrink as the table fills, and then the picture grows."""
    layouts = [_layout(laid, width) for width in WIDTHS if width <= SMALL]
    return next(each for each in layouts if each.rows <= max(_FEW_ROWS, layouts[-1].rows))


def _layout(laid: Sequence[LaidMeld], tile: int) -> MeldLayout:
    places, row, x = [], 0, _LEFT
    for meld in laid:
        width = _TAB + len(meld.tiles) * (tile + 1)
        if x + width > _RIGHT:
            row, x = row + 1, _LEFT
        places.append((row, x))
        x += width + _GAP
    return MeldLayout(tile, places)


def draw_laid(
    canvas: Canvas,
    laid: Sequence[LaidMeld],
    okey: Tile,
    layout: MeldLayout,
    top: int,
    finisher: int | None = None,
) -> None:
    """The finisher's melds get golden numbers."""
    canvas.panel(Box(_LEFT - 10, top, _RIGHT - _LEFT + 20, layout.height), 16, Ink.WELL)
    top += _PADDING
    if not laid:
        for step in (-1.5, -0.5, 0.5):
            canvas.paste(empty_place(layout.tile), WIDTH // 2 + int(step * (layout.tile + 4)), top)
    for number, (meld, (row, x)) in enumerate(zip(laid, layout.places, strict=True), 1):
        y = top + row * layout.pitch
        ink, ground = (Ink.PANEL, Ink.GOLD) if meld.owner == finisher else (Ink.MINT, Ink.PANEL)
        tab = Box(x, y + height_of(layout.tile) // 2 - 22, _TAB + 10, 44)
        canvas.panel(tab, 10, ground, Ink.WELL)
        canvas.write(str(number), x + _TAB // 2, tab.middle[1], Style(30, ink, ground))
        for index, (tile, face) in enumerate(zip(meld.tiles, meld.faces, strict=True)):
            sprite = tile_sprite(tile, okey, layout.tile, face)
            canvas.paste(sprite, x + _TAB + index * (layout.tile + 1), y)
