"""The melds on the table in 101: by owner, pairs apart, each with its number in the menus."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from cachetools.func import ttl_cache

from okeybot.pictures.art import Sprite
from okeybot.pictures.canvas import Box, Canvas, Rim, Style
from okeybot.pictures.faces import face_sprite
from okeybot.pictures.lettering import KEPT_FOR
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import Plate
from okeybot.pictures.tiles import empty_place, height_of, tile_sprite
from okeybot.rules import LaidMeld
from okeybot.tiles import Tile

LAID_WIDTH, LAID_HEIGHT = 964, 370
_TAB, _GAP, _PADDING = 32, 8, 6
_OWNER = 100
# Best first: the tiles' width, and whether each owner of runs and sets starts a new row.
_ATTEMPTS = (
    *((tile, True) for tile in (60, 54, 48)),
    (48, False),
    (42, True),
    *((tile, False) for tile in (42, 36, 30)),
)


class _Spot(NamedTuple):
    """Where a meld lies. The first of an owner's has that owner's face before it."""

    number: int
    row: int
    x: int
    first: bool


class MeldLayout(NamedTuple):
    """The tiles' width, and the melds in bands: whole rows that share a panel."""

    tile: int
    apart: bool  # each owner starts a row, and has a name under their face
    bands: list[list[_Spot]]

    @property
    def pitch(self) -> int:
        return height_of(self.tile) + 5

    @property
    def height(self) -> int:
        return (self.bands[-1][-1].row + 1 if self.bands else 1) * self.pitch + 4


def _owner_width(tile: int, named: bool) -> int:
    return _OWNER if named else height_of(tile) + 4


def meld_layout(laid: Sequence[LaidMeld]) -> MeldLayout:
    """Lay the melds out within `LAID_HEIGHT`. Tiles shrink as the table fills."""
    for tile, apart in _ATTEMPTS:
        layout = _layout(laid, tile, apart)
        if layout.height <= LAID_HEIGHT:
            break
    return layout


def _layout(laid: Sequence[LaidMeld], tile: int, apart: bool) -> MeldLayout:
    def band_of(numbered: tuple[int, LaidMeld]) -> int:
        return -1 if numbered[1].meld.is_pair else numbered[1].owner * apart

    ordered = sorted(enumerate(laid, 1), key=lambda each: (each[1].meld.is_pair, each[1].owner))
    bands, row, face = [], 0, _owner_width(tile, apart)
    for _band, melds in groupby(ordered, band_of):
        spots: list[_Spot] = []
        x, owner = _PADDING, None
        for number, meld in melds:
            first, owner = meld.owner != owner, meld.owner
            width = face * first + _TAB + len(meld.tiles) * (tile + 1)
            if spots and x + width > LAID_WIDTH - _PADDING:
                row, x = row + 1, _PADDING + face * (apart and not first)
            spots.append(_Spot(number, row, x + face * first, first))
            x += width + _GAP
        bands.append(spots)
        row += 1
    return MeldLayout(tile, apart, bands)


@ttl_cache(maxsize=16, ttl=KEPT_FOR)  # 340 kB each
def laid_sprite(
    laid: tuple[LaidMeld, ...], okey: Tile, plates: tuple[Plate, ...], finisher: int | None = None
) -> Sprite:
    """Draw the melds once for all viewers. The finisher's get golden numbers."""
    layout = meld_layout(laid)
    canvas = Canvas(LAID_WIDTH, layout.height, Ink.FELT)
    for band in layout.bands:
        rows, pairs = band[-1].row + 1 - band[0].row, laid[band[0].number - 1].meld.is_pair
        panel = Box(0, band[0].row * layout.pitch + 3, LAID_WIDTH, rows * layout.pitch - 2)
        ground = Ink.PURPLE if pairs else Ink.WELL
        canvas.panel(panel, 12, ground)
        for spot in band:
            meld, y = laid[spot.number - 1], spot.row * layout.pitch + 4
            if spot.first:
                _draw_owner(canvas, plates[meld.owner], spot.x, y, layout, ground)
            _draw_number(canvas, spot, y, layout.tile, ground, lit=meld.owner == finisher)
            for index, (tile, face) in enumerate(zip(meld.tiles, meld.faces, strict=True)):
                sprite = tile_sprite(tile, okey, layout.tile, face)
                canvas.paste(sprite, spot.x + _TAB + index * (layout.tile + 1), y)
    return Sprite(canvas.image)


def _draw_owner(
    canvas: Canvas, plate: Plate, right: int, top: int, layout: MeldLayout, ground: Ink
) -> None:
    tile, named = layout.tile, layout.apart
    width = _owner_width(tile, named)
    size, x = height_of(tile) - (28 if named else 4), right - width // 2 - 2
    face = face_sprite(plate.label, plate.face, plate.computer, size, ground)
    canvas.centre(face, x, top + size // 2 + 1)
    if named:
        style, room = Style(26, Ink.IVORY, ground), width - 6
        canvas.write(plate.within(room, style.size), x, top + size + 12, style, room)


def _draw_number(canvas: Canvas, spot: _Spot, top: int, tile: int, ground: Ink, lit: bool) -> None:
    ink, fill = (Ink.PANEL, Ink.GOLD) if lit else (Ink.MINT, Ink.PANEL)
    tab = Box(spot.x, top + height_of(tile) // 2 - 19, _TAB + 10, 38)
    canvas.panel(tab, 10, fill, ground)
    canvas.write(str(spot.number), spot.x + _TAB // 2, tab.middle[1], Style(29, ink, fill))


def draw_no_melds(canvas: Canvas, box: Box) -> None:
    """Mark where the melds will lie, before anyone has opened."""
    canvas.panel(box, 16, Ink.FELT, rim=Rim(Ink.CHALK, 2))
    x, y = box.middle
    for step in (-1, 0, 1):
        canvas.centre(empty_place(60), x + step * 64, y)
