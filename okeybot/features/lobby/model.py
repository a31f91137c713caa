"""The games that a host picks in one tap, how long they take, and what a lobby posts."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from okeybot.rules.length import expected_turns
from okeybot.tables import Address, Options, Role, Stage, TableInfo
from okeybot.tables.queueing import offered
from okeybot.text import N_

# Seconds for a person's turn with its share of the wait between hands: a little over what
# `benchmarks.pace` measures.
PLAIN_TURN = {"classic": 9, "101": 11}
AIDED_TURN = {"classic": 6, "101": 7.5}
COMPUTER_TURN = 1
TURNS_A_DAY = 3  # for each person at a game by the day


class QuickGame(NamedTuple):
    label: str
    values: dict[str, Any]


_CLASSIC = {"game": "classic", "scoring": "race", "partners": False}
_YUZBIR = {"game": "101", "hands": 5, "partners": False}
QUICK_GAMES = {
    "classic": QuickGame(N_("Classic to 5"), _CLASSIC),
    "quick": QuickGame(N_("Quick classic (to 2)"), _CLASSIC | {"scoring": "race-2"}),
    "countdown": QuickGame(N_("Countdown from 20"), _CLASSIC | {"scoring": "countdown-20"}),
    "partners": QuickGame(N_("Classic with partners"), _CLASSIC | {"partners": True}),
    "101": QuickGame(N_("101"), _YUZBIR),
    "101-partners": QuickGame(N_("101 with partners"), _YUZBIR | {"partners": True}),
}


def minutes_for(options: Options, people: int) -> int:
    """About how long a live match takes, with computers in the other seats."""
    seats = options.rules.seats
    people, turn = min(people, seats), (AIDED_TURN if options.assist else PLAIN_TURN)[options.game]
    exact = _rounds(options) * (people * turn + (seats - people) * COMPUTER_TURN) / 60
    step = 5 if exact > 10 else 1
    return max(1, step * round(exact / step))


def days_for(options: Options) -> int:
    """About how long a game by the day takes."""
    return max(1, round(_rounds(options) / TURNS_A_DAY))


def _rounds(options: Options) -> float:
    return expected_turns(options.rules) / options.rules.seats


class LobbyPostKind(StrEnum):
    INVITATION = "invitation"
    CALL = "call"
    WARNING = "warning"
    SEAT_OFFER = "seat"
    THREAD_START = "thread"


@dataclass(frozen=True)
class LobbyPost:
    """A message that a lobby has posted beside its own."""

    table_id: int
    kind: LobbyPostKind
    address: Address
    since: datetime  # the lobby's last activity before it

    def outdated_by(self, info: TableInfo) -> bool:
        """Whether the post is out of date at a table in this state."""
        match self.kind:
            case LobbyPostKind.SEAT_OFFER if info.stage is not Stage.LOBBY:
                return not offered(info)
            case _ if info.stage is not Stage.LOBBY:
                return True
            case LobbyPostKind.INVITATION | LobbyPostKind.SEAT_OFFER:
                return not info.people(Role.INVITED)
            case LobbyPostKind.CALL:
                return not info.free_seats
        return self.kind is LobbyPostKind.WARNING and info.since != self.since
