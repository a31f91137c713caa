"""How much a rack of 14 promises, on a scale like log-odds: only differences mean anything.

Distance counts most. Then come the outs, and above all those that complete a meld, since these
are what holds a rack up in the end. The weights were tuned by play.
"""

from math import exp, log

from okeybot.players.classic.outlook import Unseen
from okeybot.solver import meld_prospects, pair_prospects
from okeybot.solver.finish import ALL_PAIRS
from okeybot.solver.neighbours import THIRDS, near_melds
from okeybot.solver.packed import BIT, count, held, pack, twins
from okeybot.tiles import Tile, Tiles

_STEPS = (3.2, 2.35, 1.6)  # what the second, third and each further step of distance costs
_COMPLETING_OUT = 0.06  # for each unseen tile that completes a meld and shortens the distance
_OTHER_THIRD = 0.026  # for each that only completes a meld
_MELDED_TILE = 0.2


class Assessor:
    """Scores racks. `pairs_pay` is a finish with pairs' worth now, where one with melds is 1."""

    def __init__(self, okey: Tile, unseen: Unseen, pairs_pay: float) -> None:
        self._okey = okey
        self._unseen = unseen
        self._pairs_pay = pairs_pay

    def promise(self, tiles: Tiles) -> float:
        melds = meld_prospects(tiles, self._okey)
        packed, okeys = pack(tiles, self._okey)
        return self._promise(packed, okeys, near_melds(held(packed)), melds.distance, melds.helpers)

    def after_throws(self, tiles: Tiles) -> dict[Tile, float]:
        """The promise that each throw leaves, for the throws worth a thought."""
        melds, pairs = meld_prospects(tiles, self._okey), pair_prospects(tiles, self._okey)
        ways = {tile: (melds.distance, helpers) for tile, helpers in melds.throws.items()}
        if pairs.distance <= melds.distance + 1:
            ways = dict.fromkeys(pairs.throws, (melds.distance + 1, melds.helpers)) | ways
        packed, okeys = pack(tiles, self._okey)
        near = near_melds(held(packed))
        return {
            tile: self._promise(packed - BIT[tile.plays_as(self._okey)], okeys, near, *ways[tile])
            for tile in sorted(ways)
        }

    def _promise(
        self, packed: int, okeys: int, near: list[int], distance: int, helpers: int
    ) -> float:
        mask, unseen = held(packed), self._unseen
        thirds = 0
        for two in near:
            if two & mask == two:
                thirds |= THIRDS[two]
        by_melds = (
            self._reach(distance, helpers)
            + _COMPLETING_OUT * count(thirds & helpers, unseen.faces)
            + _OTHER_THIRD * count(thirds & ~helpers, unseen.faces)
            + _MELDED_TILE * (thirds & mask).bit_count()
        )
        pairs = twins(packed)
        by_pairs = self._reach(ALL_PAIRS - pairs.bit_count() - okeys, mask - pairs)
        return log(exp(by_melds) + self._pairs_pay * exp(by_pairs))

    def _reach(self, distance: int, helpers: int) -> float:
        steps = sum(_STEPS[min(step, 2)] for step in range(distance - 1))
        return log(self._unseen.outs(helpers) + 1) - steps
