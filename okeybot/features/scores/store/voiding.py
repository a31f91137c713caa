"""Taking a match out of every sum and rating."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, delete, func, select, update

from okeybot.features.scores.schema import hands, match_seats, matches, standings
from okeybot.features.scores.store.calendar import season_of
from okeybot.features.scores.store.history import read_hands, read_matches
from okeybot.features.scores.store.ratings import Ladder
from okeybot.features.scores.store.sums import Sums


def in_this_season(connection: Connection, server_id: int, table_id: int) -> bool:
    last = select(func.max(match_seats.c.season)).filter_by(table_id=table_id)
    return connection.scalar(last) == season_of(connection, server_id)


def void_match(connection: Connection, server_id: int, table_id: int) -> None:
    """It stays in history, marked, and comes out of every sum and rating."""
    (match,), season = read_matches(connection, [table_id]), season_of(connection, server_id)
    if match.void:
        return
    connection.execute(update(matches).filter_by(table_id=table_id).values(void=True))
    if not match.counts:  # it is in no sum, and its own board looks at the mark
        return
    sums = Sums(connection, server_id, match.options, match.with_people, None, undo=True)

    def sums_of(row: Row[Any]) -> Sums:
        return replace(sums, day=row.day or row.at.date()) if row.season == season else sums

    rows = connection.execute(select(hands).filter_by(table_id=table_id).order_by("number")).all()
    for row, hand in zip(rows, read_hands(connection, table_id), strict=True):
        assert hand.ending
        replace(sums_of(row), with_people=row.with_people).hand(hand.ending, hand.people)

    seats = connection.execute(select(match_seats).filter_by(table_id=table_id, counted=True)).all()
    connection.execute(update(match_seats).filter_by(table_id=table_id).values(counted=False))
    counted = {
        person: row for row in seats if row.person_id and (person := match.person(row.person_id))
    }
    for person, row in counted.items():
        sums_of(row).match([person])
    sums.meetings(match.scores, list(counted))

    nothing = (standings.c.hands == 0) & (standings.c.matches == 0)
    theirs = standings.c.person_id.in_([each.id for each in match.participants])
    connection.execute(delete(standings).filter_by(server_id=server_id).where(theirs, nothing))
    Ladder(connection, server_id, match.options.game, season).void(table_id)
