"""A 101 rack laid out as a player would: its best opening, near-melds, then loose tiles."""

from collections.abc import Sequence
from itertools import combinations

from okeybot.solver import arrangement as classic
from okeybot.solver.arrangement import Group
from okeybot.solver.yuzbir.melds import completions
from okeybot.solver.yuzbir.plans import best_opening
from okeybot.tiles import Tile, Tiles, without


def arrange(tiles: Sequence[Tile], okey: Tile, *, pairs: bool = False) -> tuple[Group, ...]:
    if pairs:
        return classic.arrange(tiles, okey, pairs=True)
    best = best_opening(tiles, okey)
    groups = [Group(group, True) for group in best.groups]
    loose = tuple(sorted(best.loose, key=lambda tile: (tile is not okey, tile.plays_as(okey))))

    def promise(two: Tiles) -> tuple[int, int]:
        low, high = (tile.plays_as(okey) for tile in two)
        return len(completions(low, high)), high.number

    for two in sorted(combinations(loose, 2), key=promise, reverse=True):
        if promise(two)[0] and all(tile in loose for tile in two):
            groups.append(Group(two, False))
            loose = without(loose, *two)
    return (*groups, *(Group((tile,), False) for tile in loose))
