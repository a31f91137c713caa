"""Tables as they are kept between restarts: its facts, a log, and where their messages are."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Select, delete, func, select, update

from okeybot.store import schema
from okeybot.store.database import Database
from okeybot.store.errors import Unreadable
from okeybot.store.schema.columns import FORMAT, put
from okeybot.store.schema.play import SLOW_TABLES, addresses, own_racks, sitters, tables
from okeybot.store.scoring import note_names, score
from okeybot.tables import (
    Address,
    Contest,
    ContestKind,
    HandResult,
    MatchResult,
    Participant,
    RatingChange,
    Role,
    Stage,
    TableInfo,
)
from okeybot.tables.own import OwnRack
from okeybot.tiles import parse_tiles, spell

_SET_ASIDE = "set aside"  # stored in place of a stage
_PRESENT = (Role.SEATED, Role.ASKING, Role.PROMISED)
_PERSON_FIELDS = [field.name for field in fields(Participant) if field.name not in ("id", "role")]
_APART = ("stage", "participants", "contest")
_TABLE_FIELDS = [field.name for field in fields(TableInfo) if field.name not in _APART]


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.peers, self.share = database.peers, database.backend.share

    async def save(
        self,
        table_id: int,
        *,
        info: TableInfo | None = None,
        entries: Sequence[tuple[int, str]] = (),
        results: Sequence[HandResult | MatchResult] = (),
        own: Mapping[int, OwnRack] | None = None,
    ) -> tuple[RatingChange, ...]:
        """All or nothing, and committed on return. A line or a result given twice is refused.

        After a StoreError it may still have been committed, and `load` tells.
        """
        if info:
            self.share.require(info.server_id)

        def work(connection: Connection) -> tuple[RatingChange, ...]:
            if info:
                write_info(connection, info)
            if own is not None:
                _write_own(connection, table_id, own)
            return tuple(change for result in results for change in score(connection, result))

        lines = [{"table_id": table_id, "number": number, "line": line} for number, line in entries]
        return (
            await self._database.write(work if info or results or own is not None else None, lines)
            or ()
        )

    async def load(self, table_id: int) -> tuple[TableInfo, list[str]] | None:
        await self._database.settle()
        return await self._database.read(_load, table_id)

    async def shard_of(self, table_id: int) -> int | None:
        rows = await self._database.rows(select(tables.c.server_id).filter_by(id=table_id))
        return self.share.shard_of(rows[0].server_id) if rows else None

    async def own_racks(self, table_id: int) -> dict[int, OwnRack]:
        rows = await self._database.rows(select(own_racks).filter_by(table_id=table_id))
        return {
            row.seat: OwnRack(
                tuple(map(parse_tiles, row.tiles.split("|"))) if row.tiles else (),
                next(iter(parse_tiles(row.marked)), None),
                row.marked_at,
            )
            for row in rows
        }

    async def channels(self, server_id: int) -> list[int]:
        """Those with an unclosed table."""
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
        """This process's."""
        return await self._ids(self._ours(_at(Stage.LOBBY, Stage.PLAYING)))

    async def paused_before(self, moment: datetime, limit: int) -> list[int]:
        """This process's. The longest paused come first."""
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
        """The unclosed tables where they sit, or wait for a seat."""
        query = select(sitters.c.table_id).filter_by(person_id=person_id, present=True)
        return await self._ids(query.order_by(sitters.c.table_id))

    async def addresses(self, table_id: int) -> dict[int, Address]:
        rows = await self._database.rows(select(addresses).filter_by(table_id=table_id))
        return {row.owner: Address(row.channel_id, row.message_id) for row in rows}

    async def remember(self, table_id: int, owner: int, address: Address | None) -> None:
        """`owner` is a person's id for a rack in their DMs, and 0 for the public message."""
        key = {"table_id": table_id, "owner": owner}

        def work(connection: Connection) -> None:
            if address:
                put(connection, addresses, [key | vars(address)])
            else:
                connection.execute(delete(addresses).filter_by(**key))

        await self._database.write(work)

    def _ours(self, query: Select[Any]) -> Select[Any]:
        shard = func.coalesce(tables.c.server_id, 0) // 2**22 % self.share.count
        return query if self.share.alone else query.where(shard.in_(self.share.shards))

    async def _ids(self, query: Select[Any]) -> list[int]:
        return [table_id for (table_id,) in await self._database.rows(query)]


def _at(*stages: Stage) -> Select[Any]:
    return select(tables.c.id).where(tables.c.stage.in_(stages)).order_by(tables.c.since)


def write_info(connection: Connection, info: TableInfo) -> None:
    kind, contest_id = info.contest or (None, None)
    row = {"format": FORMAT, "stage": info.stage, "contest_kind": kind, "contest_id": contest_id}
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
    if info.stage != Stage.CLOSED:
        came = (each for each in info.participants if each.role is not Role.INVITED)
        note_names(connection, info.server_id, came)


def _slots(connection: Connection, info: TableInfo, people: list[int]) -> dict[int, int | None]:
    """Someone who has none free is given one that the database will refuse."""
    if not people or info.part_of(ContestKind.DAILY):
        return {}
    fitting = [0] if info.live else range(1, SLOW_TABLES + 1)
    query = select(sitters.c.person_id, sitters.c.table_id, sitters.c.slot).filter_by(present=True)
    seats = connection.execute(query.where(sitters.c.person_id.in_(people))).all()
    taken = {(person, slot) for person, _table, slot in seats}
    slots: dict[int, int | None] = {
        person: next((slot for slot in fitting if (person, slot) not in taken), fitting[0])
        for person in people
    }
    # A seat from before there were slots has none, and its table must still go on.
    kept = (None, *fitting)
    return slots | {who: slot for who, table, slot in seats if table == info.id and slot in kept}


def _write_own(connection: Connection, table_id: int, own: Mapping[int, OwnRack]) -> None:
    connection.execute(delete(own_racks).filter_by(table_id=table_id))
    rows = [
        {
            "table_id": table_id,
            "seat": seat,
            "tiles": "|".join(map(spell, rack.order)),
            "marked": str(rack.marked or ""),
            "marked_at": rack.marked_at,
        }
        for seat, rack in own.items()
    ]
    put(connection, own_racks, rows)


def _load(connection: Connection, table_id: int) -> tuple[TableInfo, list[str]] | None:
    try:
        info = _read_info(connection, table_id)
        return (info, _read_log(connection, table_id)) if info else None
    except (ValueError, TypeError, LookupError) as error:
        raise Unreadable(f"table {table_id} cannot be read: {error!r:.100}") from None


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
    contest = row.contest_kind and Contest(ContestKind(row.contest_kind), row.contest_id)
    return TableInfo(
        stage=Stage(row.stage),
        participants=participants,
        contest=contest,
        **_pick(row, _TABLE_FIELDS),
    )


def _pick(source: object, names: list[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _read_log(connection: Connection, table_id: int) -> list[str]:
    log = schema.play.entries.c
    query = select(log.number, log.line).where(log.table_id == table_id).order_by(log.number)
    lines: list[str] = []
    for number, line in connection.execute(query):
        if number != len(lines) or not isinstance(line, str):
            raise ValueError(f"line {len(lines)} of its log is missing")
        lines.append(line)
    return lines
