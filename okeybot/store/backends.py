"""All that differs between SQLite and PostgreSQL."""

import logging
import os
import secrets
import sqlite3
from abc import ABC, abstractmethod
from contextlib import closing, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, NullPool, StaticPool, create_engine, event, inspect
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from okeybot.settings import parse_database_url
from okeybot.store.claim import Claim
from okeybot.store.errors import DAMAGED, Damaged, InUse, StoreError
from okeybot.store.readers import READERS, FileReader, Reader, ServerReader
from okeybot.store.schema import metadata
from okeybot.store.share import EVERYTHING, Share
from okeybot.store.writers import FileWriter, ServerWriter, Writer

# A save may wait for the group ahead of it and then for its own: twice this is under two seconds.
LOCK_WAIT = 0.9

logging.getLogger("aiosqlite").setLevel(logging.INFO)  # at DEBUG it logs each statement's values


class Backend(ABC):
    """Creating a backend or an engine does no I/O."""

    location: str
    share = EVERYTHING

    @abstractmethod
    def writer(self) -> Writer:
        """One connection, whose transactions take turns with any other writer's."""

    @abstractmethod
    def reader(self) -> Reader:
        """Connections that cannot write, and see one moment for a whole transaction."""

    @abstractmethod
    def migrator(self) -> AsyncEngine:
        """A connection with no time limit, whose changes to the schema can be rolled back."""

    @abstractmethod
    async def claim(self, writer: Writer, *, standby: bool = False) -> None:
        """Keep other processes out of this one's share, by a lock that dies with it."""

    @abstractmethod
    def release(self) -> None: ...

    @abstractmethod
    def examine(self, connection: Connection, *, thorough: bool) -> None:
        """Through a reader, which changes nothing: raise whatever would refuse a move."""

    @abstractmethod
    def touch(self, connection: Connection) -> None:
        """Through the writer: write, and leave everything as it was."""

    @abstractmethod
    def scrub(self) -> None:
        """Clear the files of deleted rows, as far as that is quick. This blocks."""

    @abstractmethod
    def tidy(self) -> None:
        """Finish what `scrub` left, now that no game is waiting. This blocks."""


def backend_for(text: str, share: Share = EVERYTHING) -> Backend:
    try:
        url = parse_database_url(text)
    except ValueError as error:
        raise StoreError(f"The database's URL is wrong: {error}.") from None
    if url.get_backend_name() == "sqlite":
        return SQLite(Path(url.database or "").absolute())
    return PostgreSQL(url, share)


def _engine(url: URL, on_connect: list[str], on_begin: str | None, **more: Any) -> AsyncEngine:
    engine = create_async_engine(url, hide_parameters=True, **more)
    _prepare(engine.sync_engine, on_connect, on_begin)
    return engine


def _prepare(engine: Engine, on_connect: list[str], on_begin: str | None) -> None:
    @event.listens_for(engine, "connect")
    def connected(connection: Any, _record: object) -> None:
        with closing(connection.cursor()) as cursor:
            for statement in on_connect:
                cursor.execute(statement)
        connection.commit()

    if on_begin:
        event.listen(engine, "begin", lambda begun: begun.exec_driver_sql(on_begin))


class _FileConnection(sqlite3.Connection):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.text_factory = _text


def _text(data: bytes) -> str:
    """The driver's own error would look like an outage, and would quote the bytes."""
    with suppress(UnicodeDecodeError):
        return data.decode()
    raise Damaged("The database holds bytes that are not text.")


class SQLite(Backend):
    FILES = ("", "-wal", "-shm", "-lock")  # what follows the database's name
    QUICK_TO_VACUUM = 16_000_000  # bytes
    QUICK_TO_CHECK = 1_000_000
    ROOM = 256_000  # that a disk must have, to count as not full
    DURABLE = ("PRAGMA journal_mode=WAL", "PRAGMA synchronous=FULL", "PRAGMA secure_delete=ON")
    SMALL_CACHE = "PRAGMA cache_size=-128"  # KiB; the system keeps the file's pages anyway

    def __init__(self, path: Path) -> None:
        self.path = path
        self.location = str(path)
        self._url = URL.create("sqlite+aiosqlite", database=self.location)
        self._lock: BaseFileLock | None = None

    def writer(self) -> FileWriter:
        pragmas = [*self.DURABLE, "PRAGMA foreign_keys=ON"]
        return FileWriter(self._engine(pragmas, "BEGIN IMMEDIATE", poolclass=StaticPool))

    def reader(self) -> FileReader:
        return FileReader(self._engine(["PRAGMA query_only=ON"], "BEGIN", pool_size=READERS))

    def _engine(self, pragmas: list[str], begin: str, **pool: Any) -> Engine:
        driver = {"timeout": LOCK_WAIT, "isolation_level": None, "factory": _FileConnection}
        url = self._url.set(drivername="sqlite")
        engine = create_engine(url, hide_parameters=True, connect_args=driver, **pool)
        _prepare(engine, [*pragmas, self.SMALL_CACHE], begin)
        return engine

    def migrator(self) -> AsyncEngine:
        # Foreign keys stay off: SQLite alters a table by dropping it, which would cascade.
        driver = {"isolation_level": None, "factory": _FileConnection}
        return _engine(
            self._url, [*self.DURABLE], "BEGIN IMMEDIATE", connect_args=driver, poolclass=NullPool
        )

    @property
    def _folder(self) -> Path:
        """The file's own, or the nearest to it that exists."""
        return next(parent for parent in self.path.resolve().parents if parent.exists())

    def check_writable(self) -> None:
        """SQLite itself would open a read-only file, and fail only at the first move."""
        folder = self._folder
        if not folder.is_dir():
            raise StoreError(f"{folder} is not a folder: choose another place for the database.")
        if self.path.is_dir():
            raise StoreError(f"{self.path} is a folder: name a file in it for the database.")
        for place in (folder, *(Path(f"{self.path}{end}") for end in self.FILES)):
            if place.exists() and not os.access(place, os.R_OK | os.W_OK):
                raise StoreError(f"{place} cannot be written: change its owner or permissions.")

    def check_room(self) -> None:
        """Only a write knows of quotas. The file has no name, and is gone once it is closed."""
        with TemporaryFile(dir=self._folder) as file:
            file.write(os.urandom(self.ROOM))

    def examine(self, connection: Connection, *, thorough: bool) -> None:
        self.check_room()
        whole = thorough or self.path.stat().st_size <= self.QUICK_TO_CHECK
        if whole and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise Damaged(f"The database at {self.location} cannot be used: {DAMAGED}.")
        if thorough:
            with self._connect(patience=3 * LOCK_WAIT) as other:  # a busy bot leaves few gaps
                other.execute("BEGIN IMMEDIATE")

    def touch(self, connection: Connection) -> None:
        owed = connection.exec_driver_sql("PRAGMA user_version").scalar()
        connection.exec_driver_sql(f"PRAGMA user_version = {owed}")

    async def claim(self, writer: Writer, *, standby: bool = False) -> None:
        self.check_writable()
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A singleton counts its holders, so stores in one process share it.
        lock = FileLock(f"{self.path.resolve()}-lock", thread_local=False, is_singleton=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InUse(
                f"Another okeybot is using the database at {self.location}: stop it."
            ) from None
        self._lock = lock
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it will hold live walls

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def scrub(self) -> None:
        """secure_delete misses the copies that rows left behind as they moved between pages.

        Only VACUUM gets those, and it holds up every game, so a large file waits for the stop.
        """
        with self._connect() as connection:
            connection.execute("PRAGMA user_version = 1")  # a VACUUM is owed, even after a crash
            if self.path.stat().st_size <= self.QUICK_TO_VACUUM:
                self._vacuum(connection)
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def tidy(self) -> None:
        with self._connect() as connection:
            if connection.execute("PRAGMA user_version").fetchone() == (1,):
                self._vacuum(connection)

    @staticmethod
    def _vacuum(connection: sqlite3.Connection) -> None:
        connection.execute("VACUUM")
        connection.execute("PRAGMA user_version = 0")

    def _connect(self, patience: float = LOCK_WAIT) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(f"{self.path.as_uri()}?mode=rw", timeout=patience, uri=True))

    def is_empty(self) -> bool:
        with self._connect() as connection:
            return not connection.execute("SELECT 1 FROM sqlite_master").fetchone()

    def copy_to(self, target: Path) -> None:
        """Write one moment of the database to `target`, which is replaced only when whole."""
        draft = target.with_name(f"{target.name}.{secrets.token_hex(4)}.part")
        draft.touch(mode=0o600)
        try:
            with self._connect() as connection:
                connection.execute("VACUUM INTO ?", [str(draft.absolute())])
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


class PostgreSQL(Backend):
    SESSION = (
        f"SET lock_timeout = {LOCK_WAIT * 1000:.0f}",
        # The server must soon notice a bot that vanished, or its locks would outlive it.
        "SET idle_in_transaction_session_timeout = '20s'",
        "SET tcp_keepalives_idle = 3",
        "SET tcp_keepalives_interval = 1",
        "SET tcp_keepalives_count = 3",
        "SET tcp_user_timeout = '6s'",
    )

    def __init__(self, url: URL, share: Share) -> None:
        url = url.set(drivername="postgresql")
        self._dsn = url.render_as_string(hide_password=False)
        self.location = str(
            URL.create(url.drivername, None, None, url.host, url.port, url.database)
        )
        self.share = share

    def writer(self) -> ServerWriter:
        self._claim = Claim(self.share, self.location)
        # A new connection must wait out this process's old one. A shard's lock sees to that.
        turn = f"SELECT pg_advisory_xact_lock({self._claim.process})" if self.share.alone else None
        engine = self._engine([*self.SESSION], turn, 10, pool_size=1, max_overflow=0)
        return ServerWriter(engine, self._claim.check)

    async def listener(self) -> Any:
        """The driver's own connection, since SQLAlchemy has no LISTEN."""
        return await import_module("asyncpg").connect(self._dsn, timeout=5, command_timeout=5)

    def reader(self) -> ServerReader:
        statements = [*self.SESSION, "SET default_transaction_read_only = on"]
        options = {"pool_size": 1, "isolation_level": "REPEATABLE READ"}
        return ServerReader([self._engine(statements, None, 10, **options) for _ in range(READERS)])

    def migrator(self) -> AsyncEngine:
        return self._engine([], None, None, poolclass=NullPool)

    def _engine(
        self, on_connect: list[str], on_begin: str | None, seconds: float | None, **more: Any
    ) -> AsyncEngine:
        if not find_spec("asyncpg"):
            raise StoreError(
                "PostgreSQL needs okeybot[postgres]: in the checkout, pip install '.[postgres]'."
            )
        # asyncpg reads the URL itself, so sslmode and the like work as they do in psql.
        driver = {"dsn": self._dsn, "timeout": 5, "command_timeout": seconds}
        url = URL.create("postgresql+asyncpg")
        return _engine(url, on_connect, on_begin, connect_args=driver, pool_pre_ping=True, **more)

    async def claim(self, writer: Writer, *, standby: bool = False) -> None:
        self._claim.standby = standby
        await writer.transact(lambda _connection: None)  # the first transaction takes the locks

    async def sign(self, writer: Writer, revision: str) -> None:
        """From now on, a process that had this share before can store nothing."""
        await writer.transact(lambda connection: self._claim.sign(connection, revision))

    def release(self) -> None:
        """The lock went with the writer's connection."""

    def examine(self, connection: Connection, *, thorough: bool) -> None:
        # Hosts that rent out PostgreSQL make it read-only when its disk is full.
        if connection.exec_driver_sql(
            "SELECT pg_is_in_recovery() OR reset_val = 'on' FROM pg_settings"
            " WHERE name = 'default_transaction_read_only'"
        ).scalar():
            raise StoreError(f"The database at {self.location} is read-only.")
        if names := ", ".join(set(inspect(connection).get_table_names()) & set(metadata.tables)):
            connection.exec_driver_sql(f"LOCK {names} IN ROW EXCLUSIVE MODE")  # as a write does

    def touch(self, connection: Connection) -> None:
        connection.exec_driver_sql("SELECT txid_current()")  # so that the commit is logged

    def scrub(self) -> None:
        """Autovacuum reclaims deleted rows in its own time."""

    def tidy(self) -> None:
        """Nothing is left over."""
