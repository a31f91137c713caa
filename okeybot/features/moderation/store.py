"""Moderators' rulings: each is carried out and recorded in one transaction."""

from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Table, delete, func, select

from okeybot.core.store.names import note_name, read_names
from okeybot.core.store.schema import names
from okeybot.db.database import Database
from okeybot.db.personal import declared
from okeybot.features.moderation.model import ModAction, ModLogEntry, Named, Profile
from okeybot.features.moderation.schema import bars, rulings
from okeybot.features.scores.schema import totals
from okeybot.features.scores.store.voiding import in_this_season, void_match
from okeybot.paging import Page, turn_to


class ModerationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_barred(self, server_id: int, person_id: int) -> bool:
        return await self._database.read(_is_barred, server_id, person_id)

    async def profile(self, server_id: int, person_id: int) -> Profile:
        return await self._database.read(_read_profile, server_id, person_id)

    async def people(self, server_id: int, page: int, size: int, *, barred: bool) -> Page[Named]:
        """Those who are barred, or else all who are on record there, by name."""
        return await self._database.read(_read_people, server_id, page, size, barred)

    async def past(self, server_id: int, page: int, size: int) -> Page[ModLogEntry]:
        """Newest first."""
        return await self._database.read(_read_rulings, server_id, page, size)

    async def in_this_season(self, server_id: int, table_id: int) -> bool:
        return await self._database.read(in_this_season, server_id, table_id)

    async def carry_out(self, server_id: int, ruling: ModLogEntry) -> None:
        await self._database.write(lambda connection: _carry_out(connection, server_id, ruling))


def _bar(server_id: int, person_id: int | None) -> dict[str, Any]:
    return {"server_id": server_id, "mark": sha256(f"{server_id} {person_id}".encode()).hexdigest()}


def _is_barred(connection: Connection, server_id: int, person_id: int) -> bool:
    return bool(connection.scalar(select(bars.c.mark).filter_by(**_bar(server_id, person_id))))


def _read_profile(connection: Connection, server_id: int, person_id: int) -> Profile:
    listed = (
        select(each).filter_by(person_id=person_id, server_id=server_id) for each in _boards()
    )
    played = select(totals.c.listed).filter_by(person_id=person_id, scope=server_id)
    return Profile(
        Named(person_id, read_names(connection, server_id, [person_id]).get(person_id)),
        barred=_is_barred(connection, server_id, person_id),
        on_boards=any(connection.execute(query.limit(1)).first() for query in listed),
        matches=connection.scalar(played) or 0,
    )


def _read_people(
    connection: Connection, server_id: int, page: int, size: int, barred: bool
) -> Page[Named]:
    query = select(names.c.person_id, names.c.name).filter_by(server_id=server_id)
    if barred:
        query = select(bars.c.person_id, names.c.name).outerjoin(
            names, (names.c.person_id == bars.c.person_id) & (names.c.server_id == server_id)
        )
        query = query.where(bars.c.server_id == server_id, bars.c.person_id.is_not(None))
    total = connection.execute(select(func.count()).select_from(query.subquery())).scalar_one()
    page, pages = turn_to(page, size, total)
    query = query.order_by(func.lower(names.c.name), query.selected_columns.person_id)
    rows = connection.execute(query.offset(page * size).limit(size))
    return Page(tuple(Named(*row) for row in rows), page, pages, total)


def _count_rulings(connection: Connection, server_id: int) -> int:
    return connection.scalar(select(func.max(rulings.c.number)).filter_by(server_id=server_id)) or 0


def _read_rulings(
    connection: Connection, server_id: int, page: int, size: int
) -> Page[ModLogEntry]:
    total = _count_rulings(connection, server_id)
    page, pages = turn_to(page, size, total)
    query = select(rulings).filter_by(server_id=server_id).order_by(rulings.c.number.desc())
    rows = connection.execute(query.offset(page * size).limit(size)).all()
    ids = [each for row in rows for each in (row.moderator_id, row.person_id) if each]
    known = read_names(connection, server_id, ids)
    items = (
        ModLogEntry(
            ModAction(row.kind),
            Named(row.moderator_id, known.get(row.moderator_id)),
            Named(row.person_id, known.get(row.person_id)),
            row.table_id,
            row.at,
        )
        for row in rows
    )
    return Page(tuple(items), page, pages, total)


def _carry_out(connection: Connection, server_id: int, ruling: ModLogEntry) -> None:
    person_id, moderator = ruling.person.id, ruling.moderator
    match ruling.measure:
        case ModAction.BAR:
            row = _bar(server_id, person_id) | {"person_id": person_id, "at": ruling.at}
            connection.execute(bars.insert(), row)
        case ModAction.LIFT:
            connection.execute(delete(bars).filter_by(**_bar(server_id, person_id)))
        case ModAction.UNLIST:
            for each in _boards():
                connection.execute(delete(each).filter_by(person_id=person_id, server_id=server_id))
        case ModAction.VOID:
            assert ruling.table_id
            void_match(connection, server_id, ruling.table_id)
    assert moderator.id
    note_name(connection, server_id, moderator.id, moderator.name or "")
    connection.execute(
        rulings.insert(),
        {"server_id": server_id, "number": _count_rulings(connection, server_id) + 1}
        | {"kind": ruling.measure, "moderator_id": moderator.id, "person_id": person_id}
        | {"table_id": ruling.table_id, "at": ruling.at},
    )


def _boards() -> list[Table]:
    return [each.column.table for each in declared() if each.board]
