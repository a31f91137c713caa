"""The way in: one table a person, five a channel, and only so many new ones."""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256
from weakref import WeakValueDictionary

from okeybot.rules import Refusal
from okeybot.store.values import Sheet, Stage
from okeybot.tables import lobby, seats
from okeybot.tables.hall import Hall, NoSuchTable
from okeybot.tables.table import Step, Table, people
from okeybot.text import N_

TABLES_A_CHANNEL = 5
MOST_STARTS = 6
START_WINDOW = timedelta(minutes=2)


class SeatedElsewhere(Refusal):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(N_("You already have a seat at another table."))
        self.sheet = sheet


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("All tables are taken just now: please try again in a few minutes."))


class Door:
    def __init__(self, hall: Hall, most_tables: int, overloaded: Callable[[], bool]) -> None:
        self._overloaded = overloaded
        self._hall = hall
        self._most_tables = most_tables
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._starts: deque[tuple[datetime, int]] = deque()
        self._opening: dict[int, Table] = {}  # on their way to the store, and counted already

    async def table_of(self, person_id: int) -> Table | None:
        """Where this person sits, or waits for a seat."""
        if (table_id := await self._hall.store.tables.table_of(person_id)) is not None:
            with suppress(NoSuchTable):
                table = await self._hall.look(table_id)
                return None if table.sheet.stage is Stage.CLOSED else table
        return None

    async def open(self, table: Table, *, leaving: int = 0) -> Table:
        host = table.sheet.sitters[0].id
        async with self._lock(host):
            self._check_rate(host)
            self._check_room(table, leaving)
            self._opening[table.id] = table
            try:
                await self._free(host, table.id, leaving)
                opened = await self._hall.add(table)
            finally:
                del self._opening[table.id]
            self._starts.append((self._hall.now(), host))
            return opened

    async def enter(self, table_id: int, person_id: int, step: Step, *, leaving: int = 0) -> Table:
        """Take a step that gives this person a place at a table."""
        async with self._lock(person_id):
            step(await self._hall.look(table_id))  # be refused before giving up another seat
            await self._free(person_id, table_id, leaving)
            return await self._hall.change(table_id, step)

    async def rematch(self, old_id: int, table: Table, *, leaving: int = 0) -> Table:
        """Open this table, unless someone has opened a rematch already: then join that.

        A rematch's id follows from the old table's, so everyone finds the same lobby.
        """
        host, table_id = table.sheet.sitters[0], old_id
        async with self._lock(old_id):
            while True:
                table_id = int(sha256(str(table_id).encode()).hexdigest()[:13], 16)
                try:
                    found = await self._hall.look(table_id)
                except NoSuchTable:
                    return await self.open(table.with_sheet(id=table_id), leaving=leaving)
                mine = found.running and found.has(host.id)
                if mine or found.sheet.stage is Stage.LOBBY:
                    join = partial(lobby.join, person_id=host.id, name=host.name)
                    return await self.enter(table_id, host.id, join, leaving=leaving)

    def _lock(self, key: int) -> asyncio.Lock:
        """For a person, or for a table whose rematch is being opened."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def _free(self, person_id: int, table_id: int, leaving: int) -> None:
        other = await self.table_of(person_id)
        if other is None or other.id == table_id:
            return
        if other.id != leaving and other.has(person_id):
            raise SeatedElsewhere(other.sheet)
        await self._hall.change(other.id, lambda table: seats.leave(table, person_id))

    def _check_rate(self, person_id: int) -> None:
        now = self._hall.now()
        while self._starts and self._starts[0][0] <= now - START_WINDOW:
            self._starts.popleft()
        mine = [moment for moment, who in self._starts if who == person_id]
        if len(mine) >= MOST_STARTS:
            raise Refusal(
                N_("You are opening tables too quickly: try again in {seconds} s."),
                seconds=math.ceil((mine[0] + START_WINDOW - now).total_seconds()),
            )

    def _check_room(self, table: Table, leaving: int) -> None:
        others = [
            other.sheet
            for other in (self._hall.tables | self._opening).values()
            if other.id != leaving or len(people(other.sheet)) > 1
        ]
        if len(others) >= self._most_tables or self._overloaded():
            raise Busy
        if sum(other.channel_id == table.sheet.channel_id for other in others) >= TABLES_A_CHANNEL:
            raise Refusal(N_("This channel has five tables already: join one, or use another."))
