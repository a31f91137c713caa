"""A 101 rack laid out as a player would: its best opening, near-melds, then loose tiles."""

from collections.abc import Sequence
from itertools import combinations

from okeybot.solver.arrangement import Group
from okeybot.solver.yuzbir.melds import completions
from okeybot.solver.yuzbir.plans import best_opening, opening_to_lay
from okeybot.tiles import Tile, Tiles, without


def arrange(tiles: Sequence[Tile], okey: Tile, *, pairs: bool = False) -> tuple[Group, ...]:
    if pairs:
        return _in_pairs(tuple(tiles), okey)
    best = best_opening(tiles, okey)
    groups = [Group(group, True) for group in best.groups]
    loose = _in_order(best.loose, okey)

    def promise(two: Tiles) -> tuple[int, int]:
        low, high = (tile.plays_as(okey) for tile in two)
        return len(completions(low, high)), high.number

    for two in sorted(combinations(loose, 2), key=promise, reverse=True):
        if promise(two)[0] and all(tile in loose for tile in two):
            groups.append(Group(two, False))
            loose = without(loose, *two)
    return (*groups, *(Group((tile,), False) for tile in loose))


def _in_pairs(tiles: Tiles, okey: Tile) -> tuple[Group, ...]:
    """Group a rack in pairs, each okey beside the tile that an opening would pair it with."""
    best = opening_to_lay(tiles, okey, pairs=True, keep=False)
    assert best
    pairs = sorted(best.melds, key=lambda pair: (okey in pair.tiles, pair.faces))
    loose = (Group((tile,), False) for tile in _in_order(best.loose, okey))
    return (*(Group(pair.tiles, True) for pair in pairs), *loose)


def _in_order(tiles: Tiles, okey: Tile) -> Tiles:
    return tuple(sorted(tiles, key=lambda tile: (tile is not okey, tile.plays_as(okey))))
