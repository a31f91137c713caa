"""All live tables. Every change takes one path: lock, step, store, and only then tell."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

from okeybot.rules import Entry, Refusal, parse_entry
from okeybot.store import Store, StoreError, Unreadable
from okeybot.store.values import Stage
from okeybot.tables import seats
from okeybot.tables.chores import Chores
from okeybot.tables.clock import Alarm, Clock, Pace, alarm_for, run_due
from okeybot.tables.table import Step, Table
from okeybot.text import N_

log = logging.getLogger(__name__)

WAKE_EVERY = 0.1  # seconds between tables, so that a restart makes no burst of calls
SWEEP_EVERY = 3600
RETRY_AFTER = 6


class Listener(Protocol):
    """Called with a table's lock held, so it notes what to do and never waits."""

    def changed(self, table: Table, before: Table | None = None) -> None: ...

    def cut_off(self, table: Table) -> bool:
        """Whether the person on turn is kept from playing by no fault of theirs."""

    def half_time(self, table: Table) -> None: ...


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("This table has closed: open a new one with `/okey start`."))


class Hall:
    def __init__(
        self, store: Store, listener: Listener, pace: Pace, now: Callable[[], datetime]
    ) -> None:
        self.store = store
        self.now = now
        self.pace = pace
        self.tables: dict[int, Table] = {}  # those running; paused ones are only in the store
        self._listener = listener
        self._clocks: dict[int, Clock] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._doubted: set[int] = set()  # a commit that reported failure may yet have landed
        self._chores = Chores()
        self._closing = False

    def __len__(self) -> int:
        return len(self.tables)

    async def resume(self) -> None:
        """After a restart: wake the running tables one by one, each with a fresh clock."""
        self._chores.later(60, self._sweep)
        await self._wake_all(self.store.tables.running)

    async def close(self) -> None:
        self._closing = True
        for clock in self._clocks.values():
            clock.stop()
        await self._chores.drain(5)

    async def add(self, table: Table) -> Table:
        async with self._lock(table.id):
            return await self._commit(None, table)

    async def change(self, table_id: int, step: Step) -> Table:
        """Take a step, or raise its Refusal or a StoreError and leave the table as it was.

        The caller resumes before any task that the listener started, so a click can still
        claim the new screen as its answer.
        """
        async with self._lock(table_id):
            before = await self._fetch(table_id)
            return await self._commit(before, step(replace(before, now=self.now())))

    async def look(self, table_id: int) -> Table:
        """A table as it stands, running or not."""
        async with self._lock(table_id):
            return await self._fetch(table_id)

    async def log_of(self, table_id: int) -> list[Entry]:
        """Every secret of a match: show only what finished hands make public."""
        if (stored := await self.store.tables.load(table_id)) is None:
            raise NoSuchTable
        return [parse_entry(line) for line in stored[1]]

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _fetch(self, table_id: int) -> Table:
        known = self.tables.get(table_id)
        if known and table_id not in self._doubted:
            return known
        table = await self._load(table_id)
        self._doubted.discard(table_id)
        if known and (known.sheet, known.number) == (table.sheet, table.number):
            return known
        if table.sheet.stage is Stage.PAUSED and table.sheet.since <= self._oldest_pause():
            return await self._commit(table, seats.expire(table))
        return self._publish(table) if known or table.running else table

    async def _load(self, table_id: int) -> Table:
        try:
            if (stored := await self.store.tables.load(table_id)) is None:
                raise NoSuchTable
            sheet, lines = stored
            table = Table(sheet, self.now())
            for line in lines:
                table = table.after(parse_entry(line))
            alarm_for(table, self.pace)  # fails now, not later, on a sheet that fits no log
        except (NoSuchTable, StoreError):
            raise
        except (Unreadable, Refusal, ValueError, LookupError, TypeError) as error:
            # Only the kind of error: its text could quote the wall.
            log.error("Table %s is unreadable (%s): set aside", table_id, type(error).__name__)
            await self.store.tables.set_aside(table_id)
            self._drop(table_id)
            raise NoSuchTable from None
        if sheet.stage is Stage.CLOSED:  # its podium may be drawn again
            return replace(table, ratings=await self.store.records.rating_changes(table_id))
        return table

    async def _commit(self, before: Table | None, table: Table) -> Table:
        table = run_due(table, self.pace)
        sheet = None if before and before.sheet == table.sheet else table.sheet
        if not sheet and not table.unsaved_entries:
            return self._keep(table)
        first = table.number - len(table.unsaved_entries)
        try:
            ratings = await self.store.tables.save(
                table.id,
                sheet=sheet,
                entries=list(enumerate(map(str, table.unsaved_entries), first)),
                results=table.unsaved_results,
            )
        except StoreError:
            if table.id in self.tables:
                self._doubted.add(table.id)
                self._give_time_back(table.id)
            raise
        saved = replace(table, ratings=ratings, unsaved_entries=(), unsaved_results=())
        return self._publish(saved, before)

    def _publish(self, table: Table, before: Table | None = None) -> Table:
        table = self._keep(table)
        self._listener.changed(table, before)
        return table

    def _keep(self, table: Table) -> Table:
        if not table.running:
            self._drop(table.id)
            return replace(table, deadline=None)
        if table.id not in self._clocks:
            ring, half_time = partial(self._ring, table.id), partial(self._half_time, table.id)
            self._clocks[table.id] = Clock(ring, half_time)
        clock = self._clocks[table.id]
        clock.set(None if self._closing else alarm_for(table, self.pace), self.now())
        table = self.tables[table.id] = replace(table, deadline=clock.deadline)
        return table

    def _drop(self, table_id: int) -> None:
        self.tables.pop(table_id, None)
        if clock := self._clocks.pop(table_id, None):
            clock.stop()

    def _give_time_back(self, table_id: int) -> None:
        """Trouble on our side costs nobody a turn: the clock starts afresh."""
        clock = self._clocks[table_id]
        alarm = clock.alarm
        clock.stop()
        if alarm and alarm.shown:
            self._publish(self.tables[table_id])
        else:
            self._chores.later(RETRY_AFTER, partial(self._wake, table_id))

    def _half_time(self, table_id: int) -> None:
        self._listener.half_time(self.tables[table_id])

    def _ring(self, table_id: int, alarm: Alarm) -> None:
        self._chores.start(self._act_on(table_id, alarm))

    async def _act_on(self, table_id: int, alarm: Alarm) -> None:
        def still_set() -> bool:  # a move may have won the race for the lock
            return table_id in self._clocks and self._clocks[table_id].alarm is alarm

        def step(table: Table) -> Table:
            excused = alarm.shown and self._listener.cut_off(table)
            return alarm.step(table) if still_set() and not excused else table

        try:
            await self.change(table_id, step)
        except NoSuchTable:
            pass
        except StoreError as error:
            log.warning("Table %s waits for the database: %s", table_id, error)
        finally:
            if still_set():  # it did not happen, and nothing else would move this table on
                self._give_time_back(table_id)

    async def _wake(self, table_id: int) -> None:
        try:
            await self.change(table_id, lambda table: table)
        except NoSuchTable:
            pass
        except StoreError as error:
            log.warning("Table %s waits for the database: %s", table_id, error)
            self._chores.later(RETRY_AFTER, partial(self._wake, table_id))

    async def _sweep(self) -> None:
        """Close the tables that have been paused too long; loading one is enough."""
        self._chores.later(SWEEP_EVERY, self._sweep)
        await self._wake_all(partial(self.store.tables.paused_before, self._oldest_pause(), 1000))

    async def _wake_all(self, find: Callable[[], Awaitable[list[int]]]) -> None:
        try:
            table_ids = await find()
        except StoreError as error:
            log.warning("Tables wait for the database: %s", error)
            self._chores.later(RETRY_AFTER, partial(self._wake_all, find))
            return
        for place, table_id in enumerate(table_ids):
            self._chores.later(place * WAKE_EVERY, partial(self._wake, table_id))

    def _oldest_pause(self) -> datetime:
        return self.now() - timedelta(seconds=self.pace.pause)
