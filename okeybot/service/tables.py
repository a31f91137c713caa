"""All live tables. Every change takes one path: step, lock, store, and only then tell."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from weakref import WeakValueDictionary

from okeybot.rules import Deal, Entry, IllegalMove, parse_entry, shuffled_wall
from okeybot.service.lag import LoopLag
from okeybot.service.tasks import BackgroundTasks
from okeybot.service.timer import Timer
from okeybot.store import Store, StoreError, Unreadable
from okeybot.tables import Reason, Refused, Stage, Step, Table, TableInfo, Walls, seats
from okeybot.tables.clock import Alarm, Pace, alarm_for, run_due
from okeybot.tables.own import OwnRack

log = logging.getLogger(__name__)

WAKE_EVERY = 0.1  # seconds between tables, so that a restart makes no burst of calls
SWEEP_EVERY = 3600
RETRY_AFTER = 6


def shuffled(info: TableInfo, hand_number: int) -> Deal:
    """The operating system's shuffle."""
    return Deal(
        secrets.choice(info.options.rules.all_seats), secrets.token_hex(16), shuffled_wall()
    )


class Subscriber:
    """Follows this process's tables. What is not async notes what to do, and never waits."""

    async def resume(self) -> None:
        """After a restart."""

    async def stop(self) -> None:
        """Before a shutdown."""

    async def walls_of(self, info: TableInfo) -> Walls | None:
        """For a table that is not to get a shuffle of its own."""
        return None

    def changed(self, table: Table, before: Table | None) -> None: ...

    def warn(self, table: Table) -> None:
        """Time is running out for whoever the table waits for."""

    def cut_off(self, table: Table) -> bool:
        """Whether someone awaited is kept from playing by no fault of theirs."""
        return False

    async def forget(self, person_id: int) -> None:
        """Keep nothing of this person, and store nothing more of them."""


@dataclass(repr=False)
class _Live:
    """A table while it runs, or while a use case works on it."""

    id: int
    table: Table | None = None
    doubted: bool = False  # a commit that reported failure may yet have landed
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    timer: Timer = field(default_factory=Timer)


class TableService:
    def __init__(
        self, store: Store, pace: Pace, walls: Walls, now: Callable[[], datetime], lag: LoopLag
    ) -> None:
        self.pace, self.walls, self.now = pace, walls, now
        self.subscribers: list[Subscriber] = []
        self.share, self.peers = store.tables.share, store.tables.peers
        self._store, self._lag = store, lag
        self._running: dict[int, _Live] = {}  # paused tables are only in the store
        self._in_use: WeakValueDictionary[int, _Live] = WeakValueDictionary()
        self._tasks = BackgroundTasks()

    @property
    def running(self) -> dict[int, Table]:
        return {live.id: live.table for live in self._running.values() if live.table}

    async def resume(self) -> None:
        """After a restart: wake the running tables one by one, each with a fresh clock."""
        self._tasks.later(60, self._sweep)
        await self._wake_all(self._store.tables.running)
        for subscriber in self.subscribers:
            await subscriber.resume()

    async def close(self) -> None:
        for subscriber in self.subscribers:
            await subscriber.stop()
        await self._tasks.drain(5)

    async def find(self, table_id: int) -> Table | None:
        """A table as it stands, running or not. Another process's is read, and not kept."""
        live = self._live(table_id)
        async with live.lock:
            return await self._fetch(live)

    async def look(self, table_id: int) -> Table:
        if (table := await self.find(table_id)) is None:
            raise Refused(Reason.TABLE_CLOSED)
        return table

    async def of(self, person_id: int) -> Table | None:
        """The live table where this person sits, or waits for a seat."""
        return next((table for table in await self.all_of(person_id) if table.info.live), None)

    async def all_of(self, person_id: int) -> list[Table]:
        found = [await self.find(each) for each in await self._store.tables.tables_of(person_id)]
        return [table for table in found if table and not table.closed]

    async def log_of(self, table_id: int) -> list[Entry]:
        """Every secret of a match: show only what finished hands make public."""
        stored = await self._store.tables.load(table_id)
        return await asyncio.to_thread(list, map(parse_entry, stored[1] if stored else ()))

    async def add(self, table: Table) -> Table:
        self.share.require(table.info.server_id)
        table, live = await self._advance(table, lambda table: table), self._live(table.id)
        async with live.lock:
            return await self._commit(live, table)

    async def change(self, table_id: int, step: Step) -> Table:
        """Take a step, or raise its refusal or a StoreError and leave the table as it was.

        A step may have to think, so it runs in a thread and without the lock, and again if the
        table has moved on meanwhile. The caller resumes before any task that a subscriber
        started, so a click can still claim the new screen as its answer.
        """
        live = self._live(table_id)
        while True:
            seen = await self.look(table_id)
            self.share.require(seen.info.server_id)
            table = await self._advance(seen, step)
            async with live.lock:
                if _same(await self._fetch(live), seen):
                    return await self._commit(live, table)

    def restart_clock(self, table_id: int) -> None:
        """For a running table whose people could not play for a while."""
        if (live := self._running[table_id]).timer.deadline:
            self._give_time_back(live)

    async def _advance(self, table: Table, step: Step) -> Table:
        settings = {}
        for person in table.info.people():
            with suppress(Unreadable):  # with the usual settings they can still play, or leave
                settings[person.id] = await self._store.people.get(person.id)
        table = replace(table, now=self.now(), settings=settings)
        return await asyncio.to_thread(lambda: run_due(step(table), self.pace))

    def _live(self, table_id: int) -> _Live:
        return self._in_use.get(table_id) or self._in_use.setdefault(table_id, _Live(table_id))

    async def _fetch(self, live: _Live) -> Table | None:
        if live.table and not live.doubted:
            return live.table
        known, table = live.table, await self._load(live)
        live.doubted = False
        if table is None:
            self._running.pop(live.id, None)
            live.timer.stop()
        elif not self.share.owns(table.info.server_id):
            return table
        elif _same(known, table):
            return known
        live.table = table
        if table and table.info.stage is Stage.PAUSED and table.info.since <= self._oldest_pause():
            return await self._commit(live, seats.expire(table))
        return self._publish(live, table) if table and (known or table.running) else table

    async def _set_aside(self, live: _Live, error: Exception) -> None:
        # Only the kind of error: its text could quote the wall.
        log.error("Table %s is unreadable (%s): set aside", live.id, type(error).__name__)
        await self._store.tables.set_aside(live.id)
        self._running.pop(live.id, None)
        live.timer.stop()
        live.table = None

    async def _load(self, live: _Live) -> Table | None:
        table_id = live.id
        try:
            if (stored := await self._store.tables.load(table_id)) is None:
                return None
            table = await asyncio.to_thread(self._replay, *stored, self.now())
            if not table.closed:
                table = replace(table, own=await self._store.tables.own_racks(table_id))
                for subscriber in self.subscribers:
                    if walls := await subscriber.walls_of(table.info):
                        table = replace(table, walls=walls)
        except (Unreadable, IllegalMove, Refused, ValueError, LookupError, TypeError) as error:
            if self.share.alone or await self._store.tables.shard_of(table_id) in self.share.shards:
                await self._set_aside(live, error)
            return None
        if table.closed:  # its podium may be drawn again
            table = replace(table, ratings=await self._store.records.rating_changes(table_id))
            return await self._with_tally(table)
        return table

    async def _with_tally(self, table: Table) -> Table:
        """The podium can do without it."""
        with suppress(StoreError):
            if table.closed and table.match and table.match.winners:
                return replace(table, tally=await self._store.records.tally(table.info))
        return table

    def _replay(self, info: TableInfo, lines: list[str], now: datetime) -> Table:
        table = Table(info, self.walls, now)
        for line in lines:
            table = table.after(parse_entry(line))
        alarm_for(table, self.pace)  # fails now, not later, on a stage that fits no log
        return table

    async def _commit(self, live: _Live, table: Table) -> Table:
        before = live.table
        if _same(before, table):
            return self._keep(live, table)
        first = table.number - len(table.unsaved_entries)
        try:
            ratings = await self._store.tables.save(
                table.id,
                info=None if before and before.info == table.info else table.info,
                entries=list(enumerate(map(str, table.unsaved_entries), first)),
                results=table.unsaved_results,
                own=None if _lasting(before) == _lasting(table) else _lasting(table),
            )
        except Unreadable as error:  # nothing more can be stored of it, so its people must be freed
            await self._set_aside(live, error)
            raise Refused(Reason.TABLE_CLOSED) from None
        except StoreError:
            live.doubted = True
            if live.id in self._running:
                self._give_time_back(live)
            raise
        saved = replace(table, ratings=ratings, unsaved_entries=(), unsaved_results=())
        return self._publish(live, await self._with_tally(saved), before)

    def _publish(self, live: _Live, table: Table, before: Table | None = None) -> Table:
        self._lag.probe()
        table = self._keep(live, table)
        for subscriber in self.subscribers:
            subscriber.changed(table, before)
        return table

    def _keep(self, live: _Live, table: Table) -> Table:
        if table.running:
            self._running[live.id] = live
        else:
            self._running.pop(live.id, None)
        if (alarm := alarm_for(table, self.pace)) != live.timer.alarm:
            live.timer.stop()
            if alarm:
                ring, warn = partial(self._ring, live), partial(self._warn, live)
                live.timer.set(alarm, self.now(), self._tasks, ring, warn)
        live.table = replace(table, deadline=live.timer.deadline)
        return live.table

    def _give_time_back(self, live: _Live) -> None:
        """Trouble on our side costs nobody a turn: the clock starts afresh."""
        alarm = live.timer.alarm
        live.timer.stop()
        if alarm and alarm.shown and live.table:
            self._publish(live, live.table)
        else:
            self._tasks.later(RETRY_AFTER, partial(self._wake, live.id))

    async def _warn(self, live: _Live) -> None:
        for subscriber in self.subscribers:
            if live.table:
                subscriber.warn(live.table)

    async def _ring(self, live: _Live, alarm: Alarm) -> None:
        def step(table: Table) -> Table:  # a move may have come first
            return alarm.step(table) if live.timer.holds(alarm) else table

        try:
            table = live.table
            if not (table and alarm.shown and any(s.cut_off(table) for s in self.subscribers)):
                await self._try(live.id, step)
        finally:
            if live.timer.alarm is alarm:  # it did not happen, and nothing else would move it on
                self._give_time_back(live)

    async def _try(self, table_id: int, step: Step) -> bool:
        """False if it has to wait for the database."""
        try:
            if await self.find(table_id):
                await self.change(table_id, step)
        except Refused as refusal:  # a step of ours is refused only by a table that was set aside
            log.info("Table %s: %s", table_id, refusal)
        except StoreError as error:
            log.warning("Table %s waits for the database: %s", table_id, error)
            return False
        return True

    async def _wake(self, table_id: int) -> None:
        if not await self._try(table_id, lambda table: table):
            self._tasks.later(RETRY_AFTER, partial(self._wake, table_id))

    async def _sweep(self) -> None:
        """Close the tables that have been paused too long; loading one is enough."""
        self._tasks.later(SWEEP_EVERY, self._sweep)
        await self._wake_all(partial(self._store.tables.paused_before, self._oldest_pause(), 1000))

    async def _wake_all(self, find: Callable[[], Awaitable[list[int]]]) -> None:
        try:
            table_ids = await find()
        except StoreError as error:
            log.warning("Tables wait for the database: %s", error)
            self._tasks.later(RETRY_AFTER, partial(self._wake_all, find))
            return
        for place, table_id in enumerate(table_ids):
            self._tasks.later(place * WAKE_EVERY, partial(self._wake, table_id))

    def _oldest_pause(self) -> datetime:
        return self.now() - timedelta(seconds=self.pace.pause)


def _same(one: Table | None, other: Table) -> bool:
    facts = (other.info, other.number, _lasting(other))
    return one is not None and (one.info, one.number, _lasting(one)) == facts


def _lasting(table: Table | None) -> dict[int, OwnRack]:
    racks = table.own.items() if table and not table.closed else ()
    return {seat: own.lasting for seat, own in racks if own.order or own.marked}
