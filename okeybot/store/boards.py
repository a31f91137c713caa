"""A server's leaderboards."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, select, tuple_

from okeybot.store.schema.results import names, standings
from okeybot.tables.records import Leaderboard, Ranking, Standing, turn_to


def read_board(
    connection: Connection,
    board: dict[str, Any],
    by: Ranking,
    number: int,
    size: int,
    person_id: int | None,
) -> Leaderboard:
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

    total = connection.execute(count).scalar_one()
    number, pages = turn_to(number, size, total)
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
        items.append(_standing(place, row))
    mine = found.get(person_id)
    own = _standing(place_of(mine), mine) if mine and None not in measure(mine) else None
    return Leaderboard(tuple(items), number, pages, total, own)


def _standing(place: int, row: Row[Any]) -> Standing:
    return Standing(
        place, row.person_id, row.name, row.wins, row.matches, row.hands_won, row.hands, row.rating
    )
