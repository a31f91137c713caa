"""The size and CPU time of the rack and table pictures, over positions from real play.

    python -m benchmarks.pictures [--hands 20]

The racks are those that the bot would send: a seat's own after each of its moves and after each
other's turn. Fails if a rack is over 48 kB, or takes over 1.5 times as long as merely encoding the
finished picture, with our encoder or with Pillow's.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from random import Random
from statistics import mean
from time import process_time

from PIL import Image

from okeybot import pictures
from okeybot.pictures import laid, png, rack
from okeybot.pictures.canvas import Canvas
from okeybot.players import classic, yuzbir
from okeybot.rules import SEATS, Classic, Match, Rules, SeatView, Yuzbir, shuffled_wall
from okeybot.solver import arrange
from okeybot.solver.yuzbir import arrange as arrange_yuzbir
from okeybot.tiles import without

MOST_BYTES, MOST_RATIO = 48_000, 1.5
NAMES = ("Deniz", "Ayşe", "Çağrı", "İlker")
Job = Callable[[], object]


def positions(rules: Rules, hands: int) -> Iterator[tuple[Match, list[pictures.Plate]]]:
    """Each hand is at another table, so its names have not been drawn before."""
    player = (classic if isinstance(rules, Classic) else yuzbir).PLAYERS["normal"]
    for hand in range(hands):
        plates = [pictures.Plate(f"{name} {hand}") for name in NAMES]
        match = Match.start(rules, shuffled_wall(Random(hand)))
        while not match.ending:
            yield match, plates
            match = match.play(match.turn, player(match.view(match.turn)))


def rack_job(view: SeatView, plates: list[pictures.Plate]) -> Callable[[], bytes]:
    is_classic = isinstance(view.rules, Classic)
    held = without(view.rack, view.new_tile) if view.new_tile else view.rack
    groups = (arrange if is_classic else arrange_yuzbir)(held, view.okey)
    draw = pictures.rack_picture if is_classic else pictures.yuzbir_rack_picture
    return partial(draw, view, plates, groups, view.new_tile)


def racks_sent(match: Match, plates: list[pictures.Plate]) -> list[Callable[[], bytes]]:
    seats = [match.turn] if match.hand.must_throw and match.hand.events else SEATS
    return [rack_job(match.view(seat), plates) for seat in seats]


def milliseconds(jobs: list[Job]) -> float:
    for kept in (rack._resting, laid.laid_band):
        kept.cache_clear()  # no round may use the bands that the last one drew
    start = process_time()
    for job in jobs:
        job()
    return (process_time() - start) * 1000 / len(jobs)


def by_pillow(image: Image.Image) -> None:
    image.save(BytesIO(), "PNG", compress_level=2)


def measure(name: str, jobs: list[Callable[[], bytes]]) -> tuple[int, float]:
    """Prints a row; returns the largest size, and the time over the quicker encoder's."""
    first = milliseconds(jobs)
    sizes = [len(job()) for job in jobs]
    images = [Image.open(BytesIO(job())).copy() for job in jobs[:: len(jobs) // 100 + 1]]
    canvases = [Canvas.blank(image.height) for image in images]
    for canvas, image in zip(canvases, images, strict=True):
        canvas.image.frombytes(image.tobytes())
    rounds = jobs, [each.png for each in canvases], [partial(by_pillow, each) for each in images]
    # The least of three interleaved rounds, as other work on the machine only ever adds time.
    timings = [[milliseconds(each) for each in rounds] for _ in range(3)]
    whole, ours, pillow = map(min, zip(*timings, strict=True))
    print(
        f"{name:14}{len(jobs):6}{mean(sizes) / 1000:9.1f}{max(sizes) / 1000:8.1f}{first:10.2f}"
        f"{whole:9.2f}{ours:11.2f}{pillow:11.2f}{whole / ours:10.2f}{whole / pillow:10.2f}"
    )
    return max(sizes), whole / min(ours, pillow)


def main() -> int:
    parser = ArgumentParser(description="Measure the rack and table pictures.")
    parser.add_argument("--hands", type=int, default=20)
    hands = parser.parse_args().hands
    print(f"warm_up: {milliseconds([pictures.warm_up]):.0f} ms; deflate: {png.zlib.__name__}")
    print(
        f"{'':14}{'count':>6}{'mean kB':>9}{'max kB':>8}{'first ms':>10}{'warm ms':>9}"
        f"{'encode ms':>11}{'Pillow ms':>11}{'/ encode':>10}{'/ Pillow':>10}"
    )
    results = []
    tables = {Classic(): pictures.table_picture, Yuzbir(): pictures.yuzbir_table_picture}
    for rules, table in tables.items():
        played = list(positions(rules, hands))
        racks = [job for position in played for job in racks_sent(*position)]
        results.append(measure(f"{rules.game} rack", racks))
        measure(f"{rules.game} table", [partial(table, m.public_view(), p) for m, p in played])
    return int(any(size > MOST_BYTES or ratio > MOST_RATIO for size, ratio in results))


if __name__ == "__main__":
    sys.exit(main())
