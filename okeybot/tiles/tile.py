"""The 106 tiles, and how they are written: R red, K black, B blue, Y yellow, F a false joker."""

from collections.abc import Iterable
from enum import IntEnum


class NotationError(ValueError):
    """Text that is malformed, as opposed to a move that is illegal."""


class Colour(IntEnum):
    RED, BLACK, BLUE, YELLOW = range(4)


class Tile(IntEnum):
    """A tile by its printed face. Twins are equal, since nothing in the game tells them apart."""

    R1, R2, R3, R4, R5, R6, R7, R8, R9, R10, R11, R12, R13 = range(1, 14)
    K1, K2, K3, K4, K5, K6, K7, K8, K9, K10, K11, K12, K13 = range(14, 27)
    B1, B2, B3, B4, B5, B6, B7, B8, B9, B10, B11, B12, B13 = range(27, 40)
    Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13 = range(40, 53)
    F = 53

    @staticmethod
    def of(colour: Colour, number: int) -> "Tile":
        return _BY_FACE[colour, number]

    @property
    def colour(self) -> Colour:
        """The printed colour.

        A false joker has no colour or number of its own: ask `plays_as` first.
        """
        return _FACE[self][0]

    @property
    def number(self) -> int:
        return _FACE[self][1]

    def plays_as(self, okey: "Tile") -> "Tile":
        """The face that the tile plays as.

        A false joker plays as the okey's printed face, and is never wild.
        """
        return okey if self is Tile.F else self

    def __str__(self) -> str:
        return self._name_

    def __format__(self, spec: str) -> str:
        return format(self._name_, spec)

    __repr__ = __str__


Tiles = tuple[Tile, ...]

FACES: Tiles = tuple(tile for tile in Tile if tile is not Tile.F)
ALL_TILES: Tiles = tuple(sorted([*Tile, *Tile]))
_FACE = {tile: (Colour((tile - 1) // 13), (tile - 1) % 13 + 1) for tile in FACES}
_BY_FACE = {face: tile for tile, face in _FACE.items()}


def okey_for(indicator: Tile) -> Tile:
    """The wild tile: the indicator's colour, one higher, with 1 after 13."""
    return Tile.of(indicator.colour, indicator.number % 13 + 1)


def without(tiles: Iterable[Tile], *gone: Tile) -> Tiles:
    """The tiles less one copy of each that is gone. ValueError if one is not there."""
    rest = list(tiles)
    for tile in gone:
        rest.remove(tile)
    return tuple(rest)


def parse_tile(word: str) -> Tile:
    try:
        return Tile[word.upper()]
    except KeyError:
        raise NotationError(
            f"unknown tile {word[:20]!r}: write R, K, B or Y and 1 to 13, or F for a false joker"
        ) from None


def parse_tiles(text: str) -> Tiles:
    """Read tiles in any letter case, between spaces or commas."""
    return tuple(map(parse_tile, text.replace(",", " ").split()))


def spell(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles))
