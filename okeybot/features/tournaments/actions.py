"""What a tournament's buttons and menus ask for."""

from okeybot.chat.codec import Action
from okeybot.features.lobby.actions import Join
from okeybot.features.tournaments.model import Phase


class ShowTournaments(Action, word="cups"): ...


class ShowPastTournaments(Action, word="cups-past"):
    page: int = 0


class NewTournament(Action, word="cup-new"): ...


class InTournament(Action):
    id: int


# Setting one up


class SetShape(InTournament, word="cup-shape"):
    rounds: int
    final: bool


class SetHands(InTournament, word="cup-hands"):
    most_hands: int


class SetTournamentOption(InTournament, word="cup-option"):
    name: str
    value: str


class UseTournamentPreset(InTournament, word="cup-preset"):
    mark: int  # a name may hold a colon, and a place in the list may shift


class AskDetails(InTournament, word="cup-ask"): ...


class SetDetails(InTournament, word="cup-details"): ...


class PostTournament(InTournament, word="cup-post"): ...


# Taking part


class SignUp(InTournament, word="cup-in"): ...


class ChoosePartner(InTournament, word="cup-partner"): ...


class Withdraw(InTournament, word="cup-out"): ...


class MyTable(InTournament, word="cup-table"): ...


class TakeSeat(Join, word="cup-seat"): ...


# Running it


class Begin(InTournament, word="cup-begin"):
    seen: Phase


class Manage(InTournament, word="cup-manage"):
    page: int = 0


class RemoveEntrant(InTournament, word="cup-remove"):
    person: int


class EndRound(InTournament, word="cup-end"):
    number: int


class CancelTournament(InTournament, word="cup-cancel"): ...


class ShowTournament(Action, word="tournament"):
    id: int
