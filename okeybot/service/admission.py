"""The way in: one table a person, five a channel, and only so many new ones."""

from functools import partial

from aiolimiter import AsyncLimiter
from cachetools import TTLCache

from okeybot.service.lag import LoopLag
from okeybot.service.locks import Locks
from okeybot.service.tables import TableService
from okeybot.tables import Reason, Refused, Step, Table, seats

TABLES_A_CHANNEL = 5
MOST_STARTS, START_WINDOW = 6, 120  # for one person, in seconds
MOST_LAG = 0.05  # seconds
FEW_TABLES = 50  # with fewer, a slow loop is a slow machine, and turning people away is no cure


class Admission:
    """`leaving` is the table that the person has agreed to give up for this one."""

    def __init__(self, tables: TableService, most_tables: int, lag: LoopLag) -> None:
        self._tables, self._most_tables, self._lag = tables, most_tables, lag
        self._locks = Locks()
        self._starts: TTLCache[int, AsyncLimiter] = TTLCache(10_000, START_WINDOW)
        self._opening: dict[int, Table] = {}  # on their way to the store, and counted already

    async def open(self, table: Table, leaving: int) -> Table:
        host = table.info.participants[0].id
        async with self._locks[host]:
            starts = self._starts.get(host) or AsyncLimiter(MOST_STARTS, START_WINDOW)
            if not starts.has_capacity():
                raise Refused(Reason.TOO_QUICK, seconds=START_WINDOW // MOST_STARTS)
            self._check_room(table, leaving)
            self._opening[table.id] = table
            try:
                await self._free(host, table.id, leaving)
                await starts.acquire()
                self._starts[host] = starts
                return await self._tables.add(table)
            finally:
                del self._opening[table.id]

    async def enter(self, table_id: int, person_id: int, step: Step, leaving: int) -> Table:
        """Take a step that gives this person a place at a table."""
        async with self._locks[person_id]:
            step(await self._tables.look(table_id))  # be refused before giving up another seat
            await self._free(person_id, table_id, leaving)
            return await self._tables.change(table_id, step)

    async def _free(self, person_id: int, table_id: int, leaving: int) -> None:
        other = await self._tables.of(person_id)
        if other is None or other.id == table_id:
            return
        if other.id != leaving and other.has(person_id):
            raise Refused(Reason.SEATED_ELSEWHERE, table=other.info)
        await self._tables.change(other.id, partial(seats.leave, person_id=person_id))

    def _check_room(self, table: Table, leaving: int) -> None:
        others = [
            other.info
            for other in (self._tables.running | self._opening).values()
            if other.id != leaving or len(other.info.people()) > 1
        ]
        lagging = len(others) >= FEW_TABLES and self._lag.seconds > MOST_LAG
        if lagging or len(others) >= self._most_tables:
            raise Refused(Reason.BUSY)
        if sum(other.channel_id == table.info.channel_id for other in others) >= TABLES_A_CHANNEL:
            raise Refused(Reason.CHANNEL_FULL)
