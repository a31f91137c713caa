"""The one connection that commits, for a server and for a file."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.ext.asyncio import AsyncEngine

T = TypeVar("T")


class Writer(ABC):
    """Takes one call at a time."""

    in_doubt = False  # a commit lost its connection, and may yet be carried out

    @abstractmethod
    async def transact(self, work: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    async def close(self) -> None: ...


class ServerWriter(Writer):
    """`check` comes first in each transaction, and raises if this process may not write."""

    def __init__(self, engine: AsyncEngine, check: Callable[[Connection], None]) -> None:
        self.engine, self._check = engine, check

    async def transact(self, work: Callable[[Connection], T]) -> T:
        async with self.engine.begin() as connection:
            await connection.run_sync(self._check)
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

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._thread = ThreadPoolExecutor(1, "okeybot writer")

    async def transact(self, work: Callable[[Connection], T]) -> T:
        def whole() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        return await self._in_thread(whole)

    async def close(self) -> None:
        await self._in_thread(self.engine.dispose)
        self._thread.shutdown()

    def _in_thread(self, call: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, call)
