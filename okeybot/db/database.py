"""Reads on a few connections, and writes on one that commits them in groups."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Executable, Row, Table, asc, desc, select

from okeybot.db.backends import Backend, PostgreSQL, SQLite
from okeybot.db.columns import Rows, metadata
from okeybot.db.errors import (
    Damaged,
    Full,
    Lost,
    Permanent,
    StoreError,
    Unreadable,
    failure,
    is_outage,
)
from okeybot.db.migrate import migrate, revisions
from okeybot.db.pools import Pool, Writer
from okeybot.db.scrubbing import Scrubber
from okeybot.metrics import DATABASE_TIME

log = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")
Inserts = Mapping[Table, Rows]

FULL_FOR = 60  # seconds that a save refused for want of room fails `ping`, unless a later one works
STANDBY_EVERY, WATCH_EVERY = 0.25, 1  # seconds
GIVE_UP_AFTER = 30  # seconds without the database, by when a standby may well have the shards
_READS, _WRITES = DATABASE_TIME.labels("read"), DATABASE_TIME.labels("write")


@dataclass(repr=False, slots=True)
class _Write:
    work: Callable[[Connection], Any] | None
    lines: Inserts
    done: asyncio.Future[Any]


class Database:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._reader: Pool | None = None
        self._writer: Writer | None = None
        self._scrubber: Scrubber | None = None
        self._waiting: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._damage: StoreError | None = None
        self._full: tuple[StoreError, float] | None = None

    async def open(self, *, standby: bool = False) -> None:
        if self._writer:
            return
        try:
            self._writer = self.backend.writer()
            await (self._stand_by if standby else self.backend.claim)(self._writer)
            await migrate(self.backend)
            if isinstance(self.backend, PostgreSQL):
                await self.backend.sign(self._writer, revisions()[-1])
            elif isinstance(self.backend, SQLite):
                self._scrubber = Scrubber(self.backend.path, self._turn)
                await self._scrubber.start()
            self._reader = self.backend.reader()
        except Exception as error:
            await self.close()
            refusal = failure(f"The database at {self.backend.location} cannot be opened", error)
            raise refusal from refusal.__cause__

    async def _stand_by(self, writer: Writer) -> None:
        said = None
        while True:
            try:
                return await self.backend.claim(writer, standby=True)
            except Exception as error:
                fault = failure("The database cannot be reached", error)
                if isinstance(fault, Permanent):
                    raise
                if said != (said := str(fault).removesuffix(": stop it.")):
                    log.info("Standing by. %s", said)
            await asyncio.sleep(STANDBY_EVERY)

    async def watch(self) -> None:
        """Take the locks again as soon as a connection is lost. It ends only by raising Lost."""
        if not isinstance(self.backend, PostgreSQL):
            await asyncio.Event().wait()  # a file's lock lasts as long as the process
        held = monotonic()
        while True:
            try:
                await self._enqueue(None, {})
                held = monotonic()
            except Lost:
                raise
            except Exception as error:
                if monotonic() > held + GIVE_UP_AFTER and not self.backend.shards.alone:
                    raise Lost(str(failure("The database is out of reach", error))) from None
            await asyncio.sleep(WATCH_EVERY)

    async def close(self) -> None:
        while self._writing and not self._writing.done():
            await asyncio.wait([self._writing])
        reader, writer, scrubber = self._reader, self._writer, self._scrubber
        self._reader = self._writer = self._scrubber = self._damage = self._full = None
        if reader:
            await reader.close()
        if writer:
            await writer.close()
        if scrubber:
            await scrubber.stop()
        self.backend.release()

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` on one moment of the database, in another thread."""
        try:
            reader = _opened(self._reader)
            with _READS.time():
                return await reader.run(lambda connection: work(connection, *args, **kwargs))
        except Unreadable:
            raise
        except Exception as error:
            refusal = self._refusal("The database cannot be read", error)
            raise refusal from refusal.__cause__

    async def rows(self, query: Executable) -> list[Row[*tuple[Any, ...]]]:
        return await self.read(lambda connection: list(connection.execute(query)))

    async def write(
        self, work: Callable[[Connection], Any] | None, lines: Inserts | None = None
    ) -> Any:
        """Commit `work` and some log lines together, and give what `work` returned.

        `work` may be rolled back and run again, and in another thread, so it must change nothing
        but the database.
        """
        if self._scrubber:
            self._scrubber.note_save()
        with _WRITES.time():
            return await self._enqueue(work, lines or {})

    async def _enqueue(self, work: Callable[[Connection], Any] | None, lines: Inserts) -> Any:
        writer = _opened(self._writer)
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, lines, done))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._drain(writer), name="okeybot store")
        return await done

    async def ping(self) -> None:
        """Raise what would refuse a move, as far as a few reads and one small write can tell."""
        await self.read(self.backend.check_quickly)
        await self.rows(_ends())
        # Damage deep in a file, or a server's full disk, shows only when it is met.
        if self._damage:
            raise copy(self._damage)
        if self._full and monotonic() < self._full[1]:
            raise copy(self._full[0])
        if not (self._scrubber and self._scrubber.rebuilding):  # a probe is no save to wait for
            await self._enqueue(self.backend.touch, {})

    def _refusal(self, what: str, error: Exception) -> StoreError:
        refusal = failure(what, error)
        if isinstance(refusal, Damaged):
            self._damage = refusal
        elif isinstance(refusal, Full) and not isinstance(error, OSError | Full):
            self._full = refusal, monotonic() + FULL_FOR
        return refusal

    async def settle(self) -> None:
        """Wait out a commit whose connection was lost, which the server may yet carry out."""
        if self._writer and self._writer.in_doubt:
            await self.write(None)

    async def scrub(self, *, rows_changed: bool = True) -> None:
        """Begin to clear the bot's own files of someone who was erased. PostgreSQL has none."""
        if self._scrubber:
            await self._scrubber.after_erasure(rows_changed=rows_changed)

    async def _drain(self, writer: Writer) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            try:
                async with self._turn:
                    await self._commit(writer, group)
            except asyncio.CancelledError:
                for write in (*group, *self._waiting):
                    write.done.cancel()
                self._waiting = []
                raise

    async def _commit(self, writer: Writer, group: list[_Write]) -> None:
        try:
            answers = await writer.run(partial(_run_group, group))
        except Exception as error:
            if len(group) == 1 or is_outage(error):
                for write in group:
                    if not write.done.done():
                        write.done.set_exception(
                            self._refusal("The database cannot be written", error)
                        )
                return
        else:
            self._full = None
            for write, answer in zip(group, answers, strict=True):
                if not write.done.done():
                    write.done.set_result(answer)
            return
        # Somebody's write is bad: halve the group until it stands alone.
        await self._commit(writer, group[: len(group) // 2])
        await self._commit(writer, group[len(group) // 2 :])


def _run_group(group: list[_Write], connection: Connection) -> list[Any]:
    answers = [write.work and write.work(connection) for write in group]
    for table in {table for write in group for table in write.lines}:
        if rows := [row for write in group for row in write.lines.get(table, ())]:
            connection.execute(table.insert(), rows)
    return answers


def _opened(part: T | None) -> T:
    if part is None:
        raise StoreError("The database is not open.")
    return part


def _ends() -> Executable:
    """Select every table's first and last key, which reads the pages that all its rows share."""
    return select(
        *(
            select(table.primary_key.columns[0])
            .order_by(*map(way, table.primary_key))
            .limit(1)
            .label(None)
            for table in metadata.sorted_tables
            for way in (asc, desc)
        )
    )
