"""Tiles, their notation, and what a meld is."""

from okeybot.tiles.melds import is_meld, is_pair, readings
from okeybot.tiles.tile import (
    ALL_TILES,
    FACES,
    Colour,
    NotationError,
    Tile,
    Tiles,
    okey_for,
    parse_tile,
    parse_tiles,
    spell,
    without,
)

__all__ = [
    "ALL_TILES",
    "FACES",
    "Colour",
    "NotationError",
    "Tile",
    "Tiles",
    "is_meld",
    "is_pair",
    "okey_for",
    "parse_tile",
    "parse_tiles",
    "readings",
    "spell",
    "without",
]
