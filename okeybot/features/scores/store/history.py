"""Past matches and their hands, from results alone: no log is replayed."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import Connection, exists, false, func, select, union_all

from okeybot.core.store.schema import EVERYWHERE, names, sitters, tables
from okeybot.features.scores.model.records import PastHand, PastMatch, PastParticipant
from okeybot.features.scores.schema import hand_seats, hands, match_seats, matches, totals
from okeybot.paging import Page, turn_to
from okeybot.rules import Ending, Points
from okeybot.tables import Contest, Role, Stage, TableInfo
from okeybot.tables.info import contenders

EVENING = timedelta(hours=12)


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
    return Page(
        read_matches(connection, table_ids[:: -1 if older < first else 1]), number, pages, total
    )


def read_matches(connection: Connection, table_ids: Sequence[int]) -> tuple[PastMatch, ...]:
    """The matches of these tables, in the order given."""
    participants = _participants(connection, table_ids)
    table = tables.c
    query = select(matches, table.stage, table.contest_kind, table.contest_id, table.secret_until)
    found = {
        row.table_id: PastMatch(
            table_id=row.table_id,
            server_id=row.server_id,
            options=row.options,
            scores=tuple(row.scores),
            winners=tuple(row.winners),
            participants=tuple(participants[row.table_id]),
            with_people=row.with_people,
            at=row.at,
            running=row.stage in (Stage.PLAYING, Stage.PAUSED) and not row.winners,
            void=row.void,
            contest=Contest.stored(row.contest_kind, row.contest_id, row.secret_until),
        )
        for row in connection.execute(query.join(tables).where(matches.c.table_id.in_(table_ids)))
    }
    return tuple(found[each] for each in table_ids if each in found)


def _participants(
    connection: Connection, table_ids: Sequence[int]
) -> dict[int, list[PastParticipant]]:
    """Each match's people by their present names, with those who saw no hand to its end."""
    seat, sitter = match_seats.c, sitters.c
    same = (seat.table_id == sitter.table_id) & (seat.person_id == sitter.person_id)
    left = seat.gave_up | exists().where(same, sitter.role == Role.LEFT)  # a latecomer may have
    outlasted = exists().where(matches.c.table_id == seat.table_id, matches.c.at > seat.at)
    left |= seat.late & seat.name.is_(None) & outlasted  # and had their data erased since
    listed = select(
        seat.table_id, seat.person_id, seat.name, seat.seat, seat.won, left.label("gone"), seat.late
    ).where(seat.table_id.in_(table_ids))
    unlisted = select(
        *(sitter.table_id, sitter.person_id, sitter.name, sitter.seat),
        *(false(), sitter.role == Role.LEFT, sitter.late),
    ).where(
        sitter.table_id.in_(table_ids),
        sitter.role.in_((Role.SEATED, Role.LEFT)),
        ~exists().where(same),
    )
    one = union_all(listed, unlisted).subquery().c
    scope = func.coalesce(tables.c.server_id, EVERYWHERE)
    present = select(names.c.name).where(
        names.c.person_id == one.person_id, names.c.server_id == scope
    )
    query = select(*one, present.scalar_subquery()).where(tables.c.id == one.table_id)
    people: defaultdict[int, list[PastParticipant]] = defaultdict(list)
    for table_id, person_id, name, *facts, renamed in connection.execute(
        query.order_by(one.late, one.seat)
    ):
        known = (person_id, renamed or name) if (person_id or 0) > 0 else (None, None)
        if (person := PastParticipant(*known, *facts)) not in people[table_id]:
            people[table_id].append(person)
    return people


def read_hands(connection: Connection, table_id: int) -> tuple[PastHand, ...]:
    people: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for row in connection.execute(select(hand_seats).filter_by(table_id=table_id)):
        people[row.number][row.seat] = row.person_id
    # An erased person is in no hand's list, but their seat still says until when they played.
    erased = select(match_seats.c.seat, match_seats.c.at)
    until = connection.execute(
        erased.filter_by(table_id=table_id).where(match_seats.c.name.is_(None))
    ).all()
    return tuple(
        PastHand(
            row.number,
            Ending(row.finisher, pairs=row.pairs, okey=row.okey, elden=row.elden, void=row.void),
            tuple(row.changes),
            tuple(row.scores),
            people[row.number],
            tuple(map(Points.from_json, row.points)),
            frozenset(seat for seat, at in until if row.at <= at) - people[row.number].keys(),
        )
        for row in connection.execute(select(hands).filter_by(table_id=table_id).order_by("number"))
    )


def read_tally(connection: Connection, info: TableInfo) -> dict[int, int]:
    """Each person's wins at tables of exactly these people, in the hours up to this table's end."""
    tally = {person.id: 0 for person in contenders(info) if not person.forgotten}
    seat = match_seats.c
    recent = select(seat.table_id).filter_by(
        person_id=min(tally, default=0), server_id=info.server_id
    )
    recent = recent.where(seat.at >= info.since - EVENING)
    if info.stage is Stage.CLOSED:
        recent = recent.where(seat.at <= info.since)
    for match in read_matches(connection, connection.scalars(recent).all()):
        company = [one for one in match.participants if not one.late]
        if {one.id for one in company} == set(tally) and not (match.void or match.contest):
            tally |= {one.id: tally[one.id] + 1 for one in company if one.id and one.won}
    return tally
