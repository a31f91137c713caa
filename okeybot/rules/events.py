"""What happens in a hand for all to see: moves, melds on the table, and the ending."""

from dataclasses import dataclass
from typing import NamedTuple

from okeybot.rules.moves import Move
from okeybot.solver.yuzbir import Meld
from okeybot.tiles import Tile, Tiles

Scores = tuple[int, ...]
"""One number a seat. Partners both carry their side's."""


class Event(NamedTuple):
    """A move as the table saw it. `tile` is the one taken, thrown or shown, never one drawn."""

    seat: int
    move: Move
    tile: Tile | None = None


class PenalisedThrow(Event):
    """101: a throw that cost its seat a penalty."""

    __slots__ = ()


@dataclass(frozen=True)
class Ending:
    """How a hand ended. With no finisher the pile ran out, or the hand was cut short."""

    finisher: int | None = None
    groups: tuple[Tiles, ...] = ()
    last: Tile | None = None
    pairs: bool = False
    okey: bool = False
    elden: bool = False  # 101: opened and went out in one turn, before anyone else opened
    void: bool = False  # does not count towards the match's number of hands
    racks: Scores = (0,) * 4  # 101: each seat's own score, doubled as due; the finisher's too
    penalties: Scores = (0,) * 4  # 101: each seat's own, for throws and for okeys left in its rack

    @property
    def multiplier(self) -> int:
        return 1 << (self.pairs + self.okey + self.elden)


@dataclass(frozen=True)
class LaidMeld:
    """A run, set or pair on the table in 101. `faces` says what each tile stands for."""

    owner: int
    tiles: Tiles
    faces: Tiles

    @property
    def meld(self) -> Meld:
        return Meld(self.tiles, self.faces)


@dataclass(frozen=True)
class Opening:
    """What a seat opened with in 101: so many points, or so many pairs."""

    pairs: bool
    value: int
