"""Whether fifteen tiles finish, and the finish that pays best."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from okeybot.solver.arrangement import arrange, melded_without, most_pairs
from okeybot.solver.cover import melds_all_but
from okeybot.solver.packed import pack
from okeybot.tiles import Tile, Tiles, without

FULL_RACK = 14
ALL_PAIRS = 7


class Winning(NamedTuple):
    """Fourteen tiles in melds or pairs, each okey where it stands, and the tile laid down."""

    groups: tuple[Tiles, ...]
    last: Tile
    pairs: bool


def best_finish(tiles: Sequence[Tile], okey: Tile) -> Winning | None:
    """The best-paying finish of 15 tiles. Pairs and an okey laid last each double the pay."""
    if len(tiles) != FULL_RACK + 1:
        raise ValueError(f"a finish takes {FULL_RACK + 1} tiles, not {len(tiles)}")
    return _best_finish(tuple(sorted(tiles)), okey)


@lru_cache(maxsize=2048)
def _best_finish(tiles: Tiles, okey: Tile) -> Winning | None:
    ways = []
    if most_pairs(tiles, okey) == ALL_PAIRS:
        ways += [(t, True) for t in tiles if most_pairs(without(tiles, t), okey) == ALL_PAIRS]
    if melds_all_but(1, *pack(tiles, okey)):
        ways += [(t, False) for t, rest in melded_without(tiles, okey).items() if rest == FULL_RACK]
    if not ways:
        return None
    last, pairs = max(ways, key=lambda way: (way[0] is okey) + way[1])
    groups = arrange(without(tiles, last), okey, pairs=pairs)
    return Winning(tuple(group.tiles for group in groups), last, pairs)
