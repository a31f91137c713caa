"""The best arrangement of 15 tiles with okeys beside `okey-solver-py`, and the caches' memory.

python -m benchmarks.solver [--racks N] [--seed S]
"""

import sys
import tracemalloc
from argparse import ArgumentParser
from random import Random
from statistics import fmean, median
from time import process_time

import okey_solver as theirs

from benchmarks.opening import some_rack, their_tile
from okeybot.solver import arrange, best_finish, cover, finish, meld_prospects, prospects, runs

TARGET = 3
MOST_MEGABYTES = 48
RACKS_FOR_MEMORY = 2000


def racks_of_15(random, count, okeys):
    racks = (some_rack(random, okeys[index % len(okeys)]) for index in range(count))
    return [(tiles[-15:], okey) for tiles, okey in racks]


def milliseconds(solve, *arguments):
    start = process_time()
    solve(*arguments)
    return 1000 * (process_time() - start)


def speed(racks):
    """Time `arrange` against the other solver, the tables that it builds on first use included."""
    their_arrange = theirs.create_standard_okey_solver().find_best_arrangement
    ours, others = [], []
    for tiles, okey in racks:
        ours.append(milliseconds(arrange, tiles, okey))
        their_okey = theirs.OkeyMeta(color=okey.colour.name, value=okey.number)
        their_tiles = [their_tile(*each) for each in enumerate(tiles)]
        others.append(milliseconds(their_arrange, their_tiles, their_okey))
    for name, times in (("okeybot", ours), ("okey-solver-py", others)):
        print(
            f"{name:15} mean {fmean(times):.2f} ms, median {median(times):.2f},"
            f" first {times[0]:.1f}, slowest {max(times):.1f}"
        )
    ratio = fmean(others) / fmean(ours)
    print(f"{ratio:.1f} times as fast; the target is {TARGET}")
    return ratio >= TARGET


def memory(racks):
    """What emptying each cache frees, scaled up from the entries that it held to its bound."""
    caches = {
        cache.__name__: cache
        for module in (finish, prospects, runs, cover)
        for cache in vars(module).values()
        if hasattr(cache, "cache_info")
    }
    for cache in caches.values():
        cache.cache_clear()
    tracemalloc.start()
    for rack in racks:
        meld_prospects(*rack)
        best_finish(*rack)
        arrange(*rack)
    total = 0
    for name, cache in caches.items():
        _hits, _misses, bound, entries = cache.cache_info()
        before = tracemalloc.get_traced_memory()[0]
        cache.cache_clear()
        full = (before - tracemalloc.get_traced_memory()[0]) * (bound or entries) / entries / 1e6
        print(f"{name:15} {entries:6} of {bound or 'a fixed few':11}: {full:4.1f} MB when full")
        total += full
    print(f"{total:.1f} MB in all; the limit is {MOST_MEGABYTES}")
    return total <= MOST_MEGABYTES


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--racks", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    random = Random(arguments.seed)
    fast = speed(racks_of_15(random, arguments.racks, (1, 2)))
    small = memory(racks_of_15(random, RACKS_FOR_MEMORY, (0, 1, 2)))
    return 0 if fast and small else 1


if __name__ == "__main__":
    sys.exit(main())
