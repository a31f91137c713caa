"""What a moderator's buttons and menus ask for."""

from okeybot.chat.codec import Action
from okeybot.features.moderation.model import ModAction


class ShowPlayers(Action, word="mod"):
    page: int = 0


class ShowBars(Action, word="mod-bars"):
    page: int = 0


class ShowLog(Action, word="mod-log"):
    page: int = 0


class ShowMember(Action, word="mod-member"):
    person: int


class ShowMatches(Action, word="mod-matches"):
    person: int
    page: int = 0


class ShowModSheet(Action, word="mod-sheet"):
    person: int
    matches_page: int
    table: int
    page: int = 0


class Moderate(Action, word="mod-ask"):
    kind: ModAction
    person: int
    table: int = 0


class LiftNamelessBar(Action, word="mod-lift"):
    mark: str
