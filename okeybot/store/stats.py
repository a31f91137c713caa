"""One person's statistics, in one server or everywhere."""

from sqlalchemy import Connection, select

from okeybot.rules import GAMES
from okeybot.store.schema.results import levels, ratings, totals
from okeybot.tables.records import Finishes, RatingPoint, Stats, Tally

CHART_LENGTH = 50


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
