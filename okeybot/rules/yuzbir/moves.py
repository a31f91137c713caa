"""The moves that 101 adds. A tile that stands for another is written with it: `Y6=R7`."""

import re
from dataclasses import dataclass
from typing import Self

from okeybot.rules.moves import Move
from okeybot.solver.yuzbir import Meld
from okeybot.tiles import NotationError, Tile, parse_tile


@dataclass(frozen=True)
class PutBack(Move, word="putback"):
    """Return the tile just taken, and then draw."""


@dataclass(frozen=True)
class Lay(Move, word="lay"):
    """`lay R5 R6 Y6=R7, K1 B1 Y1`: new melds or pairs, from a player who has opened."""

    melds: tuple[Meld, ...]

    def __str__(self) -> str:
        melds = (" ".join(map(_write_tile, *meld)) for meld in self.melds)
        return f"{self.word} {', '.join(melds)}"

    @classmethod
    def read(cls, details: str) -> Self:
        melds = [[_read_tile(word) for word in meld.split()] for meld in details.split(",")]
        if not all(melds):
            raise NotationError(f"{cls.word!r} takes melds, with commas between them")
        return cls(tuple(Meld(*zip(*meld, strict=True)) for meld in melds))


@dataclass(frozen=True)
class Open(Lay, word="open"):
    """A player's first melds or pairs, all at once."""


@dataclass(frozen=True)
class LayOff(Move, word="layoff"):
    """`layoff Y6=R8 3`: add a tile to the table's meld number `onto`. The face picks the end."""

    tile: Tile
    face: Tile
    onto: int

    def __str__(self) -> str:
        return f"{self.word} {_write_tile(self.tile, self.face)} {self.onto}"

    @classmethod
    def read(cls, details: str) -> Self:
        word, onto = _read_place(details)
        return cls(*_read_tile(word), onto)


@dataclass(frozen=True)
class Swap(Move, word="swap"):
    """`swap R7 3`: put this tile in the place of an okey in meld number `onto`, and take that."""

    tile: Tile
    onto: int

    def __str__(self) -> str:
        return f"{self.word} {self.tile} {self.onto}"

    @classmethod
    def read(cls, details: str) -> Self:
        word, onto = _read_place(details)
        return cls(parse_tile(word), onto)


def _write_tile(tile: Tile, face: Tile) -> str:
    return str(tile) if tile is face else f"{tile}={face}"


def _read_tile(word: str) -> tuple[Tile, Tile]:
    tile, equals, face = word.partition("=")
    return parse_tile(tile), parse_tile(face if equals else tile)


def _read_place(details: str) -> tuple[str, int]:
    if not (found := re.fullmatch(r"(\S+) ([0-9]{1,2})", details)):
        raise NotationError("write a tile and then the number of a meld on the table")
    return found[1], int(found[2])
