"""What each button and menu choice asks for. Old messages keep theirs: add fields at the end."""

from okeybot.chat.codec import Action
from okeybot.rules import Move, Throw
from okeybot.tables import Options
from okeybot.tables.orders import Sorting
from okeybot.tables.records import BoardQuery
from okeybot.tables.votes import Vote
from okeybot.tiles import Tile


class Menu(Action, word="menu"):
    """Each of its choices is an action of its own."""

    name: str


class AtTable(Action):
    table: int


# Sitting down. `leaving` is another table that the person has agreed to give up.


class OpenTable(Action, word="open"):
    options: Options
    leaving: int = 0


class Join(AtTable, word="join"):
    leaving: int = 0


class JoinInDms(Join, word="join-dm"): ...


class ChooseSide(AtTable, word="side"):
    side: int
    leaving: int = 0


class Rematch(AtTable, word="rematch"):
    leaving: int = 0


class AskForSeat(AtTable, word="ask-seat"):
    leaving: int = 0


SittingDown = OpenTable | Join | ChooseSide | Rematch | AskForSeat

# Hosting and leaving


class Start(AtTable, word="start"): ...


class ShowOptions(AtTable, word="options"): ...


class SetOption(AtTable, word="option"):
    name: str
    value: str


class Remove(AtTable, word="remove"):
    person: int


class AnswerRequest(AtTable, word="request"):
    person: int
    yes: bool


class Leave(AtTable, word="leave"): ...


class WalkOut(Leave, word="walk-out"): ...


class Stay(Action, word="stay"): ...


class End(AtTable, word="end"): ...


class EndAnyway(End, word="end-anyway"): ...


class LetPlay(Action, word="let-play"): ...


# On a rack. `number` is the table's as the button was drawn.


class MyRack(AtTable, word="rack"): ...


class Reminded(AtTable, word="reminded"):
    person: int


class OnRack(AtTable):
    """If it is refused, the rack says why."""


class RackMenu(AtTable, word="rack-menu"): ...


class Play(OnRack, word="move"):
    number: int
    move: Move
    place: int | None = None  # of a tile's button


class Confirm(Play, word="sure"): ...


class Look(OnRack, word="look"):
    at: str = ""


class Sort(OnRack, word="sort"):
    by: Sorting


class Switch(OnRack, word="switch"):
    name: str  # of a personal setting
    on: bool


class Mark(OnRack, word="mark"):
    number: int
    move: Throw
    place: int


class Unmark(Mark, word="unmark"): ...


class Arrange(OnRack, word="arrange"):
    """With the tile that has been picked up, if one has."""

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


class PlayOn(OnRack, word="play-on"): ...


class MoveRack(OnRack, word="place"):
    where: str


# Learning


class ShowRules(Action, word="rules"):
    game: str
    page: int = 0
    table: int = 0  # whose own rules come first


class TurnRules(ShowRules, word="rules-page"): ...


class Tutorial(Action, word="tutorial"):
    game: str = "classic"


class Practise(Action, word="tutorial-tap"):
    """A tap in the tutorial, with how far they have come and what it would do on a real rack."""

    step: int = 0
    pairs: bool = False
    sorted_in: bool = False
    action: Action | None = None


class Review(AtTable, word="review"):
    hand: int


# Contests


class ShowTournament(Action, word="tournament"):
    id: int


class ShowDaily(Action, word="daily"):
    id: int


# Records


class ShowBoard(Action, BoardQuery, word="board"): ...


class ShareBoard(ShowBoard, word="share-board"): ...


class ShowStats(Action, word="stats"):
    scope: str


class ShowHistory(Action, word="history"):
    scope: str
    page: int = 0


class MatchSheet(AtTable, word="match-sheet"):
    page: int = 0


class ShowScoreSheet(Action, word="sheet"):
    scope: str
    history_page: int
    table: int
    page: int = 0


class AllRacks(AtTable, word="racks"):
    hand: int


class HandRecord(AtTable, word="record"):
    hand: int


# Settings


class SetMine(Action, word="my"):
    name: str
    value: str


class ServerLanguage(Action, word="server-language"):
    language: str


class ServerOption(Action, word="server-option"):
    name: str
    value: str


class ServerReset(Action, word="server-reset"): ...


class Forget(Action, word="forget"): ...


class KeepData(Action, word="keep-data"): ...
