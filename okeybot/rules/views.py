"""What may be known. Screens, pictures and computer players get these, never a hand itself."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from okeybot.rules.moves import Move
from okeybot.rules.wall import left_of
from okeybot.solver.yuzbir import Meld
from okeybot.tiles import Tile, Tiles, okey_for

if TYPE_CHECKING:
    from okeybot.rules.hand import Rules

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


@dataclass(frozen=True, kw_only=True)
class PublicView:
    """What an onlooker knows."""

    rules: Rules
    hand_number: int
    scores: Scores  # with this hand's changes so far
    changes: Scores
    indicator: Tile
    pile: int
    discards: tuple[Tiles, ...]  # by thrower, oldest first, without the tiles that were taken
    starter: int
    turn: int
    must_throw: bool  # the seat on turn has its extra tile
    events: tuple[Event, ...]
    ending: Ending | None
    winners: tuple[int, ...]  # empty until the match is over
    laid: tuple[LaidMeld, ...] = ()
    openings: tuple[Opening | None, ...] = (None,) * 4
    owed: Tile | None = None  # 101: taken in this turn, and not yet on the table

    @cached_property
    def okey(self) -> Tile:
        return okey_for(self.indicator)


@dataclass(frozen=True, kw_only=True)
class SeatView(PublicView):
    """What one seat knows: all that is public, and its own rack."""

    seat: int
    rack: Tiles  # sorted, with the new tile
    new_tile: Tile | None  # drawn or taken in this turn
    moves: tuple[Move, ...]  # empty when it is not this seat's turn

    @property
    def left_tile(self) -> Tile | None:
        """The top of the discard pile that this seat takes from."""
        thrown = self.discards[left_of(self.seat)]
        return thrown[-1] if thrown else None
