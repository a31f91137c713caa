"""What this feature's buttons and menus ask for."""

from okeybot.chat.actions import BesideTable
from okeybot.chat.codec import Action
from okeybot.features.scores.model.records import BoardQuery


class ShowBoard(Action, BoardQuery, word="board"): ...


class ShareBoard(ShowBoard, word="share-board"): ...


class ShowStats(Action, word="stats"):
    scope: str


class ShowHistory(Action, word="history"):
    scope: str
    page: int = 0


class MatchSheet(BesideTable, word="match-sheet"):
    page: int = 0


class ShowScoreSheet(Action, word="sheet"):
    scope: str
    history_page: int
    table: int
    page: int = 0


class HandRecord(BesideTable, word="record"):
    hand: int
