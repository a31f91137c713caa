"""One person's statistics, in one server or everywhere."""

from typing import Any

from sqlalchemy import Connection, Row, select

from okeybot.features.scores.model.records import Finishes, RatingPoint, Stats, WinCount
from okeybot.features.scores.schema import levels, ratings, totals
from okeybot.features.scores.store.calendar import season_of
from okeybot.rules import GAMES

CHART_LENGTH = 50


def read_stats(connection: Connection, person_id: int, scope: int) -> Stats:
    mine = {"person_id": person_id, "scope": scope}
    row = connection.execute(select(totals).filter_by(**mine)).first()
    if row is None:
        return Stats({}, {})
    against = connection.execute(select(levels).filter_by(**mine)).all()
    rated = {game: rows for game in GAMES if (rows := _latest(connection, person_id, scope, game))}
    return Stats(
        levels={one.level: WinCount(one.matches, one.wins) for one in against},
        ratings={
            game: tuple(RatingPoint(one.at, one.before, one.after) for one in rows)
            for game, rows in rated.items()
        },
        provisional=frozenset(game for game, rows in rated.items() if not rows[-1].established),
        matches=row.matches,
        wins=row.wins,
        hands=row.hands,
        hands_won=row.hands_won,
        streak=row.streak,
        best_streak=row.best_streak,
        finishes=Finishes(row.finishes, row.plain, row.pairs, row.okey, row.elden),
    )


def _latest(connection: Connection, person_id: int, server_id: int, game: str) -> list[Row[Any]]:
    """A person's last ratings of this season, oldest first."""
    query = select(ratings).filter_by(person_id=person_id, server_id=server_id, game=game)
    rows = connection.execute(query.order_by(ratings.c.number.desc()).limit(CHART_LENGTH)).all()
    season = rows and season_of(connection, server_id)
    return [row for row in reversed(rows) if row.season == season]
