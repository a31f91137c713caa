"""The store as a whole, and what may be done to a database while a bot is using it."""

import os
import sqlite3
from pathlib import Path

from sqlalchemy import Connection, exists, func, or_, select

from okeybot.store.backends import Backend, SQLite, backend_for
from okeybot.store.callers import Callers
from okeybot.store.daily import Dailies
from okeybot.store.database import Database
from okeybot.store.errors import Damaged, StoreError, failure
from okeybot.store.migrate import revision_of, revisions
from okeybot.store.moderation import Rulings
from okeybot.store.preferences import People, Servers
from okeybot.store.records import Records
from okeybot.store.schema.personal import declared
from okeybot.store.schema.play import tables
from okeybot.store.schema.results import matches
from okeybot.store.share import EVERYTHING, Share
from okeybot.store.tables import Tables
from okeybot.store.tournaments import Tournaments
from okeybot.tables.info import Stage


class Store:
    def __init__(self, url: str, share: Share = EVERYTHING) -> None:
        self._database = Database(backend_for(url, share))
        self.location = self._database.backend.location
        self.tables = Tables(self._database)
        self.people = People(self._database)
        self.servers = Servers(self._database)
        self.callers = Callers(self._database)
        self.dailies = Dailies(self._database)
        self.tournaments = Tournaments(self._database)
        self.records = Records(self._database, self.people)
        self.rulings = Rulings(self._database)

    async def open(self, *, standby: bool = False) -> None:
        """Claim this process's share, or as a standby wait to, and create or upgrade the schema."""
        await self._database.open(standby=standby)

    async def watch(self) -> None:
        """Keep this process's locks. It ends only by raising Lost."""
        await self._database.watch()

    async def close(self) -> None:
        """Finish the saves that are waiting, and let the database go."""
        await self._database.close()

    async def ping(self) -> None:
        """Raise a StoreError if a quick check finds what would refuse a move."""
        await self._database.ping()

    async def has_rows(self, person_id: int) -> bool:
        """Say whether any row names a person."""
        return await self._database.read(_has_rows, person_id)

    async def forget(self, person_id: int, *, had_rows: bool = False) -> None:
        """Erase a person. Nothing is written if no row names them, or did just before."""
        if had_rows or await self.has_rows(person_id):
            await self.records.forget(person_id)
        else:
            await self._database.scrub(rows_changed=False)


def _has_rows(connection: Connection, person_id: int) -> bool:
    anywhere = or_(*(exists().where(each.column == person_id) for each in declared()))
    return bool(connection.scalar(select(anywhere)))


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
