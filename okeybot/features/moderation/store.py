"""Bars and the moderators' log. A decision is carried out and logged in one transaction."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, delete, func, select

from okeybot.core.store.names import note_name, read_names
from okeybot.core.store.schema import names, sitters, tables
from okeybot.db.database import Database
from okeybot.db.personal import declared
from okeybot.features.moderation.model import Bar, ModAction, ModLogEntry, Named, Profile, bar_mark
from okeybot.features.moderation.schema import bars, rulings
from okeybot.features.scores.schema import totals
from okeybot.features.scores.store.voiding import in_this_season, void_match
from okeybot.paging import Page, turn_to
from okeybot.tables import Contest


class ModerationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_barred(self, server_id: int, person_id: int) -> bool:
        return await self.has_bar(server_id, bar_mark(server_id, person_id))

    async def has_bar(self, server_id: int, mark: str) -> bool:
        return bool(await self._database.rows(_bar(server_id, mark)))

    async def profile(self, server_id: int, person_id: int) -> Profile:
        return await self._database.read(_read_profile, server_id, person_id)

    async def players(self, server_id: int, page: int, size: int) -> Page[Named]:
        """Everyone who is on record in a server, by name."""
        query = select(names.c.person_id, names.c.name).filter_by(server_id=server_id)
        query = query.order_by(func.lower(names.c.name), names.c.person_id)
        rows, *place = await self._database.read(_read_page, query, page, size)
        return Page(tuple(Named(*row) for row in rows), *place)

    async def bars(self, server_id: int, page: int, size: int) -> Page[Bar]:
        """A server's bars, newest first."""
        query = select(bars, _name_of(bars, "person")).filter_by(server_id=server_id)
        query = query.order_by(bars.c.at.desc(), bars.c.mark)
        rows, *place = await self._database.read(_read_page, query, page, size)
        return Page(tuple(Bar(Named(r.person_id, r.person), r.mark, r.at) for r in rows), *place)

    async def log(self, server_id: int, page: int, size: int) -> Page[ModLogEntry]:
        """A server's log, newest first."""
        query = select(rulings, _name_of(rulings, "moderator"), _name_of(rulings, "person"))
        query = query.filter_by(server_id=server_id).order_by(rulings.c.number.desc())
        rows, *place = await self._database.read(_read_page, query, page, size)
        return Page(tuple(map(_entry, rows)), *place)

    async def in_this_season(self, server_id: int, table_id: int) -> bool:
        return await self._database.read(in_this_season, server_id, table_id)

    async def sat_in(self, contest: Contest, person_id: int) -> bool:
        """Whether someone has had a seat at any table of a contest."""
        query = select(tables.c.id).filter_by(contest_kind=contest.kind, contest_id=contest.id)
        query = query.join(sitters).where(sitters.c.person_id == person_id)
        return bool(await self._database.rows(query.limit(1)))

    async def carry_out(self, server_id: int, entry: ModLogEntry, mark: str = "") -> None:
        """Store a decision and its effect. A bar's `mark` is needed only if its person is gone."""
        mark = mark or bar_mark(server_id, entry.person.id)
        await self._database.write(lambda held: _carry_out(held, server_id, entry, mark))


def _bar(server_id: int, mark: str) -> Select[Any]:
    return select(bars).filter_by(server_id=server_id, mark=mark)


def _name_of(table: Table, who: str) -> Any:
    """A column with the name that goes with a row's `{who}_id`."""
    query = select(names.c.name).filter_by(person_id=table.c[f"{who}_id"])
    return query.filter_by(server_id=table.c.server_id).scalar_subquery().label(who)


def _entry(row: Row[Any]) -> ModLogEntry:
    moderator, person = Named(row.moderator_id, row.moderator), Named(row.person_id, row.person)
    return ModLogEntry(ModAction(row.kind), moderator, person, row.table_id, row.at)


def _read_page(
    connection: Connection, query: Select[Any], page: int, size: int
) -> tuple[Sequence[Row[Any]], int, int, int]:
    count = select(func.count()).select_from(query.order_by(None).subquery())
    total = connection.execute(count).scalar_one()
    page, pages = turn_to(page, size, total)
    return connection.execute(query.offset(page * size).limit(size)).all(), page, pages, total


def _read_profile(connection: Connection, server_id: int, person_id: int) -> Profile:
    listed = (
        select(each).filter_by(person_id=person_id, server_id=server_id) for each in _boards()
    )
    played = select(totals.c.listed).filter_by(person_id=person_id, scope=server_id)
    return Profile(
        Named(person_id, read_names(connection, server_id, [person_id]).get(person_id)),
        barred=bool(connection.execute(_bar(server_id, bar_mark(server_id, person_id))).first()),
        on_boards=any(connection.execute(query.limit(1)).first() for query in listed),
        matches=connection.scalar(played) or 0,
    )


def _carry_out(connection: Connection, server_id: int, entry: ModLogEntry, mark: str) -> None:
    row: dict[str, Any] = {"server_id": server_id, "person_id": entry.person.id}
    match entry.kind:
        case ModAction.BAR:
            connection.execute(bars.insert(), row | {"mark": mark, "at": entry.at})
        case ModAction.LIFT:
            connection.execute(delete(bars).filter_by(server_id=server_id, mark=mark))
        case ModAction.UNLIST:
            for each in _boards():
                connection.execute(delete(each).filter_by(**row))
        case ModAction.VOID:
            assert entry.table_id
            void_match(connection, server_id, entry.table_id)
    for each_one in (entry.moderator, entry.person):
        if each_one.id and each_one.name:
            note_name(connection, server_id, each_one.id, each_one.name)
    last = connection.scalar(select(func.max(rulings.c.number)).filter_by(server_id=server_id))
    row |= {"number": (last or 0) + 1, "kind": entry.kind, "moderator_id": entry.moderator.id}
    connection.execute(rulings.insert(), row | {"table_id": entry.table_id, "at": entry.at})


def _boards() -> list[Table]:
    return [each.column.table for each in declared() if each.board]
