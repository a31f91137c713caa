"""Threads that run SQL, so that no transaction waits for the event loop or holds it up."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakSet

from sqlalchemy import Connection, Engine, event

T = TypeVar("T")
READERS = 3


class Watchdog:
    """Cuts an engine's sockets when its server has been silent for `seconds`.

    psycopg has no time limit of its own, and would wait for ever for a server that is frozen.
    """

    def __init__(self, engine: Engine, seconds: float) -> None:
        self._seconds, self._last_heard = seconds, monotonic()
        self._connections: WeakSet[Any] = WeakSet()
        event.listen(engine, "connect", lambda raw, _: self._connections.add(raw), insert=True)
        event.listen(engine, "after_cursor_execute", self._heard)

    def watch(self, job: asyncio.Future[Any]) -> None:
        def check() -> None:
            if monotonic() - self._last_heard >= self._seconds:
                self._cut()
            self.watch(job)

        if not job.done():
            timer = job.get_loop().call_later(self._seconds, check)
            job.add_done_callback(lambda _job: timer.cancel())

    def _heard(self, *_statement: object) -> None:
        self._last_heard = monotonic()

    def _cut(self) -> None:
        for connection in list(self._connections):
            # Another thread may have closed it just now.
            with suppress(Exception), socket.socket(fileno=socket.dup(connection.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)


class Pool:
    """Runs each piece of work as one transaction, in one of its threads."""

    def __init__(self, engine: Engine, threads: int = 1, timeout: float | None = None) -> None:
        self.engine = engine
        self._threads = ThreadPoolExecutor(threads, "okeybot database")
        self._watchdog = Watchdog(engine, timeout) if timeout else None

    async def run(self, work: Callable[[Connection], T]) -> T:
        loop = asyncio.get_running_loop()
        return await self._watched(loop.run_in_executor(self._threads, self._transact, work))

    async def close(self) -> None:
        """Wait for the work that is under way, and disconnect."""
        await self._watched(asyncio.get_running_loop().run_in_executor(None, self._shut_down))

    def _transact(self, work: Callable[[Connection], T]) -> T:
        with self.engine.begin() as connection:
            return work(connection)

    def _shut_down(self) -> None:
        self._threads.shutdown()
        self.engine.dispose()

    def _watched(self, job: asyncio.Future[T]) -> asyncio.Future[T]:
        if self._watchdog:
            self._watchdog.watch(job)
        return job


class Writer(Pool):
    """The one thread that commits to a database."""

    in_doubt = False  # a commit lost its connection, and may yet be carried out

    def __init__(
        self,
        engine: Engine,
        check: Callable[[Connection], None] = lambda _connection: None,
        timeout: float | None = None,
    ) -> None:
        """`check` comes first in each transaction, and raises if this process may not write."""
        super().__init__(engine, timeout=timeout)
        self._check = check

    def _transact(self, work: Callable[[Connection], T]) -> T:
        with self.engine.begin() as connection:
            self._check(connection)
            answer = work(connection)
            self.in_doubt = True
        self.in_doubt = False
        return answer
