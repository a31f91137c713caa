"""A server's leaderboards."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, func, select, tuple_

from okeybot.core.store.names import read_names
from okeybot.core.store.schema import names
from okeybot.features.scores.model.records import BoardQuery, Leaderboard, Period, Ranking, Standing
from okeybot.features.scores.schema import ratings, standings
from okeybot.features.scores.store.calendar import day_of, season_of
from okeybot.paging import turn_to
from okeybot.rules import GAMES


def read_board(
    connection: Connection,
    server_id: int,
    query: BoardQuery,
    size: int,
    person_id: int | None,
    now: datetime,
) -> Leaderboard:
    """One page of a board. By rating, it lists the settled ratings that moved in the period."""
    by, season = query.by, season_of(connection, server_id)
    board = {
        "server_id": server_id,
        "game": query.game,
        "with_people": query.with_people,
        "period": query.period.key(day_of(connection, server_id, now)),
    }
    column = standings.c
    measures = [column.rating] if by == Ranking.RATING else [column.wins, column.hands_won]
    on_board = [column[key] == value for key, value in board.items()]
    listed = [*on_board, measures[0].is_not(None)]
    count = select(func.count()).where(*listed)
    named = select(standings, names.c.name).join(
        names, (names.c.person_id == column.person_id) & (names.c.server_id == column.server_id)
    )

    def measure(row: Row[Any]) -> Sequence[int]:
        return [getattr(row, one.name) for one in measures]

    def place_of(row: Row[Any]) -> int:
        ahead = count.where(tuple_(*measures) > tuple_(*measure(row)))
        return 1 + connection.execute(ahead).scalar_one()

    def standing(place: int, row: Row[Any]) -> Standing:
        """Make a row's standing, which has no place if the row leads with nothing won."""
        return standing_of(place if place > 1 or any(measure(row)) else None, row)

    total = connection.execute(count).scalar_one()
    number, pages = turn_to(query.page, size, total)
    order = [one.desc() for one in (*measures, column.person_id)]
    # The page is found in the index alone, so that the rows before it cost little to skip.
    paged = select(column.person_id).where(*listed).order_by(*order)
    people = connection.scalars(paged.offset(number * size).limit(size)).all()
    wanted = named.where(*on_board, column.person_id.in_([*people, person_id]))
    found = {row.person_id: row for row in connection.execute(wanted)}
    rows = [found[person] for person in people]
    items: list[Standing] = []
    for index, row in enumerate(rows):
        if index == 0:
            place = place_of(row) if number else 1
        elif measure(row) != measure(rows[index - 1]):
            place = number * size + index + 1
        items.append(standing(place, row))
    mine = found.get(person_id)
    own = standing(place_of(mine), mine) if mine and None not in measure(mine) else None
    provisional = None
    if by is Ranking.RATING and not own:
        theirs = select(ratings).filter_by(
            person_id=person_id, server_id=server_id, game=query.game
        )
        last = connection.execute(theirs.order_by(ratings.c.number.desc()).limit(1)).first()
        provisional = (
            last.after if last and last.season == season and not last.established else None
        )
    return Leaderboard(tuple(items), number, pages, total, own, provisional, season)


def week_leaders(connection: Connection, server_id: int, now: datetime) -> tuple[Standing, ...]:
    """The three who have won most with people this week, in both games together."""
    week, column = Period.WEEK.key(day_of(connection, server_id, now)), standings.c
    wins, played, hands_won, hands = (
        func.sum(column[name]) for name in ("wins", "matches", "hands_won", "hands")
    )
    query = (
        select(column.person_id, wins, played, hands_won, hands)
        .filter_by(server_id=server_id, with_people=True, period=week)
        .where(column.game.in_(GAMES))
        .group_by(column.person_id)
        .having(wins + hands_won > 0)
        .order_by(wins.desc(), hands_won.desc(), column.person_id.desc())
    )
    rows = connection.execute(query.limit(3)).all()
    named = read_names(connection, server_id, [row[0] for row in rows])
    merits = [(row[1], row[3]) for row in rows]
    return tuple(
        Standing(
            merits.index(merit) + 1, row[0], named.get(row[0]), row[1], row[2], row[3], row[4], None
        )
        for row, merit in zip(rows, merits, strict=True)
    )


def standing_of(place: int | None, row: Row[Any]) -> Standing:
    return Standing(
        place, row.person_id, row.name, row.wins, row.matches, row.hands_won, row.hands, row.rating
    )
