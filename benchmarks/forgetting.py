"""How long one person's large request holds the event loop, and how much memory it takes.

    python -m benchmarks.forgetting [--matches 5000] [--database URL] [--json]

One person has that many rated matches of ten hands. Their data is exported, put in its message,
and erased. The gap is the longest between two ticks of a 1 ms timer: by the clock, which other
programs lengthen, and by the CPU time of all our threads. Linux only. `--database` must be empty.
"""

import argparse
import asyncio
import gc
import json
from collections.abc import Awaitable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from tqdm import tqdm

from okeybot.features.privacy.screens import data_screen
from okeybot.rules import Ending
from okeybot.tables import HandResult, MatchResult, Options, Participant, Stage, TableInfo
from okeybot.text import translator
from testkit.store.stores import Store

PERSON = SERVER = 10**18
HANDS, SCORES = 10, (5, 3, 2, 1)
START = datetime(2026, 3, 1, tzinfo=UTC)


async def fill(store: Store, matches: int) -> None:
    for number in tqdm(range(matches), unit=" matches", disable=None):
        ids, at = (PERSON, PERSON + 1 + number % 50), START + timedelta(hours=number)
        people = tuple(Participant(each, "Player", seat) for seat, each in enumerate(ids))
        options = Options(hints=False)
        info = TableInfo(number + 1, SERVER, 1, "en", options, Stage.CLOSED, at, people)
        hands = [
            HandResult(info, n + 1, Ending(0), SCORES, SCORES, people, True, at)
            for n in range(HANDS)
        ]
        match = MatchResult(info, SCORES, (0,), people, True, at)
        await store.tables.save(info.id, info=info, results=[*hands, match])


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


async def watch(work: Awaitable[object]) -> dict[str, float]:
    task, start, memory = asyncio.ensure_future(work), perf_counter(), [megabytes()]
    gap = cpu = 0.0
    while not task.done():
        clock, used = perf_counter(), process_time()
        memory.append(megabytes())
        await asyncio.sleep(0.001)
        gap, cpu = max(gap, perf_counter() - clock), max(cpu, process_time() - used)
    await task
    took, more = perf_counter() - start, max(memory) - memory[0]
    return {"seconds": took, "gap_ms": 1000 * gap, "cpu_ms": 1000 * cpu, "more_mb": more}


async def export(store: Store) -> None:
    kept = await store.export(PERSON)
    screen = await asyncio.to_thread(data_screen, kept, False, translator("en"))
    screen.to_send()


async def measure(url: str, matches: int) -> dict[str, dict[str, float]]:
    store = Store(url)
    await store.open()
    gc.freeze()  # as the bot does once it has started
    await fill(store, matches)
    figures = {
        "export": await watch(export(store)),
        "erase": await watch(store.forget(PERSON)),
    }
    await store.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--database", help="its URL; by default, a new SQLite file")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        url = arguments.database or f"sqlite:///{folder}/okeybot.db"
        figures = asyncio.run(measure(url, arguments.matches))
    if arguments.json:
        return print(json.dumps(figures))
    print(f"{'':8}{'seconds':>9}{'gap ms':>9}{'CPU ms':>9}{'more MB':>9}")
    for name, row in figures.items():
        print(f"{name:8}" + "".join(f"{figure:9.1f}" for figure in row.values()))


if __name__ == "__main__":
    main()
