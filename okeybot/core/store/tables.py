"""Tables as they are kept between restarts: its facts, a log, and where their messages are."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from datetime import datetime
from itertools import product
from typing import Any

from sqlalchemy import Connection, Select, delete, func, select, update

from okeybot.core.store.names import note_participants
from okeybot.core.store.schema import (
    SLOW_TABLES,
    addresses,
    clocks,
    entries,
    onlookers,
    own_racks,
    sitters,
    tables,
)
from okeybot.db.columns import FORMAT, put
from okeybot.db.database import Database
from okeybot.db.errors import Unreadable
from okeybot.tables import (
    Address,
    Contest,
    HandResult,
    MatchResult,
    Onlooker,
    Participant,
    Role,
    Stage,
    TableInfo,
)
from okeybot.tables.rack_layout import RackLayout
from okeybot.tiles import parse_tiles, spell

_SET_ASIDE = "set aside"  # stored in place of a stage
_PRESENT = (Role.SEATED, Role.ASKING, Role.PROMISED)
_PERSON_FIELDS = [field.name for field in fields(Participant) if field.name not in ("id", "role")]
_ONLOOKER_FIELDS = [field.name for field in fields(Onlooker) if field.name != "id"]
_APART = ("stage", "participants", "onlookers", "contest")
_TABLE_FIELDS = [field.name for field in fields(TableInfo) if field.name not in _APART]


Recorder = Callable[[Connection, HandResult | MatchResult], None]
"""Writes a result down, in the transaction that stores the move which brought it."""


class TableStore:
    def __init__(self, database: Database, recorders: Sequence[Recorder] = ()) -> None:
        self._database, self._recorders = database, recorders
        self._shards = database.backend.shards

    async def save(
        self,
        table_id: int,
        *,
        info: TableInfo | None = None,
        lines: Sequence[tuple[int, str]] = (),
        results: Sequence[HandResult | MatchResult] = (),
        layouts: Mapping[int, RackLayout] | None = None,
    ) -> None:
        """Commit a table's facts, log lines, results and layouts: all of them, or none.

        A line or a result given twice is refused.

        After a StoreError it may still have been committed, and `load` tells.
        """
        if info:
            self._shards.require(info.server_id)

        def work(connection: Connection) -> None:
            if info:
                write_info(connection, info)
            if layouts is not None:
                _write_layouts(connection, table_id, layouts)
            for result, record in product(results, self._recorders):
                record(connection, result)

        rows = [{"table_id": table_id, "number": number, "line": line} for number, line in lines]
        more = work if info or results or layouts is not None else None
        await self._database.write(more, {entries: rows})

    async def load(self, table_id: int) -> tuple[TableInfo, list[str]] | None:
        await self._database.settle()
        return await self._database.read(_load, table_id)

    async def server_of(self, table_id: int) -> int | None:
        """A table's server: 0 for a table in a DM, and None if there is no such table."""
        rows = await self._database.rows(select(tables.c.server_id).filter_by(id=table_id))
        return (rows[0].server_id or 0) if rows else None

    async def rack_layouts(self, table_id: int) -> dict[int, RackLayout]:
        rows = await self._database.rows(select(own_racks).filter_by(table_id=table_id))
        return {
            row.seat: RackLayout(
                tuple(map(parse_tiles, row.tiles.split("|"))) if row.tiles else (),
                next(iter(parse_tiles(row.marked)), None),
                row.marked_at,
            )
            for row in rows
        }

    async def clock(self, table_id: int) -> dict[str, float]:
        """The seconds that were left of a table's long clock, by the name of its alarm."""
        rows = await self._database.rows(select(clocks).filter_by(table_id=table_id))
        return {row.alarm: row.seconds_left for row in rows}

    async def save_clocks(self, left: Mapping[int, tuple[str, float]]) -> None:
        """Store each table's alarm, by name, and its seconds left."""
        rows = [
            {"table_id": table_id, "alarm": alarm, "seconds_left": seconds}
            for table_id, (alarm, seconds) in left.items()
        ]
        await self._database.write(lambda connection: put(connection, clocks, rows))

    async def channels(self, server_id: int) -> list[int]:
        """The channels of a server that have an unclosed table."""
        query = _at(Stage.LOBBY, Stage.PLAYING, Stage.PAUSED).where(tables.c.server_id == server_id)
        return list(dict.fromkeys(await self._ids(query.with_only_columns(tables.c.channel_id))))

    async def set_aside(self, table_id: int) -> None:
        """Keep an unreadable table's rows for whoever mends them, and free its people."""

        def work(connection: Connection) -> None:
            connection.execute(update(tables).filter_by(id=table_id).values(stage=_SET_ASIDE))
            theirs = update(sitters).filter_by(table_id=table_id)
            connection.execute(theirs.values(present=False, slot=None))

        await self._database.write(work)

    async def running(self) -> list[int]:
        """The ids of this process's lobbies and running matches."""
        return await self._ids(self._ours(_at(Stage.LOBBY, Stage.PLAYING)))

    async def paused_before(self, moment: datetime, limit: int) -> list[int]:
        """The ids of this process's tables that paused before a moment, the oldest first."""
        paused = self._ours(_at(Stage.PAUSED))
        return await self._ids(paused.where(tables.c.since < moment).limit(limit))

    async def unclosed(
        self, *, server_id: int | None = None, channel_id: int | None = None
    ) -> list[int]:
        query = _at(Stage.LOBBY, Stage.PLAYING, Stage.PAUSED)
        if server_id is not None:
            query = query.where(tables.c.server_id == server_id)
        if channel_id is not None:
            query = query.where(tables.c.channel_id == channel_id)
        return await self._ids(query)

    async def tables_of(self, person_id: int) -> list[int]:
        """The ids of the unclosed tables where a person sits, or waits for a seat."""
        query = select(sitters.c.table_id).filter_by(person_id=person_id, present=True)
        return await self._ids(query.order_by(sitters.c.table_id))

    async def looked_on_by(self, person_id: int) -> list[int]:
        """The ids of this process's unclosed tables where a person is in the queue, or watches."""
        query = self._ours(_at(Stage.LOBBY, Stage.PLAYING, Stage.PAUSED)).join(onlookers)
        return await self._ids(query.where(onlookers.c.person_id == person_id))

    async def addresses(self, table_id: int) -> dict[int, Address]:
        rows = await self._database.rows(select(addresses).filter_by(table_id=table_id))
        return {row.owner: Address(row.channel_id, row.message_id) for row in rows}

    async def remember(self, table_id: int, owner: int, address: Address | None) -> None:
        """Store where a message is. `owner` is a person's id for a rack, and 0 for the table."""
        key = {"table_id": table_id, "owner": owner}

        def work(connection: Connection) -> None:
            if address:
                put(connection, addresses, [key | vars(address)])
            else:
                connection.execute(delete(addresses).filter_by(**key))

        await self._database.write(work)

    def _ours(self, query: Select[Any]) -> Select[Any]:
        shard = func.coalesce(tables.c.server_id, 0) // 2**22 % self._shards.count
        return query if self._shards.alone else query.where(shard.in_(self._shards.ids))

    async def _ids(self, query: Select[Any]) -> list[int]:
        return [table_id for (table_id,) in await self._database.rows(query)]


def _at(*stages: Stage) -> Select[Any]:
    return select(tables.c.id).where(tables.c.stage.in_(stages)).order_by(tables.c.since)


def write_info(connection: Connection, info: TableInfo) -> None:
    row: dict[str, Any] = {"format": FORMAT, "stage": info.stage}
    if contest := info.contest:
        row |= {"contest_kind": contest.kind, "contest_id": contest.id}
        row |= {"secret_until": contest.secret_until}
    put(connection, tables, [row | _pick(info, _TABLE_FIELDS)])
    present = info.people(*_PRESENT) if info.stage != Stage.CLOSED else ()
    slots = _slots(connection, info, [each.id for each in present])
    connection.execute(delete(sitters).filter_by(table_id=info.id))
    rows = [
        {
            "table_id": info.id,
            "arrival": arrival,
            "person_id": person.id,
            "role": person.role,
            "present": person in present,
            "slot": slots.get(person.id) if person in present else None,
            **_pick(person, _PERSON_FIELDS),
        }
        for arrival, person in enumerate(info.participants)
    ]
    if rows:
        connection.execute(sitters.insert(), rows)
    _write_onlookers(connection, info)
    if info.stage != Stage.CLOSED:
        came = (each for each in info.participants if each.role is not Role.INVITED)
        note_participants(connection, info.server_id, came)


def _write_onlookers(connection: Connection, info: TableInfo) -> None:
    connection.execute(delete(onlookers).filter_by(table_id=info.id))
    rows = [
        {"table_id": info.id, "arrival": arrival, "person_id": each.id}
        | _pick(each, _ONLOOKER_FIELDS)
        for arrival, each in enumerate(info.onlookers)
    ]
    put(connection, onlookers, rows)


def _slots(connection: Connection, info: TableInfo, people: list[int]) -> dict[int, int | None]:
    """Pick each person's free seat slot. With none free, the insert fails on its constraint."""
    if not people or not info.takes_seat:
        return {}
    fitting = [0] if info.live else range(1, SLOW_TABLES + 1)
    query = select(sitters.c.person_id, sitters.c.table_id, sitters.c.slot).filter_by(present=True)
    seats = connection.execute(query.where(sitters.c.person_id.in_(people))).all()
    taken = {(person, slot) for person, _table, slot in seats}
    slots: dict[int, int | None] = {
        person: next((slot for slot in fitting if (person, slot) not in taken), fitting[0])
        for person in people
    }
    return slots | {who: slot for who, table, slot in seats if table == info.id and slot in fitting}


def _write_layouts(
    connection: Connection, table_id: int, layouts: Mapping[int, RackLayout]
) -> None:
    connection.execute(delete(own_racks).filter_by(table_id=table_id))
    rows = [
        {
            "table_id": table_id,
            "seat": seat,
            "tiles": "|".join(map(spell, rack.order)),
            "marked": str(rack.marked or ""),
            "marked_at": rack.marked_at,
        }
        for seat, rack in layouts.items()
    ]
    put(connection, own_racks, rows)


def _load(connection: Connection, table_id: int) -> tuple[TableInfo, list[str]] | None:
    try:
        if (info := _read_info(connection, table_id)) is None:
            return None
        lines = _read_log(connection, table_id)
        return _with_erased(info, lines), lines
    except (ValueError, TypeError, LookupError) as error:
        raise Unreadable(f"table {table_id} cannot be read: {error!r:.100}") from None


def _with_erased(info: TableInfo, lines: list[str]) -> TableInfo:
    """Add a nameless stand-in for each seat whose person has been erased since it closed."""
    if info.stage is not Stage.CLOSED:
        return info
    played = {int(line.split()[1]) for line in lines if line.startswith("person ")}
    erased = sorted(played - {each.seat for each in info.participants})
    stand_ins = (Participant(-1 - seat, "", seat, Role.LEFT) for seat in erased)
    return replace(info, participants=(*info.participants, *stand_ins))


def _read_info(connection: Connection, table_id: int) -> TableInfo | None:
    query = select(tables).where(tables.c.id == table_id, tables.c.stage != _SET_ASIDE)
    row = connection.execute(query).first()
    if row is None:
        return None
    if row.format != FORMAT:
        raise ValueError(f"unknown format {row.format}")
    _ = row.options.rules  # an unknown game or scoring fails here, and not in mid-move
    people = connection.execute(select(sitters).filter_by(table_id=table_id).order_by("arrival"))
    participants = tuple(
        Participant(each.person_id, role=Role(each.role), **_pick(each, _PERSON_FIELDS))
        for each in people
    )
    beside = connection.execute(select(onlookers).filter_by(table_id=table_id).order_by("arrival"))
    contest = Contest.stored(row.contest_kind, row.contest_id, row.secret_until)
    return TableInfo(
        stage=Stage(row.stage),
        participants=participants,
        onlookers=tuple(Onlooker(one.person_id, **_pick(one, _ONLOOKER_FIELDS)) for one in beside),
        contest=contest,
        **_pick(row, _TABLE_FIELDS),
    )


def _pick(source: object, names: list[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _read_log(connection: Connection, table_id: int) -> list[str]:
    log = entries.c
    query = select(log.number, log.line).where(log.table_id == table_id).order_by(log.number)
    lines: list[str] = []
    for number, line in connection.execute(query):
        if number != len(lines) or not isinstance(line, str):
            raise ValueError(f"line {len(lines)} of its log is missing")
        lines.append(line)
    return lines
