"""What has been played, as people look back on it: boards, history and statistics."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from math import ceil
from typing import Generic, TypeVar

from okeybot.rules import Ending, Scores
from okeybot.tables.options import Options

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    number: int  # from 0
    pages: int  # an empty list has one
    total: int


def turn_to(number: int, size: int, total: int) -> tuple[int, int]:
    """The nearest page that exists, since a button may outlive its page, and how many do."""
    pages = max(1, ceil(total / size))
    return min(max(number, 0), pages - 1), pages


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"

    def key(self, moment: datetime) -> str:
        """Months and weeks are UTC's, and a week starts on Monday."""
        form = {"all": "all", "month": "%Y-%m", "week": "%G-W%V"}[self]
        return moment.astimezone(UTC).strftime(form)


class Ranking(StrEnum):
    WINS = "wins"  # and then hands won
    RATING = "rating"


@dataclass(frozen=True)
class BoardQuery:
    """Which of a server's boards, and which page of it."""

    game: str
    with_people: bool = True
    period: Period = Period.ALL
    by: Ranking = Ranking.WINS
    page: int = 0


@dataclass(frozen=True)
class Standing:
    place: int  # from 1; a tie is shared
    person_id: int
    name: str
    wins: int
    matches: int
    hands_won: int
    hands: int
    rating: int | None  # None without a rated match in the period


@dataclass(frozen=True)
class Leaderboard(Page[Standing]):
    own: Standing | None = None  # the caller's, whichever page it is on


@dataclass(frozen=True)
class PastParticipant:
    """Someone who earned a result. Once forgotten they have neither id nor name."""

    id: int | None
    name: str | None
    seat: int
    won: bool
    left: bool


@dataclass(frozen=True)
class PastMatch:
    table_id: int
    server_id: int | None
    options: Options
    scores: Scores
    winners: tuple[int, ...]  # none if it was not played out
    participants: tuple[PastParticipant, ...]
    with_people: bool
    at: datetime


@dataclass(frozen=True)
class PastHand:
    number: int
    ending: Ending  # without its tiles
    changes: Scores
    scores: Scores
    names: dict[int, str]  # by seat: the people who sat there, late arrivals too


@dataclass(frozen=True)
class Tally:
    matches: int = 0
    wins: int = 0


@dataclass(frozen=True)
class Finishes:
    """Hands that they finished themselves. Pairs with the okey counts as both."""

    total: int = 0
    plain: int = 0
    pairs: int = 0
    okey: int = 0
    elden: int = 0


@dataclass(frozen=True)
class HeadToHead:
    """Matches on different sides, and how often the first person ended above or below."""

    matches: int = 0
    ahead: int = 0
    behind: int = 0


@dataclass(frozen=True)
class RatingPoint:
    at: datetime
    before: int
    after: int


@dataclass(frozen=True)
class Stats:
    levels: dict[str, Tally]  # matches against computers alone, by their level
    ratings: dict[str, tuple[RatingPoint, ...]]  # by game: the latest, oldest first
    matches: int = 0
    wins: int = 0
    hands: int = 0
    hands_won: int = 0  # by their side
    streak: int = 0  # matches won in a row, up to now
    best_streak: int = 0
    finishes: Finishes = Finishes()
