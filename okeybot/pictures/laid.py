"""The melds on the table in 101, each with the number that menus call it by."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas, Style
from okeybot.pictures.palette import Ink
from okeybot.pictures.png import Band
from okeybot.pictures.tiles import SMALL, WIDTHS, empty_place, height_of, tile_sprite
from okeybot.rules import LaidMeld
from okeybot.tiles import Tile

_LEFT, _RIGHT = MARGIN + 4, WIDTH - MARGIN - 4
_TAB, _GAP, _PADDING = 34, 10, 10
_FEW_ROWS = 4


class Spread(NamedTuple):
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


def spread(laid: Sequence[LaidMeld]) -> Spread:
    """In the order of laying. Tiles shrink as the table fills, and then the picture grows."""
    spreads = [_spread(laid, width) for width in WIDTHS if width <= SMALL]
    return next(each for each in spreads if each.rows <= max(_FEW_ROWS, spreads[-1].rows))


def _spread(laid: Sequence[LaidMeld], tile: int) -> Spread:
    places, row, x = [], 0, _LEFT
    for meld in laid:
        width = _TAB + len(meld.tiles) * (tile + 1)
        if x + width > _RIGHT:
            row, x = row + 1, _LEFT
        places.append((row, x))
        x += width + _GAP
    return Spread(tile, places)


@lru_cache(maxsize=256)  # up to 25 kB each; every seat sees the same, often for many turns
def laid_band(laid: tuple[LaidMeld, ...], okey: Tile, *, above_rack: bool) -> Band:
    layout = spread(laid)
    height = layout.height + (10 if above_rack else 22)
    canvas = Canvas.felt(height, top=False, bottom=not above_rack)
    draw_laid(canvas, laid, okey, layout, 0)
    return canvas.band(tight=True)


def draw_laid(
    canvas: Canvas,
    laid: Sequence[LaidMeld],
    okey: Tile,
    layout: Spread,
    top: int,
    honoured: int | None = None,
) -> None:
    """The melds of the `honoured` seat get golden numbers."""
    canvas.panel(Box(_LEFT - 10, top, _RIGHT - _LEFT + 20, layout.height), 16, Ink.WELL)
    top += _PADDING
    if not laid:
        for step in (-1.5, -0.5, 0.5):
            canvas.paste(empty_place(layout.tile), WIDTH // 2 + int(step * (layout.tile + 4)), top)
    for number, (meld, (row, x)) in enumerate(zip(laid, layout.places, strict=True), 1):
        y = top + row * layout.pitch
        ink, ground = (Ink.PANEL, Ink.GOLD) if meld.owner == honoured else (Ink.MINT, Ink.PANEL)
        tab = Box(x, y + height_of(layout.tile) // 2 - 22, _TAB + 10, 44)
        canvas.panel(tab, 10, ground, Ink.WELL)
        canvas.write(str(number), x + _TAB // 2, tab.middle[1], Style(30, ink, ground))
        for index, (tile, face) in enumerate(zip(meld.tiles, meld.faces, strict=True)):
            sprite = tile_sprite(tile, okey, layout.tile, face)
            canvas.paste(sprite, x + _TAB + index * (layout.tile + 1), y)
