"""What goes on record when a hand or a match ends."""

from dataclasses import dataclass, field
from datetime import datetime

from okeybot.rules import Ending, Match, Points, Scores
from okeybot.tables.info import Participant, TableInfo


@dataclass(frozen=True)
class HandResult:
    """A hand's result, with the people who were in the seats as it ended.

    The ending's tiles are not stored.
    """

    info: TableInfo
    number: int
    ending: Ending
    changes: Scores
    scores: Scores
    participants: tuple[Participant, ...]
    with_people: bool
    at: datetime
    points: tuple[Points, ...] = ()
    match: Match | None = field(default=None, repr=False)  # as the hand ended; never stored


@dataclass(frozen=True)
class MatchResult:
    """A match's result.

    `participants` are those who earn one: whoever left has lost, whatever their seat did.

    A match that is still running, stopped or called off has no winners, and only its leavers as
    participants. Whoever has had their result already does not get it again.
    """

    info: TableInfo
    scores: Scores
    winners: tuple[int, ...]
    participants: tuple[Participant, ...]
    with_people: bool
    at: datetime


@dataclass(frozen=True)
class RatingChange:
    """A rating as people see it, before and after a match."""

    person_id: int
    before: int
    after: int
