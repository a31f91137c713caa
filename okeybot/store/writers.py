"""The one connection that commits, for a server and for a file."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.ext.asyncio import AsyncEngine

from okeybot.store.schema import Rows, append

T = TypeVar("T")


class Writer(ABC):
    """Takes one call at a time."""

    in_doubt = False  # a commit lost its connection, and may yet be carried out

    @abstractmethod
    async def transact(self, work: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    async def close(self) -> None: ...

    async def append(self, lines: Rows) -> None:
        """Commit nothing but log lines."""
        await self.transact(lambda connection: append(connection, lines))


class ServerWriter(Writer):
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine

    async def transact(self, work: Callable[[Connection], T]) -> T:
        async with self.engine.begin() as connection:
            answer = await connection.run_sync(work)
            self.in_doubt = True
        self.in_doubt = False
        return answer

    async def close(self) -> None:
        await self.engine.dispose()


class FileWriter(Writer):
    """Runs a whole transaction in its own thread.

    Through aiosqlite each statement would wait three times for a busy event loop, and every
    table's moves would wait behind it.
    """

    MOST_LINES = 333  # in one statement: an older SQLite takes 999 values

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._thread = ThreadPoolExecutor(1, "okeybot writer")

    async def transact(self, work: Callable[[Connection], T]) -> T:
        def whole() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        return await self._in_thread(whole)

    async def append(self, lines: Rows) -> None:
        if 0 < len(lines) <= self.MOST_LINES:
            await self._in_thread(self._insert, lines)
        else:
            await super().append(lines)

    def _insert(self, lines: Rows) -> None:
        """Most commits are of moves alone, and a lone statement is its own transaction."""
        with closing(self.engine.raw_connection()) as connection:
            connection.cursor().execute(
                "INSERT INTO entries (table_id, number, line) VALUES "
                + ", ".join(["(?, ?, ?)"] * len(lines)),
                [line[column] for line in lines for column in ("table_id", "number", "line")],
            )

    async def close(self) -> None:
        await self._in_thread(self.engine.dispose)
        self._thread.shutdown()

    def _in_thread(self, call: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, call, *args)
