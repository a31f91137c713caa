"""The way in: only so many tables for a person, in a channel, and in all."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from aiolimiter import AsyncLimiter
from cachetools import TTLCache

from okeybot.service.lag import LoopLag
from okeybot.service.locks import Locks
from okeybot.service.tables import TableService
from okeybot.store.errors import Conflict
from okeybot.store.schema import play
from okeybot.tables import Reason, Refused, Step, Table, TableInfo, seats

TABLES_A_CHANNEL = 5  # live ones
SLOW_TABLES = play.SLOW_TABLES  # the database keeps to it too
MOST_STARTS, START_WINDOW = 6, 120  # for one person, in seconds
MOST_LAG = 0.05  # seconds
FEW_TABLES = 50  # with fewer, a slow loop is a slow machine, and turning people away is no cure


class Admission:
    """`leaving` is the table that the person has agreed to give up for this one."""

    def __init__(self, tables: TableService, most_tables: int, lag: LoopLag) -> None:
        self.checks: list[Callable[[int | None, int], Awaitable[None]]] = []  # by server and person
        self._tables, self._most_tables, self._lag = tables, most_tables, lag
        self._locks = Locks()
        self._starts: TTLCache[int, AsyncLimiter] = TTLCache(10_000, START_WINDOW)
        self._opening: dict[int, Table] = {}  # on their way to the store, and counted already
        tables.peers.handlers["unseat"] = lambda ids: self._unseat_here(*ids)

    async def check_opening(self, info: TableInfo, host: int, leaving: int) -> Table | None:
        """Refuse now, or give the table that the host must leave first."""
        self._tables.share.require(info.server_id)
        if host in self._starts and not self._starts[host].has_capacity():
            raise Refused(Reason.TOO_QUICK, seconds=START_WINDOW // MOST_STARTS)
        other = await self._in_the_way(host, info, leaving)
        self._check_room(info, leaving)
        return other

    async def open(self, table: Table, host: int, leaving: int) -> Table:
        async with self._locks[host]:
            other = await self.check_opening(table.info, host, leaving)
            self._opening[table.id] = table
            try:
                await self.unseat(other, host)
                starts = self._starts.get(host) or AsyncLimiter(MOST_STARTS, START_WINDOW)
                self._starts[host] = starts
                await starts.acquire()
                async with self._explained(host, table.info):
                    return await self._tables.add(table)
            finally:
                del self._opening[table.id]

    async def enter(self, table_id: int, person_id: int, step: Step, leaving: int) -> Table:
        """Take a step that gives this person a place at a table."""
        async with self._locks[person_id]:
            seen = await self._tables.look(table_id)
            self._tables.share.require(seen.info.server_id)
            step(seen)  # be refused before giving up another seat
            if not seen.has(person_id):
                await self.unseat(await self._in_the_way(person_id, seen.info, leaving), person_id)

            def entered(table: Table) -> Table:
                if table.info.live != seen.info.live:
                    raise Refused(Reason.OUT_OF_DATE)
                return step(table)

            async with self._explained(person_id, seen.info):
                return await self._tables.change(table_id, entered)

    async def unseat(self, table: Table | None, person_id: int) -> None:
        """Take someone off a table, whichever process has it."""
        share = self._tables.share
        if table and share.owns(table.info.server_id):
            await self._unseat_here(table.id, person_id)
        elif table:
            shard = share.shard_of(table.info.server_id)
            await self._tables.peers.ask(shard, "unseat", [table.id, person_id])

    async def change_options(self, table_id: int, step: Step) -> Table:
        """A new clock can turn a slow table into a live one, or back: all must have room for it."""
        seen = await self._tables.look(table_id)
        after = step(seen.at(self._tables.now())).info
        if after.live == seen.info.live:
            return await self._tables.change(table_id, step)

        def changed(table: Table) -> Table:
            if len(table.info.people()) > len(after.people()):
                raise Refused(Reason.OUT_OF_DATE)
            return step(table)

        async with AsyncExitStack() as stack:
            for person_id in sorted(each.id for each in after.people()):
                await stack.enter_async_context(self._locks[person_id])
                if len(await self._like(person_id, after)) >= (1 if after.live else SLOW_TABLES):
                    raise Refused(Reason.NO_ROOM_FOR_CLOCK)
            self._check_channel(after, self._others(table_id, 0))
            return await self._tables.change(table_id, changed)

    async def _like(self, person_id: int, info: TableInfo) -> list[Table]:
        """Their other tables that count against the same limit as this one."""
        others = (each for each in await self._tables.all_of(person_id) if each.id != info.id)
        return [
            each for each in others if (each.info.live if info.live else each.info.options.slow)
        ]

    async def _in_the_way(self, person_id: int, info: TableInfo, leaving: int) -> Table | None:
        for check in self.checks:
            await check(info.server_id, person_id)
        others = await self._like(person_id, info)
        if not info.live:
            if info.options.slow and len(others) >= SLOW_TABLES:
                raise Refused(Reason.TOO_MANY_SLOW, most=SLOW_TABLES)
            return None
        for other in others:
            if other.id != leaving and other.has(person_id):
                raise Refused(Reason.SEATED_ELSEWHERE, table=other.info)
        return others[0] if others else None

    @asynccontextmanager
    async def _explained(self, person_id: int, info: TableInfo) -> AsyncIterator[None]:
        """The database refuses a seat if another process has just given them one."""
        try:
            yield
        except Conflict:
            await self._in_the_way(person_id, info, leaving=0)
            raise

    async def _unseat_here(self, table_id: int, person_id: int) -> None:
        with suppress(Refused):  # they have left, or it has closed
            await self._tables.change(table_id, partial(seats.leave, person_id=person_id))

    def _others(self, table_id: int, leaving: int) -> list[TableInfo]:
        return [
            other.info
            for other in (self._tables.running | self._opening).values()
            if other.id != table_id and (other.id != leaving or len(other.info.people()) > 1)
        ]

    def _check_room(self, info: TableInfo, leaving: int) -> None:
        others = self._others(info.id, leaving)
        lagging = len(others) >= FEW_TABLES and self._lag.seconds > MOST_LAG
        if lagging or len(others) >= self._most_tables:
            raise Refused(Reason.BUSY)
        self._check_channel(info, others)

    def _check_channel(self, info: TableInfo, others: list[TableInfo]) -> None:
        here = [other for other in others if other.live and other.channel_id == info.channel_id]
        if info.live and len(here) >= TABLES_A_CHANNEL:
            raise Refused(Reason.CHANNEL_FULL)
