"""What this feature's buttons and menus ask for."""

from okeybot.chat.actions import BesideTable
from okeybot.chat.codec import Action
from okeybot.features.scores.model.records import BoardQuery


class ShowBoard(Action, BoardQuery, word="board"): ...


class ShareBoard(ShowBoard, word="share-board"): ...


class ShowPodium(Action, word="season-podium"):
    page: int
    board: int  # its index in BOARDS


class CloseSeason(Action, word="close-season"):
    number: int


class ShowStats(Action, word="stats"):
    scope: str
    view: str = ""  # "awards", "ratings", or else the figures
    person: int = 0  # another member


class ShowHistory(Action, word="history"):
    scope: str
    page: int = 0


class MatchSheet(BesideTable, word="match-sheet"):
    """Open a table's score sheet in a message of its own."""


class TurnSheet(Action, word="turn-sheet"):
    """Show a page of a score sheet that was opened from a table."""

    table: int
    page: int


class SheetReasons(Action, word="reasons"):
    table: int
    page: int
    back: Action | None  # to the sheet


class ShowScoreSheet(Action, word="sheet"):
    scope: str
    history_page: int
    table: int
    page: int = 0


class HandRecord(BesideTable, word="record"):
    hand: int
