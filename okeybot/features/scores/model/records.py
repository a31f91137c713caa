"""What has been played, as people look back on it: boards, history and statistics."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Self

from okeybot.paging import Page
from okeybot.rules import GAMES, Ending, Points, Rules, Scores
from okeybot.tables import Contest
from okeybot.tables.info import Participant, Role
from okeybot.tables.options import Options


def hand_winners(rules: Rules, ending: Ending, changes: Scores) -> tuple[int, ...]:
    """The seats that won a hand: in 101 those with its lowest score, or else the finisher's."""
    if ending.void:
        return ()
    if rules.game == "101":
        return tuple(seat for seat, change in enumerate(changes) if change == min(changes))
    return () if ending.finisher is None else rules.side(ending.finisher)


class Period(StrEnum):
    ALL = "all"  # of the present season
    MONTH = "month"
    WEEK = "week"

    def key(self, day: date) -> str:
        """The name of the period that a day lies in. A week starts on Monday."""
        return day.strftime({"all": "all", "month": "%Y-%m", "week": "%G-W%V"}[self])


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


# Only matches with people are rated.
BOARDS = [
    BoardQuery(game, with_people, by=by)
    for game in GAMES
    for with_people, by in ((True, Ranking.WINS), (True, Ranking.RATING), (False, Ranking.WINS))
]


@dataclass(frozen=True)
class Standing:
    place: int | None  # from 1, and a tie is shared; None while nobody has won anything
    person_id: int | None  # on an old podium, neither id nor name for someone forgotten
    name: str | None
    wins: int
    matches: int
    hands_won: int
    hands: int
    rating: int | None  # None without a rated match in the period


@dataclass(frozen=True)
class Leaderboard(Page[Standing]):
    own: Standing | None = None  # the caller's, whichever page it is on
    provisional: int | None = None  # the caller's rating, while it is off the board
    season: int = 1


@dataclass(frozen=True)
class Season:
    """A closed season, with the top of each board that had anyone to rank."""

    number: int
    closed_at: datetime
    podiums: dict[BoardQuery, tuple[Standing, ...]]


@dataclass(frozen=True)
class PastParticipant:
    """Someone who sat in a match. Once forgotten they have neither id nor name."""

    id: int | None
    name: str | None
    seat: int
    won: bool
    left: bool
    late: bool = False  # so they earned no result

    @classmethod
    def of(cls, person: Participant) -> Self:
        """The record of a person at a table, as one who has not won."""
        person_id, name = (None, None) if person.forgotten else (person.id, person.name)
        return cls(person_id, name, person.seat, False, person.role is Role.LEFT, person.late)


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
    running: bool = False
    void: bool = False  # by a moderator
    contest: Contest | None = None

    @property
    def counts(self) -> bool:
        """Whether the match goes into statistics, boards and ratings."""
        return self.contest is None or self.contest.counts

    def person(self, person_id: int) -> PastParticipant | None:
        return next((each for each in self.participants if each.id == person_id), None)


@dataclass(frozen=True)
class PastHand:
    number: int
    ending: Ending | None  # without its tiles; None for a hand that has not ended
    changes: Scores
    scores: Scores
    people: dict[int, int]  # by seat: the ids of those who sat there, late arrivals too
    points: tuple[Points, ...]
    erased: frozenset[int] = field(default=frozenset(), compare=False)  # seats of the forgotten


@dataclass(frozen=True)
class ScoreSheet:
    match: PastMatch
    hands: tuple[PastHand, ...]
    sealed: bool = False  # others have yet to play these walls, so there is no record or review


@dataclass(frozen=True)
class WinCount:
    matches: int = 0
    wins: int = 0


@dataclass(frozen=True)
class Finishes:
    """Hands that a person finished themselves. Pairs with the okey counts as both."""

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
    levels: dict[str, WinCount]  # matches against computers alone, by their level
    ratings: dict[str, tuple[RatingPoint, ...]]  # by game: the latest, oldest first
    matches: int = 0
    wins: int = 0
    hands: int = 0
    hands_won: int = 0  # by their side
    streak: int = 0  # matches won in a row, up to now
    best_streak: int = 0
    finishes: Finishes = Finishes()
    provisional: frozenset[str] = frozenset()  # the games whose rating is not settled yet
