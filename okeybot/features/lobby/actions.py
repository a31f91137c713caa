"""What this feature's buttons and menus ask for."""

from okeybot.chat.actions import AskForSeat, AtTable, Rematch
from okeybot.chat.codec import Action
from okeybot.tables import Options


class OpenTable(Action, word="open"):
    options: Options
    leaving: int = 0


class Join(AtTable, word="join"):
    leaving: int = 0


class JoinInDms(Join, word="join-dm"): ...


class ChooseSide(AtTable, word="side"):
    side: int
    leaving: int = 0


class ShowOptions(AtTable, word="options"): ...


class SetOption(AtTable, word="option"):
    name: str
    value: str


class Remove(AtTable, word="remove"):
    person: int


class StartTable(Action, word="new-table"):
    """Do what `/okey start` does. Without a game, it is the person's usual one."""

    game: str = ""


class QuickJoin(Action, word="quick-join"): ...


class ShowTables(Action, word="tables"):
    page: int = 0


SittingDown = OpenTable | Join | ChooseSide | Rematch | AskForSeat
