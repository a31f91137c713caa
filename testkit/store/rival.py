"""Another process that wants the same database. It imports little, so that it starts quickly."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

from okeybot.db.backends import backend_for
from okeybot.db.database import Database
from okeybot.db.errors import StoreError


class Rival:
    def __init__(self, process):
        self._process = process

    async def open(self):
        """Gives "open", or why it was refused. It never closes what it has opened."""
        self._process.stdin.write(b"\n")
        return (await self._process.stdout.readline()).decode().strip()

    async def end(self, *, killed=True):
        """Gives its exit code."""
        if self._process.returncode is None:
            self._process.kill() if killed else self._process.stdin.close()
        return await self._process.wait()


@asynccontextmanager
async def rival_for(url):
    command = sys.executable, "-m", "testkit.store.rival", url
    root = Path(__file__).parents[2]
    rival = Rival(await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, cwd=root))
    try:
        yield rival
    finally:
        await rival.end()


async def _try_to_open(database):
    try:
        await database.open()
        print("open", flush=True)
    except StoreError as error:
        print(error, flush=True)


if __name__ == "__main__":
    while sys.stdin.readline():
        never_closed = Database(backend_for(sys.argv[1]))
        asyncio.run(_try_to_open(never_closed))
