"""The limits on tables: for a person, in a channel, and in all."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from okeybot.core.lag import LoopLag
from okeybot.core.limits import RateLimit
from okeybot.core.locks import Locks
from okeybot.core.processes import Processes
from okeybot.core.store.schema import SLOW_TABLES
from okeybot.core.tables import TableService
from okeybot.db.errors import Conflict
from okeybot.rules import Refusal
from okeybot.tables import Step, Table, TableInfo, seats
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.text import N_

TABLES_A_CHANNEL = 5  # live ones
MOST_STARTS, START_WINDOW = 6, 120  # for one person, in seconds
LONGEST_WAIT, LOOK_EVERY = 120, 1  # seconds
MOST_LAG = 0.05  # seconds
FEW_TABLES = 50  # with fewer, a slow loop is a slow machine, and turning people away is no cure

SEATED_ELSEWHERE = N_("You already have a seat at another table.")
TOO_MANY_SLOW = N_("You sit at {most} tables by the day already: finish or leave one.")
NO_ROOM_FOR_CLOCK = N_("Someone here has no room for another table with that clock: keep this one.")
BUSY = N_("All tables are taken just now: please try again in a few minutes.")
TOO_QUICK = N_("You are opening tables too quickly: try again in {seconds} s.")
CHANNEL_FULL = N_("This channel has five tables already: join one, or use another.")


EntryCheck = Callable[[int | None, int], Awaitable[None]]
"""Refuses someone who may not play in a server. It takes the server's id and theirs."""


class Admission:
    """Lets people open and enter tables. `leaving` is a table that they agree to give up."""

    def __init__(
        self,
        tables: TableService,
        processes: Processes,
        most_tables: int,
        lag: LoopLag,
        checks: Sequence[EntryCheck],
    ) -> None:
        self._tables, self._processes, self._checks = tables, processes, checks
        self._most_tables, self._lag = most_tables, lag
        self._locks, self._queue = Locks(), asyncio.Lock()
        self._starts = RateLimit(MOST_STARTS, START_WINDOW, TOO_QUICK)
        self._opening: dict[int, Table] = {}  # on their way to the store, and counted already
        processes.on("unseat", lambda ids: self._unseat_here(*ids))

    async def check_welcome(self, server_id: int | None, person_id: int) -> None:
        """Refuse someone who may not play in a server at all."""
        for check in self._checks:
            await check(server_id, person_id)

    async def wait_for_room(self) -> None:
        """Wait in turn until the bot can take another table, as a contest's tables do.

        They cannot be refused, so after a while they are let in all the same.
        """
        loop = asyncio.get_running_loop()
        give_up = loop.time() + LONGEST_WAIT
        async with self._queue:
            while self._is_full(self._others(0, 0)) and loop.time() < give_up:
                await asyncio.sleep(LOOK_EVERY)

    async def check_opening(self, info: TableInfo, host: int, leaving: int) -> Table | None:
        """Refuse now, or give the table that the host must leave first."""
        self._starts.check(host)
        other = await self._in_the_way(host, info, leaving)
        self._check_room(info, leaving)
        return other

    async def open(self, table: Table, host: int, leaving: int) -> Table:
        async with self._locks[host]:
            other = await self.check_opening(table.info, host, leaving)
            self._opening[table.id] = table
            try:
                await self.unseat(other, host)
                await self._starts.take(host)
                async with self._explained(host, table.info):
                    return await self._tables.add(table)
            finally:
                del self._opening[table.id]

    async def enter(self, table_id: int, person_id: int, step: Step, leaving: int) -> Table:
        """Take a step that gives this person a place at a table."""
        async with self._locks[person_id]:
            seen = await self._tables.get(table_id)
            step(seen)  # be refused before giving up another seat
            self._processes.shards.require(seen.info.server_id)
            if not seen.has(person_id):
                await self.unseat(await self._in_the_way(person_id, seen.info, leaving), person_id)

            def entered(table: Table) -> Table:
                if table.info.live != seen.info.live:
                    raise Refusal(OUT_OF_DATE)
                return step(table)

            async with self._explained(person_id, seen.info):
                return await self._tables.change(table_id, entered)

    async def unseat(self, table: Table | None, person_id: int) -> None:
        """Take someone off a table, whichever process has it."""
        if table:
            await self._processes.ask_owner(table.info.server_id, "unseat", [table.id, person_id])

    async def change_options(self, table_id: int, step: Step) -> Table:
        """Change a lobby's options. If it turns slow or live, all must have room for that."""
        seen = await self._tables.get(table_id)
        after = step(seen.at(self._tables.now())).info
        if after.live == seen.info.live:
            return await self._tables.change(table_id, step)

        def changed(table: Table) -> Table:
            if len(table.info.people()) > len(after.people()):
                raise Refusal(OUT_OF_DATE)
            return step(table)

        async with AsyncExitStack() as stack:
            for person_id in sorted(each.id for each in after.people()):
                await stack.enter_async_context(self._locks[person_id])
                if len(await self._like(person_id, after)) >= (1 if after.live else SLOW_TABLES):
                    raise Refusal(NO_ROOM_FOR_CLOCK)
            self._check_channel(after, self._others(table_id, 0))
            return await self._tables.change(table_id, changed)

    async def _like(self, person_id: int, info: TableInfo) -> list[Table]:
        """Return a person's other tables that count against the same limit as this one."""
        others = (each for each in await self._tables.all_of(person_id) if each.id != info.id)
        return [
            each for each in others if (each.info.live if info.live else each.info.options.slow)
        ]

    async def _in_the_way(self, person_id: int, info: TableInfo, leaving: int) -> Table | None:
        await self.check_welcome(info.server_id, person_id)
        others = await self._like(person_id, info)
        if not info.live:
            if info.options.slow and len(others) >= SLOW_TABLES:
                raise Refusal(TOO_MANY_SLOW, most=SLOW_TABLES)
            return None
        for other in others:
            if other.id != leaving and other.has(person_id):
                raise Refusal(SEATED_ELSEWHERE, table=other.info)
        return others[0] if others else None

    @asynccontextmanager
    async def _explained(self, person_id: int, info: TableInfo) -> AsyncIterator[None]:
        """Turn the database's refusal of a seat, just taken elsewhere, into the usual one."""
        try:
            yield
        except Conflict:
            await self._in_the_way(person_id, info, leaving=0)
            raise

    async def _unseat_here(self, table_id: int, person_id: int) -> None:
        with suppress(Refusal):  # they have left, or it has closed
            await self._tables.change(table_id, partial(seats.leave, person_id=person_id))

    def _others(self, table_id: int, leaving: int) -> list[TableInfo]:
        return [
            other.info
            for other in (self._tables.running | self._opening).values()
            if other.id != table_id and (other.id != leaving or len(other.info.people()) > 1)
        ]

    def _check_room(self, info: TableInfo, leaving: int) -> None:
        others = self._others(info.id, leaving)
        if not (info.options.slow or info.contest) and self._is_full(others):
            raise Refusal(BUSY)
        self._check_channel(info, others)

    def _is_full(self, tables: list[TableInfo]) -> bool:
        busy = sum(
            not each.options.slow for each in tables
        )  # a game by the day costs nearly nothing
        return busy >= self._most_tables or (busy >= FEW_TABLES and self._lag.seconds > MOST_LAG)

    def _check_channel(self, info: TableInfo, others: list[TableInfo]) -> None:
        here = [other for other in others if other.live and other.channel_id == info.channel_id]
        if info.live and len(here) >= TABLES_A_CHANNEL:
            raise Refusal(CHANNEL_FULL)
