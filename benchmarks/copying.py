"""`okeybot copy` from SQLite to PostgreSQL and back, as the matches on record grow tenfold.

    .ci/postgres python -m benchmarks.copying [--matches 10000] [--folder DIR]

The smaller database is that of benchmarks.records. The larger holds it ten times over, each time
with other ids. Memory is the peak resident size of the command's own process. Exits with 1 if a
copy answers any of that benchmark's questions differently, or if the larger copy takes over 1.5
times the memory.
"""

import argparse
import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil
from sqlalchemy import BigInteger, create_engine

from benchmarks.records import fill, questions
from okeybot.db.backends import backend_for
from okeybot.db.columns import metadata
from okeybot.db.migrate import migrate
from okeybot.hosting.database import back_up
from testkit.store.databases import POSTGRES, on_server
from testkit.store.stores import Store

TARGET = 1.5


def multiply(url: str) -> None:
    """Every id moves by the same step, but for 0, which stands for everywhere."""
    step = 2**53
    with create_engine(url).begin() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -300000")
        for table in metadata.sorted_tables:
            ids = {column.name for column in table.c if isinstance(column.type, BigInteger)}
            if not ids:
                continue
            connection.exec_driver_sql(f"CREATE TEMP TABLE once AS SELECT * FROM {table.name}")
            names = ", ".join(f'"{column.name}"' for column in table.c)
            for times in range(1, 10):
                moved = ", ".join(
                    f'"{each.name}"'
                    + f' + ("{each.name}" > 0) * {times * step}' * (each.name in ids)
                    for each in table.c
                )
                connection.exec_driver_sql(
                    f"INSERT INTO {table.name} ({names}) SELECT {moved} FROM once"
                )
            connection.exec_driver_sql("DROP TABLE once")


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
    small, large = (f"sqlite:///{folder / name}" for name in ("small.db", "tenfold.db"))
    if not (folder / "small.db").exists():
        asyncio.run(migrate(backend_for(small)))
        fill(small, range(matches))
    if not (folder / "tenfold.db").exists():
        back_up(small, folder / "tenfold.db")
        multiply(large)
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
