"""What happens in a hand for all to see: moves, melds on the table, and the ending."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from okeybot.rules.moves import Move, Throw
from okeybot.rules.points import Doubling
from okeybot.solver.yuzbir import Meld
from okeybot.tiles import Tile, Tiles


class Event(NamedTuple):
    """A move as the table saw it. `tile` is the one taken, thrown or shown, never one drawn."""

    seat: int
    move: Move
    tile: Tile | None = None


class PenalisedThrow(Event):
    """101: a throw that cost its seat a penalty."""

    __slots__ = ()


def moves_this_turn(events: tuple[Event, ...]) -> tuple[Move, ...]:
    """The moves that the seat on turn has made so far."""
    latest_first = (event.move for event in reversed(events))
    return tuple(takewhile(lambda move: not isinstance(move, Throw), latest_first))[::-1]


class Outcome(StrEnum):
    """What ended a hand."""

    FINISH = "finish"
    PILE_OUT = "pile-out"
    SHOWING = "showing"  # classic: it ended the match
    ALL_PAIRS = "all-pairs"  # 101: all four opened with pairs


@dataclass(frozen=True)
class Ending:
    """How a hand ended. With no finisher, `Rules.outcome` says why."""

    finisher: int | None = None
    groups: tuple[Tiles, ...] = ()
    last: Tile | None = None
    pairs: bool = False
    okey: bool = False
    elden: bool = False  # 101: opened and went out in one turn, before anyone else opened
    void: bool = False  # does not count towards the match's number of hands
    coloured: bool = False  # classic: the indicator's colour doubles it
    one_turn: bool = False  # 101: the one-turn bonus doubles the finisher's own score

    @property
    def doublings(self) -> tuple[Doubling, ...]:
        """The doublings that hold for every seat's score."""
        holds = {
            Doubling.PAIRS: self.pairs,
            Doubling.OKEY: self.okey,
            Doubling.ELDEN: self.elden,
            Doubling.COLOURED: self.coloured,
        }
        return tuple(doubling for doubling in holds if holds[doubling])

    @property
    def multiplier(self) -> int:
        return 1 << len(self.doublings)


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
