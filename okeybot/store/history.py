"""Past matches and their hands, from results alone: no log is replayed."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select

from okeybot.rules import Ending
from okeybot.store.schema.play import tables
from okeybot.store.schema.results import (
    EVERYWHERE,
    hand_seats,
    hands,
    match_seats,
    matches,
    names,
    totals,
)
from okeybot.tables.records import Page, PastHand, PastMatch, PastParticipant, turn_to


def read_history(
    connection: Connection, person_id: int, server_id: int | None, number: int, size: int
) -> Page[PastMatch]:
    length = select(totals.c.listed).filter_by(person_id=person_id, scope=server_id or EVERYWHERE)
    total = connection.scalar(length) or 0
    number, pages = turn_to(number, size, total)
    seat = match_seats.c
    query = select(seat.table_id).filter_by(person_id=person_id)
    if server_id is not None:
        query = query.filter_by(server_id=server_id)
    # Skipping rows costs time, so a page is counted from the nearer end.
    first = number * size
    length_of_page = min(size, total - first)
    older = total - first - length_of_page
    if older < first:
        query = query.order_by(seat.at, seat.table_id).offset(older)
    else:
        query = query.order_by(seat.at.desc(), seat.table_id.desc()).offset(first)
    table_ids = connection.scalars(query.limit(length_of_page)).all()
    return Page(read_matches(connection, table_ids), number, pages, total)


def read_matches(connection: Connection, table_ids: Sequence[int]) -> tuple[PastMatch, ...]:
    """Newest first."""
    participants = defaultdict(list)
    seats = select(match_seats).where(match_seats.c.table_id.in_(table_ids)).order_by("arrival")
    for one in connection.execute(seats):
        person = PastParticipant(one.person_id, one.name, one.seat, one.won, one.gave_up)
        participants[one.table_id].append(person)
    query = select(matches).where(matches.c.table_id.in_(table_ids))
    return tuple(
        PastMatch(
            table_id=row.table_id,
            server_id=row.server_id,
            options=row.options,
            scores=tuple(row.scores),
            winners=tuple(row.winners),
            participants=tuple(participants[row.table_id]),
            with_people=row.with_people,
            at=row.at,
        )
        for row in connection.execute(
            query.order_by(matches.c.at.desc(), matches.c.table_id.desc())
        )
    )


def read_hands(connection: Connection, table_id: int) -> tuple[PastHand, ...]:
    named: defaultdict[int, dict[int, str]] = defaultdict(dict)
    seats = select(hand_seats.c.number, hand_seats.c.seat, names.c.name).where(
        hand_seats.c.table_id == table_id,
        tables.c.id == table_id,
        names.c.person_id == hand_seats.c.person_id,
        names.c.server_id == tables.c.server_id,
    )
    for number, seat, name in connection.execute(seats):
        named[number][seat] = name
    return tuple(
        PastHand(
            row.number,
            Ending(row.finisher, pairs=row.pairs, okey=row.okey, elden=row.elden, void=row.void),
            tuple(row.changes),
            tuple(row.scores),
            named[row.number],
        )
        for row in connection.execute(select(hands).filter_by(table_id=table_id).order_by("number"))
    )
