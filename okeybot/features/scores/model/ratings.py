"""Which matches are rated, and how a rating moves: Elo, with limits that make farming futile."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from math import tanh
from typing import NamedTuple

from okeybot.tables.info import TableInfo, contenders

FIRST_RATING = 1000
AT_STAKE = 12  # against each opponent; between equals, half of it changes hands
REPEAT = 0.6  # what a meeting counts for, against the one before it on that day
DAY_LIMIT = 28  # which a day's results approach, up or down, and never pass
PROVING_MATCHES, PROVING_RIVALS = 5, 3


class Unrated(Enum):
    NO_SERVER = auto()
    OWN_BOARD = auto()
    SINGLE = auto()
    ALONE = auto()
    ONE_SIDE = auto()
    HINTS = auto()


def why_unrated(info: TableInfo) -> Unrated | None:
    """Why a table's match is not rated, or None if it is. A lobby counts as if it started now."""
    rules, people = info.options.rules, contenders(info)
    holds = {
        Unrated.NO_SERVER: info.server_id is None,
        Unrated.OWN_BOARD: not info.counts,
        Unrated.SINGLE: rules.single,
        Unrated.ALONE: len(people) < 2,
        Unrated.ONE_SIDE: len({rules.side(person.seat) for person in people}) < 2,
        Unrated.HINTS: info.options.hints,
    }
    return next((why for why in holds if holds[why]), None)


class Duel(NamedTuple):
    """A match, between one person and one of their opponents."""

    rival_id: int | None  # None once they are forgotten
    rival_points: float
    score: float  # 1 for ending ahead of them, 0 for behind, and a half for level


@dataclass(frozen=True)
class Rating:
    points: float = FIRST_RATING
    matches: int = 0
    rivals: frozenset[int | None] = frozenset()  # kept only until it is established
    established: bool = False  # until then it is provisional, and off the board
    day: date | None = None  # of their last rated match
    earned: float = 0  # on that day, before the limit
    met: Counter[int | None] = field(default_factory=Counter)  # on that day

    def after(self, duels: Sequence[Duel], day: date, *, forfeit: bool = False) -> "Rating":
        """The rating after one more match. A forfeit costs in full, however the day has gone."""
        earned, met = (self.earned, self.met) if day == self.day else (0, Counter())
        worth = {duel: AT_STAKE * (duel.score - self._expects(duel.rival_points)) for duel in duels}
        if forfeit:
            change, total = min(sum(worth[duel] for duel in duels), -1), earned
        else:
            total = earned + sum(worth[duel] * REPEAT ** met[duel.rival_id] for duel in duels)
            change = _limited(total) - _limited(earned)
        opponents = [duel.rival_id for duel in duels]
        matches, rivals = self.matches + 1, self.rivals.union(opponents)
        proved = self.established or (matches >= PROVING_MATCHES and len(rivals) >= PROVING_RIVALS)
        return Rating(
            points=self.points + change,
            matches=matches,
            rivals=frozenset() if proved else rivals,
            established=proved,
            day=day,
            earned=total,
            met=met + Counter(opponents),
        )

    def _expects(self, rival_points: float) -> float:
        return 1 / (1 + 10 ** ((rival_points - self.points) / 400))


def _limited(earned: float) -> float:
    return DAY_LIMIT * tanh(earned / DAY_LIMIT)


class RatedPlayer(NamedTuple):
    """Someone in a rated match."""

    id: int
    side: tuple[int, ...]
    standing: int  # their score, turned so that higher is better
    left: bool = False
    own_turns: int = 0
    turns: int = 0  # of their seat, whoever played them

    @property
    def absent(self) -> bool:
        """Whether the person played fewer than half of their seat's turns."""
        return 2 * self.own_turns < self.turns or (self.left and not self.own_turns)

    @property
    def forfeits(self) -> bool:
        return self.left or self.absent

    def scores(self, field: Sequence["RatedPlayer"]) -> dict[int, float]:
        """Return this player's score against each opponent who counts for them, by id."""
        rivals = [other for other in field if other.side != self.side]
        if self.forfeits:
            return {other.id: 0 for other in rivals if not other.left}
        return {other.id: self._against(other) for other in rivals if not other.absent}

    def _against(self, other: "RatedPlayer") -> float:
        if other.left or self.standing > other.standing:
            return 1
        return 0.5 if self.standing == other.standing else 0
