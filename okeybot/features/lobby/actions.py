"""What this feature's buttons and menus ask for."""

from okeybot.chat.actions import AskForSeat, AtOwnSeat, AtTable, BesideTable, Rematch
from okeybot.chat.codec import Action
from okeybot.chat.ui.options import OptionsPage
from okeybot.tables import Options


class StartTable(Action, word="new-table"):
    """Do what `/okey start` does. Without a game, it is the person's usual one."""

    game: str = ""


class OpenTable(Action, word="open"):
    options: Options
    leaving: int = 0  # another table that the person has agreed to give up


class OpenFor(OpenTable, word="invite"):
    private: bool = False
    guests: int = 0  # stands for their ids, which would not fit in a button


class Join(AtTable, word="join"):
    leaving: int = 0


class JoinInDms(Join, word="join-dm"): ...


class Accept(Join, word="accept"):
    """Join from a message other than the lobby's own."""


class Decline(BesideTable, word="not-now"):
    host: int  # whoever called


class ChooseSide(AtTable, word="side"):
    side: int
    leaving: int = 0


class KeepOpen(AtTable, word="keep-open"): ...


class CallPlayers(AtTable, word="call"): ...


class ChooseGame(AtTable, word="game"):
    game: str  # one of the quick games


class UsePreset(AtTable, word="use-preset"):
    key: int


class ShowOptions(AtTable, word="options"): ...


class TurnOptions(AtTable, word="options-page"):
    page: OptionsPage = OptionsPage.MAIN


class SetOption(AtTable, word="option"):
    name: str
    value: str


class ResetOptions(AtTable, word="standard-game"): ...


class Remove(AtTable, word="remove"):
    person: int


class UnseatLast(AtTable, word="gets-up"):
    """In a rematch's lobby, give the last-placed player's seat to the queue."""


class DraftGame(AtOwnSeat, word="draft-game"):
    """Show a page of the options for another game at a table in the bot's DM."""

    options: Options
    page: OptionsPage


class DealGame(AtOwnSeat, word="deal-game"):
    options: Options


class ShowTables(Action, word="tables"):
    page: int = 0


class QuickJoin(Action, word="quick-join"): ...


class CallMe(Action, word="call-me"):
    wanted: bool


SittingDown = OpenTable | Join | ChooseSide | Rematch | AskForSeat
