"""All that is kept about one person: to hand over, or to erase."""

import json
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from io import BytesIO
from typing import Any

from sqlalchemy import Connection, Executable, Select, delete, exists, or_, select, union, update

from okeybot.core.store.schema import sitters, tables
from okeybot.db.columns import FORMAT
from okeybot.db.database import Database
from okeybot.db.personal import Personal, declared
from okeybot.features.scores.schema import hand_seats, hands, match_seats, matches
from okeybot.tables import Options

ROWS_AT_ONCE = 200
# Every table's moves wait for a write, so a long record is erased in many short ones.
SOLO_TABLES_AT_ONCE, TABLES_AT_ONCE = 5, 50


def export(connection: Connection, person_id: int) -> bytes:
    """A person's rows as JSON, one to a line. Logs of moves stay out: they may hold a live wall."""
    file = BytesIO()
    file.write(f'{{"format": {FORMAT}, "id": "{person_id}"'.encode())
    for each in declared():
        if each.heading:
            file.write(f',\n"{each.heading}": ['.encode())
            query = _rows_of(each, person_id).execution_options(yield_per=ROWS_AT_ONCE)
            for number, row in enumerate(connection.execute(query).mappings()):
                plain = {str(key): _plain(key, value) for key, value in row.items()}
                line = json.dumps(plain, ensure_ascii=False)
                file.write(f"{',' if number else ''}\n {line}".encode())
            file.write(b"]")
    file.write(b"}\n")
    return file.getvalue()


def _rows_of(owner: Personal, person_id: int) -> Select[Any]:
    table = owner.column.table
    shown = (each for each in table.c if each is not owner.column and each.name not in owner.hide)
    query = select(*shown).where(owner.column == person_id)
    if table is hand_seats:
        query = query.add_columns(hands.c.finisher, hands.c.changes, hands.c.scores)
        query = query.where(hands.c.table_id == table.c.table_id, hands.c.number == table.c.number)
    elif table is match_seats:
        query = query.add_columns(matches.c.options, matches.c.scores, matches.c.winners)
        query = query.add_columns(matches.c.void).where(matches.c.table_id == table.c.table_id)
    return query.order_by(table.c.at) if "at" in table.c else query


def _plain(column: str, value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Options):
        return value.values
    # Many JSON readers would round a Discord id.
    return str(value) if value and column.endswith(("_id", "scope")) else value


def erasure(connection: Connection, person_id: int) -> list[Callable[[Connection], None]]:
    """The writes that erase a person, in order. The last would do alone, but could be long."""
    theirs = select(tables.c.id, tables.c.solo).where(tables.c.id.in_(_tables_of(person_id)))
    found = connection.execute(theirs).all()
    solo, shared = ([row.id for row in found if row.solo == alone] for alone in (True, False))
    steps: list[Callable[[Connection], None]] = [
        partial(_erase_solo, solo[n : n + SOLO_TABLES_AT_ONCE])
        for n in range(0, len(solo), SOLO_TABLES_AT_ONCE)
    ]
    steps += (
        partial(_erase_seats, person_id, shared[n : n + TABLES_AT_ONCE])
        for n in range(0, len(shared), TABLES_AT_ONCE)
    )
    return [*steps, partial(_erase_all, person_id)]


def _tables_of(person_id: int) -> Any:
    seats = (sitters, hand_seats, match_seats)
    return union(*(select(seat.c.table_id).filter_by(person_id=person_id) for seat in seats))


def _erase_solo(table_ids: Any, connection: Connection) -> None:
    """Delete tables of the bot's DM whole, since their channel identifies the person."""
    connection.execute(delete(tables).where(tables.c.id.in_(table_ids), tables.c.solo))


def _erase_seats(person_id: int, table_ids: list[int], connection: Connection) -> None:
    for table in (sitters, hand_seats):
        # The sum keeps the search to these tables' rows, and off the index of all of theirs.
        mine = table.c.person_id + 0 == person_id
        connection.execute(delete(table).where(table.c.table_id.in_(table_ids), mine))


def _erase_all(person_id: int, connection: Connection) -> None:
    _erase_solo(_tables_of(person_id), connection)
    for each in declared():
        connection.execute(_erasing(each, person_id))


def _erasing(owner: Personal, person_id: int) -> Executable:
    table, theirs = owner.column.table, owner.column == person_id
    if owner.blank is None:
        return delete(table).where(theirs)
    return update(table).where(theirs).values(dict.fromkeys([owner.column.name, *owner.blank]))


async def erase(database: Database, person_id: int, *, had_rows: bool = False) -> None:
    """Erase a person's id and name. They must have left their tables, in memory too."""
    if known := had_rows or await database.read(has_rows, person_id):
        for step in await database.read(erasure, person_id):
            await database.write(step)
    await database.scrub(rows_changed=known)


def has_rows(connection: Connection, person_id: int) -> bool:
    anywhere = or_(*(exists().where(each.column == person_id) for each in declared()))
    return bool(connection.scalar(select(anywhere)))
