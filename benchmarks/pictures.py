"""The size and CPU time of the rack and table pictures, over positions from real play.

    python -m benchmarks.pictures [--hands 20]

The racks are those that the bot would send: a seat's own after each of its moves and after each
other's turn. Each picture is drawn once, after the bot's own warm-up. The last column
draws them twice more, and compares keeping plates and melds with drawing those each time.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import mean, median
from time import process_time

from okeybot import pictures
from okeybot.pictures.laid import laid_sprite
from okeybot.pictures.seats import plate_sprite
from okeybot.players import classic, yuzbir
from okeybot.rules import Classic, Match, Rules, SeatView, Yuzbir, shuffled_wall
from okeybot.solver import arrange
from okeybot.solver.yuzbir import arrange as arrange_yuzbir
from okeybot.tiles import without

NAMES = ("Deniz", "Ayşe", "Çağrı", "İlker")
BATCH = 200  # the two ways take turns, so that a slow spell slows both
Job = Callable[[], bytes]


def positions(rules: Rules, hands: int) -> Iterator[tuple[Match, list[pictures.Plate]]]:
    """Yield each position of some hands, each hand with names that have not been drawn before."""
    player = (classic if isinstance(rules, Classic) else yuzbir).PLAYERS["normal"]
    for hand in range(hands):
        plates = [pictures.Plate(f"{name} {hand}") for name in NAMES]
        match = Match.start(rules, shuffled_wall(Random(hand)))
        while not match.ending:
            yield match, plates
            match = match.play(match.turn, player(match.view(match.turn)))


def rack_job(view: SeatView, plates: list[pictures.Plate]) -> Job:
    is_classic = isinstance(view.rules, Classic)
    held = without(view.rack, view.new_tile) if view.new_tile else view.rack
    groups = (arrange if is_classic else arrange_yuzbir)(held, view.okey)
    draw = pictures.rack_picture if is_classic else pictures.yuzbir_rack_picture
    return partial(draw, view, plates, groups, view.new_tile)


def racks_sent(match: Match, plates: list[pictures.Plate]) -> list[Job]:
    seats = [match.turn] if match.hand.must_throw and match.hand.events else match.rules.all_seats
    return [rack_job(match.view(seat), plates) for seat in seats]


def timed(job: Job) -> tuple[float, float]:
    """Return a picture's size in kB, and its CPU time in ms."""
    start = process_time()
    return len(job()) / 1000, (process_time() - start) * 1000


def batch_time(batch: list[Job], *, keep: bool) -> float:
    """Return the CPU time of some pictures, from empty caches of plates and melds."""
    start = process_time()
    for index, job in enumerate(batch):
        if index == 0 or not keep:
            plate_sprite.cache_clear()
            laid_sprite.cache_clear()
        job()
    return process_time() - start


def measure(name: str, jobs: list[Job]) -> None:
    measured: list[tuple[float, float]] = []
    kept = afresh = 0.0
    for batch in (jobs[start : start + BATCH] for start in range(0, len(jobs), BATCH)):
        measured += map(timed, batch)  # first, so that neither way pays for new letters and tiles
        afresh += batch_time(batch, keep=False)
        kept += batch_time(batch, keep=True)
    sizes, times = zip(*measured, strict=True)
    print(
        f"{name:14}{len(jobs):6}{mean(sizes):9.1f}{max(sizes):8.1f}"
        f"{mean(times):9.2f}{median(times):11.2f}{kept / afresh:15.2f}"
    )


def main() -> None:
    parser = ArgumentParser(description="Measure the rack and table pictures.")
    parser.add_argument("--hands", type=int, default=20)
    hands = parser.parse_args().hands
    pictures.warm_up()
    print(f"{'':14}{'count':>6}{'mean kB':>9}{'max kB':>8}{'mean ms':>9}{'median ms':>11}", end="")
    print(f"{'kept / afresh':>15}")
    tables = {Classic(): pictures.table_picture, Yuzbir(): pictures.yuzbir_table_picture}
    for rules, table in tables.items():
        played = list(positions(rules, hands))
        measure(f"{rules.game} rack", [job for each in played for job in racks_sent(*each)])
        measure(f"{rules.game} table", [partial(table, m.public_view(), p) for m, p in played])


if __name__ == "__main__":
    main()
