"""Connections that read in threads, so that turning many rows into values holds up no table."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.ext.asyncio import AsyncEngine

T = TypeVar("T")
READERS = 3


class Reader(ABC):
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(READERS, "okeybot reader")

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._read, work)

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        await asyncio.to_thread(self._disconnect)

    @abstractmethod
    def _read(self, work: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    def _disconnect(self) -> None: ...


class FileReader(Reader):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine = engine

    def _read(self, work: Callable[[Connection], T]) -> T:
        with self._engine.connect() as connection:
            return work(connection)

    def _disconnect(self) -> None:
        self._engine.dispose()


class ServerReader(Reader):
    """An asyncpg connection needs an event loop, so each has its own, which a thread borrows."""

    def __init__(self, engines: list[AsyncEngine]) -> None:
        super().__init__()
        self._idle: LifoQueue[tuple[asyncio.AbstractEventLoop, AsyncEngine]] = LifoQueue()
        for engine in engines:
            self._idle.put((asyncio.new_event_loop(), engine))

    def _read(self, work: Callable[[Connection], T]) -> T:
        async def whole() -> T:
            async with engine.connect() as connection:
                return await connection.run_sync(work)

        loop, engine = self._idle.get()
        try:
            return loop.run_until_complete(whole())
        finally:
            self._idle.put((loop, engine))

    def _disconnect(self) -> None:
        while not self._idle.empty():
            loop, engine = self._idle.get()
            loop.run_until_complete(engine.dispose())
            loop.close()
