"""How leaderboards, statistics and history slow down when the matches on record grow tenfold.

    python -m benchmarks.records [--matches 10000] [--folder DIR] [--json]

Half of the matches are in one server, whose crowd grows with them (a person for every ten), and
one person there plays in half of those. All fall in one month, so its board is as long as any.
The smaller database is scored match by match. The larger holds ten copies of it, each with other
tables and people, but the same regular.
Times are the CPU of all threads, which other programs disturb less than they do the clock.
Exits with 1 if anything takes more than twice as long.
"""

import argparse
import asyncio
import json
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from sqlalchemy import Column, ColumnElement, case, create_engine, select, union_all, update
from tqdm import tqdm

from okeybot.core.store.tables import write_info
from okeybot.db.columns import metadata
from okeybot.features.scores.model.records import Period, Ranking
from okeybot.features.scores.schema import totals
from okeybot.features.scores.store.scoring import record_result
from okeybot.hosting.database import back_up
from okeybot.rules import Ending
from okeybot.tables.info import Participant, Stage, TableInfo
from okeybot.tables.options import Options
from okeybot.tables.results import HandResult, MatchResult
from testkit.store.stores import Store

MOST_RATIO = 2
ROUNDS = 101
FIRST_ID = 10**18
BIG_SERVER = REGULAR = FIRST_ID
NEWCOMER = FIRST_ID + 1  # loses one match, so the whole board is counted to find their place
SHIFT = 10**7  # between the ids of one copy and the next
OF_MATCHES = ("tables", "hands", "hand_seats", "matches", "match_seats", "ratings", "duels")
SUMS = ("names", "standings", "totals", "levels", "rivals")
START = datetime(2026, 3, 1, tzinfo=UTC)


def results_of(number: int) -> tuple[HandResult, MatchResult]:
    random = Random(number)
    server = BIG_SERVER if number % 2 == 0 else FIRST_ID + random.randrange(1, 200)
    crowd = range(FIRST_ID + 2, FIRST_ID + 12 + number // 10)
    people = random.sample(crowd, random.choice((1, 2, 2, 3, 4)))
    scores = tuple(random.sample(range(6), 4))
    if number == 0:
        people, scores = [REGULAR, NEWCOMER], (5, 0, 1, 2)
    elif number % 4 == 0:
        people[0] = REGULAR
    sitters = tuple(
        Participant(person, f"Player {person}", seat) for seat, person in enumerate(people)
    )
    at = START + timedelta(seconds=20 * number)
    options = Options.of(hints=len(people) == 1)
    info = TableInfo(random.getrandbits(52), server, 1, "en", options, Stage.CLOSED, at, sitters)
    best, with_people = scores.index(max(scores)), len(people) > 1
    return (
        HandResult(info, 1, Ending(best), scores, scores, sitters, with_people, at),
        MatchResult(info, scores, (best,), sitters, with_people, at),
    )


def fill(url: str, numbers: range) -> None:
    """Scored by the store's own code, but in one transaction and on one thread, to save time."""
    engine = create_engine(url)
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -300000")
        for number in tqdm(numbers, unit=" matches", disable=None):
            hand, match = results_of(number)
            write_info(connection, replace(match.info, participants=()))
            record_result(connection, hand)
            record_result(connection, match)
    engine.dispose()


def multiply(url: str) -> None:
    """Scoring ten times as many would take twenty minutes."""
    engine = create_engine(url)
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -300000")
        for table in metadata.sorted_tables:
            if table.name not in (*OF_MATCHES, *SUMS):
                continue
            copies = []
            for shift in range(SHIFT, 10 * SHIFT, SHIFT):
                rows = select(*(_shifted(column, shift) for column in table.c))
                copies.append(
                    rows.where(table.c.person_id != REGULAR) if table.name in SUMS else rows
                )
            connection.execute(table.insert().from_select(list(table.c), union_all(*copies)))
        theirs = update(totals).filter_by(person_id=REGULAR)
        connection.execute(theirs.values(listed=10 * totals.c.listed))
    engine.dispose()


def _shifted(column: Column, shift: int) -> ColumnElement:
    if column.name in ("person_id", "rival_id"):
        return case((column == REGULAR, column), else_=column + shift)
    is_key = column.name in ("id", "table_id", "serial") or str(column) == "ratings.number"
    return column + shift if is_key else column


async def questions(store: Store) -> dict[str, partial]:
    records = store.records
    board = partial(records.leaderboard, BIG_SERVER, "classic", person_id=NEWCOMER, now=START)
    history = partial(records.history, REGULAR, BIG_SERVER)
    boards, histories = (await board()).pages, (await history()).pages
    return {
        "leaderboard": board,
        "leaderboard, this month": partial(board, period=Period.MONTH),
        "leaderboard, by rating": partial(board, by=Ranking.RATING),
        "leaderboard, middle page": partial(board, page=boards // 2),
        "leaderboard, last page": partial(board, page=boards - 1),
        "stats": partial(records.stats, REGULAR, BIG_SERVER),
        "stats, everywhere": partial(records.stats, REGULAR, None),
        "history": history,
        "history, everywhere": partial(records.history, REGULAR, None),
        "history, middle page": partial(history, page=histories // 2),
        "history, last page": partial(history, page=histories - 1),
        "score sheet": partial(records.score_sheet, results_of(0)[1].info.id),
        "last hand": partial(records.last_hands, REGULAR, 1),
    }


async def measure(folder: Path, matches: int) -> dict[str, dict[str, float]]:
    small, large = (f"sqlite:///{folder / name}" for name in ("small.db", "large.db"))
    stores = [Store(small), Store(large)]
    await stores[0].open()
    last, beyond = (results_of(number)[1].info.id for number in (matches - 1, matches))
    if not await stores[0].records.match(results_of(0)[1].info.id):
        fill(small, range(matches))
    if not await stores[0].records.match(last) or await stores[0].records.match(beyond):
        sys.exit(f"{stores[0].location} does not hold {matches:,} matches: empty its folder.")
    if not (folder / "large.db").exists():
        back_up(small, folder / "large.db")
        multiply(large)
    await stores[1].open()
    figures = await compare(stores)
    for store in stores:
        await store.close()
    return figures


async def compare(stores: list[Store]) -> dict[str, dict[str, float]]:
    asked = [await questions(store) for store in stores]
    figures = {}
    for name in asked[0]:
        times: tuple[list[float], ...] = ([], [])
        for _ in range(ROUNDS):  # in turns, so that a busy machine slows both alike
            for size, taken in zip(asked, times, strict=True):
                start = process_time()
                await size[name]()
                taken.append(1000 * (process_time() - start))
        few, many = map(median, times)
        figures[name] = {"small_ms": few, "large_ms": many, "ratio": many / few}
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=10_000, help="in the smaller database")
    parser.add_argument("--folder", type=Path, help="keep the databases here, for the next run")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        figures = asyncio.run(measure(arguments.folder or Path(folder), arguments.matches))
    if arguments.json:
        print(json.dumps(figures))
    else:
        print(
            f"{'median CPU ms':26}{arguments.matches:>9,}{10 * arguments.matches:>9,}{'ratio':>9}"
        )
        for name, row in figures.items():
            print(f"{name:26}" + "".join(f"{figure:9.2f}" for figure in row.values()))
    return int(any(row["ratio"] > MOST_RATIO for row in figures.values()))


if __name__ == "__main__":
    sys.exit(main())
