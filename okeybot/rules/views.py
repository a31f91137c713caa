"""The views of a hand: what an onlooker may know, and what one seat may.

Screens, pictures and computer players get these, never a hand itself.
"""

from dataclasses import dataclass
from functools import cached_property

from okeybot.rules.events import Ending, Event, LaidMeld, Opening
from okeybot.rules.hand import Rules
from okeybot.rules.moves import Move
from okeybot.rules.points import Points, Scores
from okeybot.tiles import Tile, Tiles, okey_for


@dataclass(frozen=True, kw_only=True)
class PublicView:
    """What an onlooker knows."""

    rules: Rules
    hand_number: int
    scores: Scores  # with this hand's changes so far
    changes: Scores
    points: tuple[Points, ...] = ()  # the changes, each with its reason
    indicator: Tile
    pile: int
    discards: tuple[Tiles, ...]  # by thrower, oldest first, without the tiles that were taken
    starter: int
    turn: int
    must_throw: bool  # the seat on turn has its extra tile
    events: tuple[Event, ...]
    ending: Ending | None
    winners: tuple[int, ...]  # empty until the match is over, and if it was called off
    over: bool = False
    last_hand: bool = False  # the players agreed to stop after this hand
    hands_counted: int = 0  # those before this one that were not void
    held: tuple[int, ...] = ()  # how many tiles each seat has
    racks: tuple[Tiles, ...] = ()  # every seat's, but only once the hand has ended
    laid: tuple[LaidMeld, ...] = ()
    openings: tuple[Opening | None, ...] = ()
    owed: Tile | None = None  # 101: taken in this turn, and not yet on the table

    @cached_property
    def okey(self) -> Tile:
        return okey_for(self.indicator)

    @property
    def called_off(self) -> bool:
        return self.over and not self.winners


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
        thrown = self.discards[self.rules.left_of(self.seat)]
        return thrown[-1] if thrown else None
