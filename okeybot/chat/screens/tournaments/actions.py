"""What a tournament's buttons and menus ask for."""

from okeybot.chat.actions import Join
from okeybot.chat.codec import Action
from okeybot.tables.tournaments import Phase


class Home(Action, word="cups"): ...


class Past(Action, word="cups-past"):
    page: int = 0


class New(Action, word="cup-new"): ...


class InTournament(Action):
    id: int


# Setting one up


class SetShape(InTournament, word="cup-shape"):
    rounds: int
    final: bool


class SetHands(InTournament, word="cup-hands"):
    most_hands: int


class SetOption(InTournament, word="cup-option"):
    name: str
    value: str


class UsePreset(InTournament, word="cup-preset"):
    mark: int  # a name may hold a colon, and a place in the list may shift


class AskDetails(InTournament, word="cup-ask"): ...


class Details(InTournament, word="cup-details"): ...


class Post(InTournament, word="cup-post"): ...


# Taking part


class SignUp(InTournament, word="cup-in"): ...


class ChoosePartner(InTournament, word="cup-partner"): ...


class Withdraw(InTournament, word="cup-out"):
    sure: bool = False


class MyTable(InTournament, word="cup-table"): ...


class TakeSeat(Join, word="cup-seat"): ...


# Running it


class Begin(InTournament, word="cup-begin"):
    seen: Phase


class Manage(InTournament, word="cup-manage"):
    page: int = 0


class Remove(InTournament, word="cup-remove"):
    person: int
    sure: bool = False


class EndRound(InTournament, word="cup-end"):
    number: int
    sure: bool = False


class Cancel(InTournament, word="cup-cancel"):
    sure: bool = False
