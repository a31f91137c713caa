"""Tiles by name, as players read them."""

from functools import cache

from okeybot.text import N_, Translator
from okeybot.tiles.tile import Colour, Tile

_NAMES = {
    Colour.RED: N_("red {number}"),
    Colour.BLACK: N_("black {number}"),
    Colour.BLUE: N_("blue {number}"),
    Colour.YELLOW: N_("yellow {number}"),
}


@cache
def tile_name(tile: Tile, _: Translator, okey: Tile | None = None) -> str:
    """Name a tile, such as "blue 2" or "false joker".

    The okey is called that only when `okey` is given.
    """
    if tile is okey:
        return _("okey")
    if tile is Tile.F:
        return _("false joker")
    return _(_NAMES[tile.colour], number=tile.number)
