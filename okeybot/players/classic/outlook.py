"""What a seat can tell about its own rack: how far it has to go, and how many tiles would help."""

from typing import NamedTuple

from okeybot.rules import SeatView
from okeybot.solver import meld_prospects, pair_prospects
from okeybot.solver.packed import BIT, count, mask_of
from okeybot.tiles import ALL_TILES, Tile, Tiles

_ALL = mask_of(ALL_TILES)


class Outlook(NamedTuple):
    distance: int
    outs: int  # unseen tiles that would shorten the distance


def unseen(view: SeatView) -> int:
    """Packed: the tiles in the pile or on other racks, less those seen going to a rack."""
    seen = BIT[view.indicator] + mask_of(view.rack) + sum(map(mask_of, view.discards))
    return _ALL - seen


def outlook(tiles: Tiles, okey: Tile, live: int) -> Outlook:
    ways = meld_prospects(tiles, okey), pair_prospects(tiles, okey)
    least = min(way.distance for way in ways)
    helpers = 0
    for way in ways:
        if way.distance == least:
            helpers |= way.helpers
    return Outlook(least, count(helpers, live))


def free_throws(tiles: Tiles, okey: Tile, live: int) -> dict[Tile, Outlook]:
    ways = meld_prospects(tiles, okey), pair_prospects(tiles, okey)
    least = min(way.distance for way in ways)
    helpers: dict[Tile, int] = {}
    for way in ways:
        if way.distance == least:
            for tile, mask in way.throws.items():
                helpers[tile] = helpers.get(tile, 0) | mask
    return {tile: Outlook(least, count(mask, live)) for tile, mask in helpers.items()}
