"""Taking a match out of every sum and rating.

Every table's moves wait for a write, so later ratings are worked out again in many short ones.
How far that has got is stored with each, and a restart carries on from there.
"""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, delete, func, select, update

from okeybot.db.columns import put
from okeybot.features.scores.model.records import PastMatch
from okeybot.features.scores.schema import hands, match_seats, matches, reratings, standings
from okeybot.features.scores.store.calendar import season_of
from okeybot.features.scores.store.history import read_hands, read_matches
from okeybot.features.scores.store.ratings import Ladder
from okeybot.features.scores.store.sums import Sums

MATCHES_AT_ONCE = 10


def in_this_season(connection: Connection, server_id: int, table_id: int) -> bool:
    last = select(func.max(match_seats.c.season)).filter_by(table_id=table_id)
    return bool(connection.scalar(last) == season_of(connection, server_id))


def void_match(connection: Connection, server_id: int, table_id: int) -> None:
    """Mark a match as void and take it out of the sums. `rate_again` may have more to do after."""
    (match,), season = read_matches(connection, [table_id]), season_of(connection, server_id)
    if match.void:
        return
    connection.execute(update(matches).filter_by(table_id=table_id).values(void=True))
    if not match.counts:  # it is in no sum, and its own board looks at the mark
        return
    _subtract(connection, server_id, match, season)
    key = {"server_id": server_id, "game": match.options.game}
    first = Ladder(connection, server_id, match.options.game, season).remove(table_id)
    if first is not None:
        due = connection.scalar(select(reratings.c.serial).filter_by(**key))
        put(connection, reratings, [key | {"serial": first if due is None else min(first, due)}])
        rate_again(connection, server_id)


def rate_again(connection: Connection, server_id: int) -> bool:
    """Work out a few more of the ratings that followed a void match. Returns whether any remain."""
    pending = connection.execute(select(reratings).filter_by(server_id=server_id)).all()
    for row in pending:
        key = {"server_id": server_id, "game": row.game}
        ladder = Ladder(connection, server_id, row.game, season_of(connection, server_id))
        if ladder.replay(row.serial, row.serial + MATCHES_AT_ONCE - 1):
            put(connection, reratings, [key | {"serial": row.serial + MATCHES_AT_ONCE}])
            return True
        connection.execute(delete(reratings).filter_by(**key))
    return False


def _subtract(connection: Connection, server_id: int, match: PastMatch, season: int) -> None:
    sums = Sums(connection, server_id, match.options, match.with_people, None, undo=True)
    its = {"table_id": match.table_id}

    def sums_of(row: Row[Any]) -> Sums:
        return replace(sums, day=row.day) if row.season == season else sums

    played = read_hands(connection, match.table_id)
    rows = connection.execute(select(hands).filter_by(**its).order_by("number")).all()
    for row, hand in zip(rows, played, strict=True):
        replace(sums_of(row), with_people=row.with_people).hand(hand)

    seats = connection.execute(select(match_seats).filter_by(**its, counted=True)).all()
    connection.execute(update(match_seats).filter_by(**its).values(counted=False))
    counted = {
        person: row for row in seats if row.person_id and (person := match.person(row.person_id))
    }
    for person, row in counted.items():
        sums_of(row).match([person], played)
    sums.meetings(match.scores, list(counted))

    nothing = (standings.c.hands == 0) & (standings.c.matches == 0)
    theirs = standings.c.person_id.in_([each.id for each in match.participants])
    connection.execute(delete(standings).filter_by(server_id=server_id).where(theirs, nothing))
