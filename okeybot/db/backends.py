"""All that differs between SQLite and PostgreSQL."""

import os
import shutil
import sqlite3
from abc import ABC, abstractmethod
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, NullPool, StaticPool, create_engine, event, inspect

from okeybot.db.claim import Claim
from okeybot.db.columns import metadata
from okeybot.db.drafts import draft_of
from okeybot.db.errors import (
    DAMAGED_FILE,
    DISK_FULL,
    Damaged,
    Full,
    InUse,
    Misconfigured,
    StoreError,
)
from okeybot.db.pools import READERS, Pool, Writer
from okeybot.db.shards import EVERYTHING, ShardSet
from okeybot.settings import parse_database_url

# A save may wait for the group ahead of it and then for its own: twice this is under two seconds.
LOCK_WAIT = 0.9


class Backend(ABC):
    """One database, of either kind. Creating a backend, a pool or an engine does no I/O."""

    location: str
    shards = EVERYTHING

    @abstractmethod
    def writer(self) -> Writer:
        """Make the one connection that commits."""

    @abstractmethod
    def reader(self) -> Pool:
        """Make connections that cannot write, and see one moment for a whole transaction."""

    @abstractmethod
    def migrator(self) -> Engine:
        """Make an engine with no time limit, whose changes to the schema can be rolled back."""

    @abstractmethod
    async def claim(self, writer: Writer, *, standby: bool = False) -> None:
        """Keep other processes out of this one's shards, by a lock that dies with it."""

    @abstractmethod
    def release(self) -> None:
        """Let other processes in, once the writer is closed."""

    @abstractmethod
    def check_quickly(self, connection: Connection) -> None:
        """Raise a fault that would refuse a move and costs next to nothing to find."""

    def check_deeply(self, connection: Connection) -> None:
        """Raise any fault that would refuse a move, however long it takes to find."""
        self.check_quickly(connection)

    @abstractmethod
    def touch(self, connection: Connection) -> None:
        """Make the smallest write that leaves everything as it was."""


def backend_for(text: str, shards: ShardSet = EVERYTHING) -> Backend:
    try:
        url = parse_database_url(text)
    except ValueError as error:
        raise Misconfigured(f"The database's URL is wrong: {error}.") from None
    if url.get_backend_name() == "sqlite":
        return SQLite(Path(url.database or "").absolute())
    return PostgreSQL(url, text.partition("?")[2], shards)


def _engine(url: URL, on_connect: list[str], on_begin: str | None, **options: Any) -> Engine:
    engine = create_engine(url, hide_parameters=True, **options)

    @event.listens_for(engine, "connect")
    def connected(connection: Any, _record: object) -> None:
        with closing(connection.cursor()) as cursor:
            for statement in on_connect:
                cursor.execute(statement)
        connection.commit()

    if on_begin:
        event.listen(engine, "begin", lambda begun: begun.exec_driver_sql(on_begin))
    return engine


class _FileConnection(sqlite3.Connection):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.text_factory = _text


def _text(data: bytes) -> str:
    """Decode stored text. The driver's own error would look like an outage, and quote it."""
    with suppress(UnicodeDecodeError):
        return data.decode()
    raise Damaged("The database holds bytes that are not text.")


class SQLite(Backend):
    FILES = ("", "-wal", "-shm", "-lock")  # what follows the database's name
    ROOM = 256_000  # bytes that a disk must have, to count as not full
    DURABLE = ("PRAGMA journal_mode=WAL", "PRAGMA synchronous=FULL", "PRAGMA secure_delete=ON")
    SMALL_CACHE = "PRAGMA cache_size=-128"  # KiB; the system keeps the file's pages anyway

    def __init__(self, path: Path) -> None:
        self.path = path
        self.location = str(path)
        self._held: BaseFileLock | None = None

    def writer(self) -> Writer:
        pragmas = [*self.DURABLE, self.SMALL_CACHE, "PRAGMA foreign_keys=ON"]
        return Writer(self._engine(pragmas, "BEGIN IMMEDIATE", poolclass=StaticPool))

    def reader(self) -> Pool:
        pragmas = ["PRAGMA query_only=ON", self.SMALL_CACHE]
        return Pool(self._engine(pragmas, "BEGIN", pool_size=READERS), READERS)

    def migrator(self) -> Engine:
        # Foreign keys stay off: SQLite alters a table by dropping it, which would cascade.
        return self._engine([*self.DURABLE], "BEGIN IMMEDIATE", 5, poolclass=NullPool)

    def _engine(self, pragmas: list[str], begin: str, wait: float = 0, **pool: Any) -> Engine:
        driver = {
            "timeout": wait or LOCK_WAIT,
            "isolation_level": None,
            "factory": _FileConnection,
            "check_same_thread": False,
        }
        url = URL.create("sqlite", database=self.location)
        return _engine(url, pragmas, begin, connect_args=driver, **pool)

    @property
    def _lock(self) -> BaseFileLock:
        """The lock on the `-lock` file. It counts its holders, so one process's stores share it."""
        return FileLock(f"{self.path.resolve()}-lock", thread_local=False, is_singleton=True)

    @property
    def _folder(self) -> Path:
        """The file's folder, or the nearest one above it that exists."""
        return next(parent for parent in self.path.resolve().parents if parent.exists())

    def check_writable(self) -> None:
        """Refuse a place that cannot be written. SQLite would fail only at the first move."""
        folder = self._folder
        if not folder.is_dir():
            raise Misconfigured(f"{folder} is not a folder: choose another place for the database.")
        if self.path.is_dir():
            raise Misconfigured(f"{self.path} is a folder: name a file in it for the database.")
        for place in (folder, *(Path(f"{self.path}{end}") for end in self.FILES)):
            if place.exists() and not os.access(place, os.R_OK | os.W_OK):
                raise Misconfigured(
                    f"{place} cannot be written: change its owner or permissions, or choose"
                    " another place for the database."
                )

    def check_log(self) -> None:
        """Refuse a restored backup that lies beside another database's write-ahead log.

        SQLite would write that log into the backup, and ruin it. A backup's header says that it
        has no log, until the bot first opens it.
        """
        log = Path(f"{self.path.resolve()}-wal")
        if not (self.path.is_file() and log.is_file() and log.stat().st_size):
            return
        if self._lock.is_locked:  # closing the file here would drop this process's locks on it
            return
        with self.path.open("rb") as file:
            has_no_log = file.read(20)[18:] == b"\1\1"
        if has_no_log:
            raise Misconfigured(
                f"{log} is left from the database that was there before {self.path.name}:"
                " move it away, with the -shm file."
            )

    def check_room(self) -> None:
        """Write a nameless file, to find a full disk or a quota."""
        with TemporaryFile(dir=self._folder) as file:
            file.write(os.urandom(self.ROOM))

    def check_quickly(self, connection: Connection) -> None:
        if shutil.disk_usage(self._folder).free < self.ROOM:
            raise Full(f"The database at {self.location} cannot be used: {DISK_FULL}.")

    def check_deeply(self, connection: Connection) -> None:
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise Damaged(f"The database at {self.location} cannot be used: {DAMAGED_FILE}.")
        with self._connect(patience=3 * LOCK_WAIT) as other:  # a busy bot leaves few gaps
            other.execute("BEGIN IMMEDIATE")

    def touch(self, connection: Connection) -> None:
        version = connection.exec_driver_sql("PRAGMA user_version").scalar()
        connection.exec_driver_sql(f"PRAGMA user_version = {version}")

    async def claim(self, writer: Writer, *, standby: bool = False) -> None:
        self.check_writable()
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.check_log()
        lock = self._lock
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InUse(
                f"Another okeybot is using the database at {self.location}: stop it."
            ) from None
        self._held = lock
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it will hold live walls

    def release(self) -> None:
        if self._held:
            self._held.release()
            self._held = None

    def _connect(self, patience: float = LOCK_WAIT) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(f"{self.path.as_uri()}?mode=rw", timeout=patience, uri=True))

    def is_empty(self) -> bool:
        with self._connect() as connection:
            return not connection.execute("SELECT 1 FROM sqlite_master").fetchone()

    def copy_to(self, target: Path) -> None:
        """Write one moment of the database to `target`, which is replaced only when whole."""
        with draft_of(target) as draft, self._connect() as connection:
            connection.execute("VACUUM INTO ?", [str(draft)])


class PostgreSQL(Backend):
    TIMEOUT = 10.0  # seconds that the server may take over a statement
    # libpq's parameters, unless the URL gives them: a server that vanished must soon be noticed.
    DEFAULTS = (
        ("connect_timeout", 5),
        ("keepalives_idle", 3),
        ("keepalives_interval", 1),
        ("keepalives_count", 3),
        ("tcp_user_timeout", 6000),
    )
    SESSION = (
        f"SET lock_timeout = {LOCK_WAIT * 1000:.0f}",
        f"SET statement_timeout = {TIMEOUT * 1000:.0f}",
        # The server must soon notice a bot that vanished, or its locks would outlive it.
        "SET idle_in_transaction_session_timeout = '20s'",
        "SET tcp_keepalives_idle = 3",
        "SET tcp_keepalives_interval = 1",
        "SET tcp_keepalives_count = 3",
        "SET tcp_user_timeout = '6s'",
    )

    def __init__(self, url: URL, query: str, shards: ShardSet) -> None:
        """`query` is the URL's as it was typed, since libpq and SQLAlchemy read a + differently."""
        url = url.set(drivername="postgresql", query={})
        self._uri = f"{url.render_as_string(hide_password=False)}?{query}".replace(" ", "%20")
        self.location = str(
            URL.create(url.drivername, None, None, url.host, url.port, url.database)
        )
        self.shards = shards

    def writer(self) -> Writer:
        self._claim = Claim(self.shards, self.location)
        # A new connection must wait out this process's old one. A shard's lock sees to that.
        turn = f"SELECT pg_advisory_xact_lock({self._claim.process})" if self.shards.alone else None
        engine = self._engine([*self.SESSION], turn, pool_size=1, max_overflow=0)
        return Writer(engine, self._claim.check, self.TIMEOUT)

    def reader(self) -> Pool:
        statements = [*self.SESSION, "SET default_transaction_read_only = on"]
        engine = self._engine(statements, pool_size=READERS, isolation_level="REPEATABLE READ")
        return Pool(engine, READERS, self.TIMEOUT)

    def migrator(self) -> Engine:
        return self._engine([], poolclass=NullPool)

    def notifier(self) -> Pool:
        """Make the connection that sends to other processes, apart from the queue of saves."""
        engine = self._engine([*self.SESSION], pool_size=1, isolation_level="AUTOCOMMIT")
        return Pool(engine, timeout=self.TIMEOUT)

    def listener(self) -> Any:
        """Open a connection of psycopg's own, since SQLAlchemy has no LISTEN. This blocks."""
        return _psycopg().connect(**self._parameters(), autocommit=True)

    def _engine(self, on_connect: list[str], on_begin: str | None = None, **pool: Any) -> Engine:
        url, driver = URL.create("postgresql+psycopg"), self._parameters()
        return _engine(url, on_connect, on_begin, connect_args=driver, pool_pre_ping=True, **pool)

    def _parameters(self) -> dict[str, Any]:
        """Have libpq read the URL, so that it means what it means to psql."""
        psycopg = _psycopg()
        try:
            given = psycopg.conninfo.conninfo_to_dict(self._uri)
        except psycopg.Error as error:
            reason = str(error).strip()
            if not reason.startswith("invalid URI query parameter"):  # it may quote a password
                reason = "psql could not read what follows its ?"
            raise Misconfigured(f"The database's URL is wrong: {reason}.") from None
        return {**dict(self.DEFAULTS), **given, "client_encoding": "UTF8"}

    async def claim(self, writer: Writer, *, standby: bool = False) -> None:
        self._claim.standby = standby
        await writer.run(lambda _connection: None)  # the first transaction takes the locks

    async def sign(self, writer: Writer, revision: str) -> None:
        """Record this process as the share's holder, so that the last one can store nothing."""
        await writer.run(lambda connection: self._claim.sign(connection, revision))

    def release(self) -> None:
        """Do nothing: the locks went with the writer's connection."""

    def check_quickly(self, connection: Connection) -> None:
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


def _psycopg() -> Any:
    try:
        return import_module("psycopg")
    except ImportError:
        raise Misconfigured(
            "PostgreSQL needs okeybot[postgres]: in the checkout, pip install '.[postgres]'."
        ) from None
