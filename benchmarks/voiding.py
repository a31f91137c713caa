"""How long voiding a match and closing a season hold up other tables' moves.

    python -m benchmarks.voiding [--matches 5000]

One person has that many rated matches, an hour apart, against fifty others. The first is voided,
and then the season is closed. Meanwhile another table saves a move every 10 ms, and each save's
wait is timed by the clock.
"""

import argparse
import asyncio
from collections.abc import Awaitable
from datetime import UTC, datetime, timedelta
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import Connection

from okeybot.core.store.tables import write_info
from okeybot.features.scores.store.scoring import record_result
from okeybot.features.scores.store.voiding import void_match
from okeybot.tables import MatchResult, Options, Participant, Stage, TableInfo
from testkit.store.stores import Store

PERSON = SERVER = 10**18
START = datetime(2026, 3, 1, tzinfo=UTC)
_lines = count()


def fill(connection: Connection, matches: int) -> None:
    for number in range(matches):
        ids, at = (PERSON, PERSON + 1 + number % 50), START + timedelta(hours=number)
        people = tuple(Participant(each, "Player", seat) for seat, each in enumerate(ids))
        options = Options(hints=False)
        info = TableInfo(number + 1, SERVER, 1, "en", options, Stage.CLOSED, at, people)
        write_info(connection, info)
        record_result(connection, MatchResult(info, (5, 3, 2, 1), (0,), people, True, at))


async def void_the_first(store: Store) -> None:
    await store.database.write(lambda connection: void_match(connection, SERVER, 1))
    await store.app.records.voided(1)
    while await store.records.servers_to_rate_again():
        await asyncio.sleep(0.2)


async def watch(store: Store, name: str, work: Awaitable[object]) -> None:
    task, start, waits = asyncio.ensure_future(work), perf_counter(), []
    while not task.done():
        asked = perf_counter()
        await store.tables.save(2, lines=[(next(_lines), "person 0 draw")])
        waits.append(1000 * (perf_counter() - asked))
        await asyncio.sleep(0.01)
    await task
    print(f"{name:14}{perf_counter() - start:9.1f}{median(waits):11.0f}{max(waits):12.0f}")


async def measure(url: str, matches: int) -> None:
    store = Store(url)
    await store.open()
    await store.database.write(lambda connection: fill(connection, matches))
    print(f"{'':14}{'seconds':>9}{'median ms':>11}{'longest ms':>12}")
    await watch(store, "nothing", asyncio.sleep(3))
    await watch(store, "void", void_the_first(store))
    end = START + timedelta(hours=matches)
    await watch(store, "close season", store.records.close_season(SERVER, 1, end))
    await store.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=5000)
    with TemporaryDirectory() as folder:
        asyncio.run(measure(f"sqlite:///{folder}/okeybot.db", parser.parse_args().matches))
