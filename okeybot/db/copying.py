"""Copying a whole database into another, of either kind.

Tables are read from the databases themselves, not from `schema`, so that every revision is copied
as it stands, with any rows that the bot cannot read.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Generator, Iterator, Sequence
from contextlib import (
    AsyncExitStack,
    ExitStack,
    asynccontextmanager,
    closing,
    contextmanager,
    suppress,
)
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Any

from sqlalchemy import JSON, Connection, MetaData, Row, Table, func, select

from okeybot.db.backends import Backend, SQLite, backend_for
from okeybot.db.columns import metadata
from okeybot.db.errors import StoreError, failure
from okeybot.db.migrate import revision_of, upgrade
from okeybot.db.process_schema import PASSING

BATCH = 1000  # rows in memory at a time
_VERSIONS = "alembic_version"
_LEFT_OUT = (_VERSIONS, *PASSING)

Progress = Callable[[int, int], object]  # steps done, and in all
Batch = Sequence[Row[*tuple[Any, ...]]]


async def copy_database(source_url: str, target_url: str, progress: Progress) -> dict[str, int]:
    """Copy every row or none, and return the number of rows in each table."""
    source, target = backend_for(source_url), backend_for(target_url)
    wanted = True

    def step(done: int, total: int) -> None:
        if not wanted:
            raise asyncio.CancelledError
        progress(done, total)

    def copy() -> dict[str, int]:
        with _transaction(source) as reading, _transaction(target) as writing:
            return _copy(writing, reading, source, target, step)

    with _blaming(f"{source.location} cannot be copied to {target.location}"):
        if isinstance(source, SQLite) and not source.path.is_file():
            raise StoreError(f"There is no database at {source.location}.")
        if source.location == target.location:
            raise StoreError(f"{source.location} is named twice: give two databases.")
        async with _claimed(source), _claimed(target):
            copying = asyncio.get_running_loop().run_in_executor(None, copy)
            try:
                await asyncio.wait([copying])  # a shield would log the stop as an error
                return copying.result()
            finally:
                wanted = False  # the thread stops after its batch, and rolls back
                await asyncio.gather(copying, return_exceptions=True)


@asynccontextmanager
async def _claimed(backend: Backend) -> AsyncIterator[None]:
    """Keep bots out of a database. A file that was made for this is deleted on failure."""
    async with AsyncExitStack() as stack:
        with _blaming(f"The database at {backend.location} cannot be opened"):
            is_new = isinstance(backend, SQLite) and not backend.path.exists()
            writer = backend.writer()
            stack.callback(backend.release)
            stack.push_async_callback(writer.close)
            await backend.claim(writer)
            if is_new:
                stack.push(lambda failed, *_: _remove(backend.location) if failed else None)
        yield


@contextmanager
def _transaction(backend: Backend) -> Iterator[Connection]:
    with ExitStack() as stack:
        with _blaming(f"The database at {backend.location} cannot be opened"):
            connection = stack.enter_context(backend.migrator().begin())
        yield connection


def _remove(database: str) -> None:
    for end in SQLite.FILES:
        with suppress(OSError):
            Path(database + end).unlink()


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        refusal = failure(what, error)
        raise refusal from refusal.__cause__


def _copy(
    writing: Connection, reading: Connection, source: Backend, target: Backend, progress: Progress
) -> dict[str, int]:
    revision = revision_of(reading, source)
    if not revision:
        raise StoreError(f"The database at {source.location} holds nothing of okeybot's.")
    _clear(writing, target)
    upgrade(writing, revision)
    copies = _tables(writing)
    originals = _tables(reading)
    counts = {}
    for name in copies:
        with _blaming(f"The table {name} at {source.location} cannot be read"):
            counts[name] = reading.scalar(select(func.count()).select_from(originals[name])) or 0
    done = 0

    def batches(
        connection: Connection, table: Table, where: Backend
    ) -> Generator[Batch, None, None]:
        nonlocal done
        query = select(*(table.c[column.name] for column in copies[table.name].c))
        with (
            _blaming(f"The table {table.name} at {where.location} cannot be read"),
            connection.execute(query.execution_options(yield_per=BATCH)) as rows,
        ):
            for batch in rows.partitions():
                yield batch
                done += len(batch)
                progress(done, 2 * sum(counts.values()))

    for name, table in copies.items():
        sent, arrived = _Contents(), _Contents()
        with closing(batches(reading, originals[name], source)) as found:
            for batch in found:
                sent.add(batch)
                with _blaming(f"The table {name} at {target.location} cannot be written"):
                    rows = [dict(zip(table.c.keys(), row, strict=True)) for row in batch]
                    writing.execute(table.insert(), rows)
        for batch in batches(writing, table, target):
            arrived.add(batch)
        if arrived != sent or arrived.rows != counts[name]:
            raise StoreError(f"The table {name} did not arrive as it was sent.")
    return counts


def _clear(connection: Connection, backend: Backend) -> None:
    """Drop the tables that a bot set up and never used, and refuse a database with any more."""
    found = MetaData()
    found.reflect(connection)
    ours = metadata.tables if revision_of(connection, backend) else {}
    for name, table in found.tables.items():
        rows = select(1).select_from(table).limit(1)
        if (name != _VERSIONS and name not in ours) or (
            name not in _LEFT_OUT and connection.scalar(rows)
        ):
            raise StoreError(f"The database at {backend.location} is not empty: name a new one.")
    found.drop_all(connection)


def _tables(connection: Connection) -> dict[str, Table]:
    """Read a database's tables, each after those that it refers to."""
    found = MetaData()
    found.reflect(connection)
    for table in found.tables.values():
        for column in table.c:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=bool(column.nullable))
    return {table.name: table for table in found.sorted_tables if table.name not in _LEFT_OUT}


@dataclass
class _Contents:
    """A checksum of rows that ignores their order, since the databases sort text differently."""

    rows: int = 0
    digest: int = 0

    def add(self, batch: Batch) -> None:
        self.rows += len(batch)
        for row in batch:
            self.digest += int.from_bytes(
                blake2b(repr(tuple(row)).encode(), digest_size=16).digest()
            )
