"""`okeybot copy` from SQLite to PostgreSQL and back, as the matches on record grow tenfold.

    .ci/postgres python -m benchmarks.copying [--matches 10000] [--folder DIR]

The databases are those of benchmarks.records, whose --folder can be shared. Memory is the peak
resident size of the command's own process. Exits with 1 if a copy answers any of that benchmark's
questions differently, or if the larger copy takes over 1.5 times the memory.
"""

import argparse
import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from benchmarks.records import fill, questions
from okeybot.store import Store, back_up
from okeybot.store.backends import backend_for
from okeybot.store.migrate import migrate
from tests.store.databases import POSTGRES, on_server

TARGET = 1.5


def copy(source: str, target: str) -> tuple[float, float, float]:
    """Seconds on the clock and of CPU, and megabytes."""
    start, memory, cpu = perf_counter(), 0, 0.0
    process = psutil.Popen([sys.executable, "-m", "okeybot", "copy", source, target])
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            memory, cpu = max(memory, process.memory_info().rss), sum(process.cpu_times()[:2])
        sleep(0.05)
    if process.returncode:
        sys.exit("The copy failed.")
    return perf_counter() - start, cpu, memory / 1e6


async def answers(url: str) -> list[object]:
    store = Store(url)
    await store.open()
    given = [await ask() for ask in (await questions(store)).values()]
    await store.close()
    return given


def measure(folder: Path, scratch: Path, matches: int) -> bool:
    small, large = (f"sqlite:///{folder / name}" for name in ("small.db", "large.db"))
    if not (folder / "large.db").exists():
        asyncio.run(migrate(backend_for(small)))
        fill(small, range(matches))
        back_up(small, folder / "large.db")
        fill(large, range(matches, 10 * matches))
    memory, same = [], True
    for name, source in (("small", small), ("large", large)):
        on_server(f"CREATE DATABASE {name}")
        server = f"{POSTGRES.rpartition('/')[0]}/{name}"
        back = f"sqlite:///{scratch / f'{name}-back.db'}"
        runs = {"there": copy(source, server), "back": copy(server, back)}
        for way, (seconds, cpu, megabytes) in runs.items():
            print(
                f"{name}, {way}: {seconds:.0f} s, {cpu:.0f} s of CPU, {megabytes:.0f} MB",
                flush=True,
            )
        memory.append(max(megabytes for *_, megabytes in runs.values()))
        expected, *copies = (asyncio.run(answers(url)) for url in (source, server, back))
        same &= copies == [expected, expected]
        on_server(f"DROP DATABASE {name}")
    print(f"Same answers: {same}. Memory, large over small: {memory[1] / memory[0]:.2f}")
    return same and memory[1] <= TARGET * memory[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=10_000, help="in the smaller database")
    parser.add_argument("--folder", type=Path, help="keep the databases here, for the next run")
    arguments = parser.parse_args()
    if not POSTGRES:
        parser.error("run it through .ci/postgres")
    with TemporaryDirectory() as scratch:
        return int(not measure(arguments.folder or Path(scratch), Path(scratch), arguments.matches))


if __name__ == "__main__":
    sys.exit(main())
