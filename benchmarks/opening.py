"""The best opening of 22 tiles with okeys, timed beside `okey-solver-py` on the same racks.

python -m benchmarks.opening [--racks N] [--seed S]
"""

import sys
from argparse import ArgumentParser
from random import Random
from statistics import fmean, median
from time import process_time

import okey_solver as theirs

from okeybot.solver.yuzbir import best_opening
from okeybot.tiles import ALL_TILES, FACES, Tile, Tiles, okey_for, without

TARGET = 5


def some_rack(random: Random, okeys: int) -> tuple[Tiles, Tile]:
    indicator = random.choice(FACES)
    okey = okey_for(indicator)
    plain = random.sample(without(ALL_TILES, indicator, okey, okey), 22 - okeys)
    return (*plain, *[okey] * okeys), okey


def their_tile(place: int, tile: Tile) -> theirs.Tile:
    colour, number = ("JOKER", 0) if tile is Tile.F else (tile.colour.name, tile.number)
    return theirs.Tile(id=str(place), color=colour, value=number)


def race(racks: list[tuple[Tiles, Tile]]) -> tuple[list[float], list[float]]:
    """CPU milliseconds for each rack, ours and theirs. No rack comes twice, so no cache helps."""
    engine, ours, others = theirs.create_okey_101_solver(), [], []
    for rack, okey in racks:
        tiles = [their_tile(*each) for each in enumerate(rack)]
        meta = theirs.OkeyMeta(color=okey.colour.name, value=okey.number)
        start = process_time()
        best_opening(rack, okey)
        between = process_time()
        engine.find_best_arrangement(tiles, meta)
        ours.append(1000 * (between - start))
        others.append(1000 * (process_time() - between))
    return ours, others


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--racks", type=int, default=100, help="for each number of okeys")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    random, ratios = Random(arguments.seed), []
    print("okeys  ours, ms (mean, median, most)  theirs, ms (mean, median)  times as fast")
    for okeys in (1, 2):
        ours, others = race([some_rack(random, okeys) for _ in range(arguments.racks)])
        ratios.append(fmean(others) / fmean(ours))
        print(
            f"{okeys:5}  {fmean(ours):13.2f} {median(ours):7.2f} {max(ours):7.2f}"
            f"  {fmean(others):16.1f} {median(others):8.1f}  {ratios[-1]:13.1f}"
        )
    return 0 if min(ratios) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
