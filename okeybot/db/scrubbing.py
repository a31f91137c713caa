"""Clearing erased people out of a SQLite database's files.

`secure_delete` zeroes a deleted row, but three places still hold it: the write-ahead log, the
copies made before upgrades, and the stray bytes that rows leave as they move between pages. Only a
rebuild (VACUUM) clears the last, and no save can be made during one.
"""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from time import monotonic, time

import aiosqlite

from okeybot.db.errors import failure

log = logging.getLogger(__name__)

# In seconds.
LOOK_EVERY = 10
REBUILD_EVERY = 600  # at most, however many people erase their data
QUIET = 30  # without a save, before a large file is rebuilt
OVERDUE = 24 * 3600  # after an erasure, when a rebuild no longer gives way to saves
KEEP_COPIES = 14 * 24 * 3600
READER_WAIT = 0.05  # for a read to finish, while saves wait

SMALL = 16_000_000  # bytes that are rebuilt in a moment
_FAILED = "The database's files may still hold erased data"


class Scrubber:
    """Clears erased people out of the database's files, in the background.

    Whoever holds `turn` is the only one to write.
    """

    def __init__(self, path: Path, turn: asyncio.Lock) -> None:
        self._path, self._turn = path, turn
        self.rebuilding = False
        # The minute of the first erasure since the last rebuild, or 0. It is kept as the file's
        # user_version, to outlive a crash.
        self._erased_at = 0
        self._log_is_stale = False
        self._last_save, self._next_rebuild = monotonic(), 0.0
        self._stopped = False
        self._timer: asyncio.TimerHandle | None = None  # from planning a look until its end
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Take up whatever the last run left undone."""
        async with self._connect() as connection:
            ((self._erased_at,),) = await connection.execute_fetchall("PRAGMA user_version")
        async with _warning_on_failure():
            await self._empty_log()
        self._plan_look(LOOK_EVERY)

    async def stop(self) -> None:
        """Finish the work at once, now that no game is waiting."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        if self._task:
            await asyncio.wait([self._task])
        if self._erased_at:
            async with _warning_on_failure():
                await self._rebuild(give_way=False)

    def note_save(self) -> None:
        self._last_save = monotonic()

    async def after_erasure(self, *, rows_changed: bool) -> None:
        """Delete the copies, and if rows were erased, empty the log and plan a rebuild."""
        async with _warning_on_failure():
            if rows_changed:
                async with self._connect() as connection, self._turn:
                    self._erased_at = self._erased_at or int(time() // 60)
                    await connection.execute(f"PRAGMA user_version = {self._erased_at}")
                await self._empty_log()
        async with _warning_on_failure():
            for copy in self._copies():
                await _delete(copy, "someone has erased their data")
        self._plan_look(LOOK_EVERY)

    def _plan_look(self, seconds: float) -> None:
        def begin() -> None:
            self._task = asyncio.create_task(self._look_and_plan(), name="okeybot scrubber")

        has_work = self._erased_at or self._log_is_stale or self._copies()
        if has_work and not (self._timer or self._stopped):
            self._timer = asyncio.get_running_loop().call_later(seconds, begin)

    async def _look_and_plan(self) -> None:
        pause = REBUILD_EVERY  # if this look fails
        async with _warning_on_failure():
            await self._look()
            pause = LOOK_EVERY
        self._timer = None
        self._plan_look(pause)

    async def _look(self) -> None:
        if self._erased_at and monotonic() >= self._next_rebuild:
            overdue = time() >= 60 * self._erased_at + OVERDUE
            give_way = not overdue and self._path.stat().st_size > SMALL
            if not give_way or monotonic() >= self._last_save + QUIET:
                await self._rebuild(give_way=give_way)
        if self._log_is_stale:
            await self._empty_log()
        for copy in self._copies():
            if time() >= copy.stat().st_mtime + KEEP_COPIES:
                await _delete(copy, "it is two weeks old")

    async def _rebuild(self, *, give_way: bool) -> None:
        """Rewrite the whole file. With `give_way`, the first save to come calls that off."""
        last_save = self._last_save
        async with self._connect() as connection, self._turn:
            # The checkpoint comes afterwards, when saves need not wait for it.
            await connection.execute_fetchall("PRAGMA wal_autocheckpoint = 0")
            if give_way:
                await connection.set_progress_handler(lambda: self._last_save > last_save, 10_000)
            self.rebuilding = True
            try:
                await connection.execute("VACUUM")
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                    return
                raise
            finally:
                self.rebuilding = False
            await connection.execute("PRAGMA user_version = 0")
            self._erased_at, self._next_rebuild = 0, monotonic() + REBUILD_EVERY
        await self._empty_log()
        log.info("Rebuilt the database's file, to clear it of erased data")

    async def _empty_log(self) -> None:
        """Truncate the write-ahead log. If a reader still needs it, the next look tries again."""
        self._log_is_stale = True
        async with self._connect() as connection:
            await connection.execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")  # beside saves
            await connection.execute_fetchall(f"PRAGMA busy_timeout = {READER_WAIT * 1000:.0f}")
            async with self._turn:
                ((busy, *_),) = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                self._log_is_stale = bool(busy)

    def _copies(self) -> list[Path]:
        """List the copies made before upgrades, with their drafts and SQLite's files for them."""
        ends = r"(\.[0-9a-f]{8}(\.okeybot)?\.part)?(-journal|-wal|-shm)?"
        ours = re.compile(rf"{re.escape(self._path.name)}-before-\d{{4}}{ends}")
        return [file for file in self._path.parent.glob("*-before-*") if ours.fullmatch(file.name)]

    def _connect(self) -> aiosqlite.Connection:
        return aiosqlite.connect(f"{self._path.as_uri()}?mode=rw", timeout=1, uri=True)


async def _delete(copy: Path, reason: str) -> None:
    await asyncio.to_thread(copy.unlink, missing_ok=True)
    log.info("Deleted %s, which was kept from before an upgrade: %s", copy, reason)


@asynccontextmanager
async def _warning_on_failure() -> AsyncIterator[None]:
    """Log a failure and go on, since the rows themselves are gone all the same."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        log.warning("%s", failure(_FAILED, error))
