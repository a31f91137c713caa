"""One person's statistics, in one server or everywhere."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from okeybot.rules import GAMES
from okeybot.store.schema import levels, ratings, totals

CHART_LENGTH = 50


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


def read_stats(connection: Connection, person_id: int, scope: int) -> Stats:
    mine = {"person_id": person_id, "scope": scope}
    row = connection.execute(select(totals).filter_by(**mine)).first()
    if row is None:
        return Stats({}, {})
    against = connection.execute(select(levels).filter_by(**mine)).all()
    charts = {game: _chart(connection, person_id, scope, game) for game in GAMES}
    return Stats(
        levels={one.level: Tally(one.matches, one.wins) for one in against},
        ratings={game: chart for game, chart in charts.items() if chart},
        matches=row.matches,
        wins=row.wins,
        hands=row.hands,
        hands_won=row.hands_won,
        streak=row.streak,
        best_streak=row.best_streak,
        finishes=Finishes(row.finishes, row.plain, row.pairs, row.okey, row.elden),
    )


def _chart(
    connection: Connection, person_id: int, server_id: int, game: str
) -> tuple[RatingPoint, ...]:
    query = select(ratings.c.at, ratings.c.before, ratings.c.after)
    query = query.filter_by(person_id=person_id, server_id=server_id, game=game)
    rows = connection.execute(query.order_by(ratings.c.number.desc()).limit(CHART_LENGTH)).all()
    return tuple(RatingPoint(*row) for row in reversed(rows))
