"""What a tournament's buttons and menus ask for."""

from okeybot.chat.codec import Action
from okeybot.chat.ui.options import OptionsPage
from okeybot.features.lobby.actions import Join
from okeybot.features.tournaments.model import Phase


class ShowTournaments(Action, word="cups"): ...


class ShowPastTournaments(Action, word="cups-past"):
    page: int = 0


class ShowLeague(Action, word="cups-league"):
    season: int = 0  # by default, the present one
    page: int = 0


class NewTournament(Action, word="cup-new"): ...


class InTournament(Action):
    id: int


# Setting one up


class SameAgain(InTournament, word="cup-again"): ...


class ShowSetUp(InTournament, word="cup-set-up"): ...


class ShowTournamentOptions(InTournament, word="cup-options"):
    page: OptionsPage = OptionsPage.MAIN


class SetRounds(InTournament, word="cup-rounds"):
    rounds: int


class SetHands(InTournament, word="cup-hands"):
    most_hands: int


class SetFinal(InTournament, word="cup-final"):
    final: bool
    final_if_many: bool


class SetTournamentOption(InTournament, word="cup-option"):
    name: str
    value: str


class UseTournamentPreset(InTournament, word="cup-preset"):
    key: int


class AskDetails(InTournament, word="cup-ask"): ...


class SetDetails(InTournament, word="cup-details"): ...


class SetStart(InTournament, word="cup-start"):
    when: str = ""  # as it could be typed, with no colon


class ZoneChosen(InTournament, word="cup-zone"):
    zone: str = ""  # for this tournament alone; empty after the server's was asked for


class RepeatWeekly(InTournament, word="cup-weekly"):
    on: bool
    zone_asked: bool = False


class PostTournament(InTournament, word="cup-post"): ...


# Taking part


class SignUp(InTournament, word="cup-in"): ...


class ChoosePartner(InTournament, word="cup-partner"): ...


class Withdraw(InTournament, word="cup-out"): ...


class MyTable(InTournament, word="cup-table"): ...


class TakeSeat(Join, word="cup-seat"): ...


class ShowTournament(InTournament, word="tournament"):
    """The standings in a new message. A contest's table leads here by its kind."""


class TurnStandings(InTournament, word="cup-standings"):
    page: int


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
