"""What this feature's buttons and menus ask for."""

from okeybot.chat.actions import AtOwnSeat, AtTable, BesideTable
from okeybot.rules import Move, Throw
from okeybot.tables.person import RackPlace, Sorting
from okeybot.tables.votes import Vote
from okeybot.tiles import Tile


class AnswerRequest(AtTable, word="request"):
    person: int
    yes: bool


class Leave(BesideTable, word="leave"): ...


class End(BesideTable, word="end"): ...


class Reminded(AtOwnSeat, word="reminded"):
    person: int


class OnRack(AtOwnSeat):
    """A tap on a rack. If it is refused, the rack says why."""


class RackMenu(AtOwnSeat, word="rack-menu"): ...


class PlayMove(OnRack, word="move"):
    number: int
    move: Move
    place: int | None = None  # of a tile's button


class Look(OnRack, word="look"):
    at: str = ""


class Sort(OnRack, word="sort"):
    by: Sorting


class UndoSort(OnRack, word="unsort"): ...


class Switch(OnRack, word="switch"):
    name: str  # of a personal setting
    on: bool


class Mark(OnRack, word="mark"):
    number: int
    move: Throw
    place: int


class Unmark(Mark, word="unmark"): ...


class Arrange(OnRack, word="arrange"):
    """Open the arranging of a rack, with the tile that has been picked up, if one has."""

    tile: Tile | None = None
    place: int = 0


class MoveTile(OnRack, word="shift"):
    tile: Tile
    place: int
    before: int


class SetGap(OnRack, word="gap"):
    tile: Tile
    place: int
    gap: bool


class CastVote(OnRack, word="vote"):
    about: Vote
    yes: bool


class Hurry(OnRack, word="hurry"):
    seat: int | None = None  # None takes the vote back


class NextHand(OnRack, word="next"):
    hand: int


class RejectVote(OnRack, word="reject"):
    about: Vote


class RejectHurry(OnRack, word="reject-hurry"):
    seat: int


class MoveRack(OnRack, word="place"):
    where: RackPlace


class FairDeal(BesideTable, word="fair"):
    hand: int


class AllRacks(BesideTable, word="racks"):
    hand: int


class StepOut(OnRack, word="step-out"):
    """Let a computer play the seat for now: the Play for me button."""


class AnswerWatcher(OnRack, word="watcher"):
    person: int
    yes: bool


# A table shows these, and a later feature serves them.


class JoinQueue(AtTable, word="queue"): ...


class Watch(AtTable, word="watch"):
    player: int = 0  # the person whose rack it is, once they have been chosen


class StopWatching(BesideTable, word="unwatch"): ...


class KeepWatching(BesideTable, word="watching"):
    """Give a watcher's message a fresh token."""
