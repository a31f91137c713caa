"""The store as a whole, and what may be done to a database while a bot is using it."""

import os
import sqlite3
from pathlib import Path

from sqlalchemy import Connection, func, select

from okeybot.core.store.schema import tables
from okeybot.db.backends import Backend, SQLite, backend_for
from okeybot.db.errors import Damaged, StoreError, failure
from okeybot.db.migrate import revision_of, revisions
from okeybot.features.scores.schema import matches
from okeybot.tables.info import Stage


async def inspect_database(url: str) -> str:
    """Check a database deeply and describe it, without claiming, creating or changing it."""
    backend = backend_for(url)
    try:
        if isinstance(backend, SQLite):
            backend.check_writable()
            backend.check_log()
            backend.check_room()
            if not backend.path.exists():
                return f"{backend.location} will be created at the first start"
        reader = backend.reader()
        try:
            return await reader.run(lambda connection: _describe(connection, backend))
        finally:
            await reader.close()
    except Exception as error:
        raise failure(f"The database at {backend.location} cannot be used", error) from None


def _describe(connection: Connection, backend: Backend) -> str:
    revision = revision_of(connection, backend)
    backend.check_deeply(connection)
    if revision != revisions()[-1]:
        change = "upgraded" if revision else "set up"
        return f"{backend.location} will be {change} at the next start"
    count = select(func.count())
    unclosed = tables.c.stage.in_((Stage.LOBBY, Stage.PLAYING, Stage.PAUSED))
    return (
        f"{backend.location} (open tables: {connection.scalar(count.where(unclosed))},"
        f" matches on record: {connection.scalar(count.select_from(matches))})"
    )


def back_up(url: str, target: Path, *, replace: bool = False) -> None:
    """Copy one moment of a SQLite database to `target`."""
    backend = backend_for(url)
    if not isinstance(backend, SQLite):
        raise StoreError("Only SQLite can be copied this way: use pg_dump for PostgreSQL.")
    unreadable = f"The database at {backend.location} cannot be read"
    try:
        if not backend.path.is_file():
            raise StoreError(f"There is no database at {backend.location}.")
        backend.check_log()
        if backend.is_empty():
            raise StoreError(f"The database at {backend.location} is empty: check its URL.")
    except (OSError, sqlite3.Error) as error:
        raise failure(unreadable, error) from None
    try:
        file = Path(os.path.realpath(target))  # a link stays a link
        if file.is_dir():
            raise StoreError(f"{target} is a folder: name a file in it.")
        if str(file) in (f"{backend.path.resolve()}{end}" for end in backend.FILES):
            raise StoreError(f"{target} is the database itself: name another file.")
        if os.path.lexists(file) and not file.is_file():
            raise StoreError(f"{target} is not an ordinary file: name another.")
        if file.exists() and not replace:
            raise StoreError(f"{target} exists: name another file, or add --force to replace it.")
        if not file.parent.is_dir():
            raise StoreError(f"There is no folder {file.parent}: create it first.")
        backend.copy_to(file)
    except OSError as error:
        raise StoreError(f"{target} cannot be written: {error.strerror}.") from None
    except sqlite3.Error as error:
        damaged = isinstance(failure(unreadable, error), Damaged)
        raise failure(unreadable if damaged else f"{target} cannot be written", error) from None
