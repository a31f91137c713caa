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

from okeybot.core.alarms import Alarms
from okeybot.core.lag import LoopLag
from okeybot.core.scheduler import RETRY_AFTER, Scheduler
from okeybot.core.store.preferences import PersonStore
from okeybot.core.store.tables import TableStore
from okeybot.core.subscriber import Subscriber
from okeybot.db.errors import StoreError, Unreadable
from okeybot.db.shards import ShardSet
from okeybot.rules import Deal, Entry, Refusal, parse_entry, shuffled_wall
from okeybot.tables import Stage, Step, Table, TableInfo, Walls, seats
from okeybot.tables.clock import Alarm, Pace, alarm_for, run_due
from okeybot.tables.rack_layout import RackLayout
from okeybot.tables.refusals import SEALED, TABLE_CLOSED

log = logging.getLogger(__name__)

WAKE_EVERY = 0.1  # seconds between tables, so that a restart makes no burst of calls
SWEEP_EVERY = 3600


def shuffled(info: TableInfo, hand_number: int) -> Deal:
    """Deal a wall that the operating system has shuffled."""
    return Deal(
        secrets.choice(info.options.rules.all_seats), secrets.token_hex(16), shuffled_wall()
    )


@dataclass(repr=False)
class _Live:
    """A table while it runs, or while a use case works on it."""

    id: int
    table: Table | None = None
    doubted: bool = False  # a commit that reported failure may yet have landed
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class TableService:
    def __init__(
        self,
        store: TableStore,
        people: PersonStore,
        shards: ShardSet,
        scheduler: Scheduler,
        pace: Pace,
        walls: Walls,
        now: Callable[[], datetime],
        lag: LoopLag,
    ) -> None:
        self.pace, self.walls, self.now = pace, walls, now
        self.subscribers: list[Subscriber] = []
        self._store, self._people, self._shards = store, people, shards
        self._scheduler, self._lag = scheduler, lag
        self._alarms = Alarms(store, scheduler, now, self._ring, self._warn)
        self._running: dict[int, _Live] = {}  # paused tables are only in the store
        self._in_use: WeakValueDictionary[int, _Live] = WeakValueDictionary()

    def subscribe(self, *subscribers: Subscriber) -> None:
        self.subscribers += subscribers

    def owns(self, server_id: int | None) -> bool:
        """Whether this process may change a server's tables."""
        return self._shards.owns(server_id)

    @property
    def running(self) -> dict[int, Table]:
        return {live.id: live.table for live in self._running.values() if live.table}

    async def resume(self) -> None:
        """Wake the running tables one by one after a restart, and then each subscriber."""
        self._scheduler.after("sweep", 60, self._sweep)
        await self._scheduler.run("wake", partial(self._wake_all, self._store.running))
        for subscriber in self.subscribers:
            await self._scheduler.run((subscriber, "resume"), subscriber.resume)

    async def close(self) -> None:
        """Stop the clocks, and let the steps that are under way land."""
        await self._scheduler.drain(5)
        await self._scheduler.run("clocks", self._alarms.note)
        for subscriber in self.subscribers:
            await subscriber.stop()

    async def lose_place(self, **place: int) -> None:
        """Tell the subscribers that a `channel_id` or a whole `server_id` is gone."""
        for subscriber in reversed(self.subscribers):  # a contest first, and then its tables
            key = subscriber, *place.values()
            await self._scheduler.run(key, partial(subscriber.lose_place, **place))

    async def find(self, table_id: int) -> Table | None:
        """A table as it stands, running or not. Another process's is read, and not kept."""
        live = self._live(table_id)
        async with live.lock:
            return await self._fetch(live)

    async def get(self, table_id: int) -> Table:
        if (table := await self.find(table_id)) is None:
            raise Refusal(TABLE_CLOSED)
        return table

    async def of(self, person_id: int) -> Table | None:
        """The live table where this person sits, or waits for a seat."""
        return next((table for table in await self.all_of(person_id) if table.info.live), None)

    async def all_of(self, person_id: int) -> list[Table]:
        found = [await self.find(each) for each in await self._store.tables_of(person_id)]
        return [table for table in found if table and not table.closed]

    def check_unsealed(self, info: TableInfo) -> None:
        """Refuse a look at finished hands whose walls others have yet to play."""
        if info.contest and info.contest.keeps_secret(self.now()):
            raise Refusal(SEALED)

    async def log_of(self, table_id: int) -> list[Entry]:
        """A match's whole log. It holds every secret: show only what finished hands make public."""
        stored = await self._store.load(table_id)
        return await asyncio.to_thread(list, map(parse_entry, stored[1] if stored else ()))

    async def add(self, table: Table) -> Table:
        self._shards.require(table.info.server_id)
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
            seen = await self.get(table_id)
            self._shards.require(seen.info.server_id)
            table = await self._advance(seen, step)
            async with live.lock:
                if _same(await self._fetch(live), seen):
                    return await self._commit(live, table)

    def extend_clock(self, table_id: int, seconds: float) -> None:
        """Give back the time for which the bot has kept a table's awaited player waiting."""
        if (live := self._running.get(table_id)) and live.table and live.table.deadline:
            self._alarms.extend(table_id, seconds)
            self._publish(live, live.table, live.table)

    def restart_cut_off_clocks(self) -> None:
        """Give time back at each live table whose awaited people cannot play just now."""
        for live in [*self._running.values()]:
            table = live.table
            if table and table.info.live and table.deadline and self._cut_off(table):
                self._give_time_back(live)

    async def _advance(self, table: Table, step: Step) -> Table:
        settings = {}
        for person in table.info.people():
            with suppress(Unreadable):  # with the usual settings they can still play, or leave
                settings[person.id] = await self._people.get(person.id)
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
            self._alarms.set(live.id, None)
        elif not self.owns(table.info.server_id):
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
        await self._store.set_aside(live.id)
        self._running.pop(live.id, None)
        self._alarms.set(live.id, None)
        live.table = None

    async def _load(self, live: _Live) -> Table | None:
        table_id = live.id
        try:
            if (stored := await self._store.load(table_id)) is None:
                return None
            table = await asyncio.to_thread(self._replay, *stored, self.now())
            if not table.closed:
                table = replace(table, rack_layouts=await self._store.rack_layouts(table_id))
            table = await self._filled_in(table)
        except (Unreadable, Refusal, ValueError, LookupError, TypeError) as error:
            if self._shards.alone or self.owns(await self._store.server_of(table_id)):
                await self._set_aside(live, error)
            return None
        if table.running and table.info.options.slow and self.owns(table.info.server_id):
            await self._alarms.recall(table_id)
        return table

    async def _filled_in(self, table: Table) -> Table:
        for subscriber in self.subscribers:
            table = await subscriber.fill_in(table)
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
        first = table.log_length - len(table.unsaved_entries)
        try:
            await self._store.save(
                table.id,
                info=None if before and before.info == table.info else table.info,
                lines=list(enumerate(map(str, table.unsaved_entries), first)),
                results=table.unsaved_results,
                layouts=None if _lasting(before) == _lasting(table) else _lasting(table),
            )
        except Unreadable as error:  # nothing more can be stored of it, so its people must be freed
            await self._set_aside(live, error)
            raise Refusal(TABLE_CLOSED) from None
        except StoreError:
            live.doubted = True
            if live.id in self._running:
                self._give_time_back(live)
            raise
        saved = replace(table, unsaved_entries=(), unsaved_results=())
        if saved.closed:
            with suppress(StoreError):  # its last screen can do without
                saved = await self._filled_in(saved)
        return self._publish(live, saved, before)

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
        self._alarms.set(live.id, alarm_for(table, self.pace))
        live.table = replace(table, deadline=self._alarms.deadline(live.id))
        return live.table

    def _give_time_back(self, live: _Live) -> None:
        """Set a table's alarm anew, so that trouble on our side costs nobody a turn."""
        shown = self._alarms.deadline(live.id)
        self._alarms.interrupt(live.id)
        if shown and live.table:
            self._publish(live, live.table)
        else:
            self._scheduler.after(live.id, RETRY_AFTER, partial(self._wake, live.id))

    def _warn(self, table_id: int) -> None:
        for subscriber in self.subscribers:
            if table := self._live(table_id).table:
                subscriber.warn(table)

    async def _ring(self, table_id: int, alarm: Alarm) -> None:
        def step(table: Table) -> Table:  # a move may have come first
            return alarm.step(table) if self._alarms.holds(table_id, alarm) else table

        live = self._live(table_id)
        try:
            for subscriber in self.subscribers:
                if alarm.shown and live.table:
                    await subscriber.finish_taps(live.table)
            if not (alarm.shown and live.table and self._cut_off(live.table)):
                await self._wake(table_id, step)
        except StoreError as error:
            log.warning("Table %s waits for the database: %s", table_id, error)
        finally:
            if self._alarms.of(table_id) is alarm:  # it did not happen, and nothing else would
                self._give_time_back(live)

    def _cut_off(self, table: Table) -> bool:
        return any(subscriber.cut_off(table) for subscriber in self.subscribers)

    async def _wake(self, table_id: int, step: Step = lambda table: table) -> None:
        try:
            if await self.find(table_id):
                await self.change(table_id, step)
        except Refusal as refusal:  # a step of ours is refused only by a table that was set aside
            log.info("Table %s: %s", table_id, refusal)

    async def _sweep(self) -> None:
        """Close the tables that have been paused too long; loading one is enough."""
        self._scheduler.after("sweep", SWEEP_EVERY, self._sweep)
        await self._wake_all(partial(self._store.paused_before, self._oldest_pause(), 1000))

    async def _wake_all(self, find: Callable[[], Awaitable[list[int]]]) -> None:
        for place, table_id in enumerate(await find()):
            self._scheduler.after(table_id, place * WAKE_EVERY, partial(self._wake, table_id))

    def _oldest_pause(self) -> datetime:
        return self.now() - timedelta(seconds=self.pace.pause)


def _same(one: Table | None, other: Table) -> bool:
    facts = (other.info, other.log_length, _lasting(other))
    return one is not None and (one.info, one.log_length, _lasting(one)) == facts


def _lasting(table: Table | None) -> dict[int, RackLayout]:
    racks = table.rack_layouts.items() if table and not table.closed else ()
    return {seat: own.lasting for seat, own in racks if own.order or own.marked}
