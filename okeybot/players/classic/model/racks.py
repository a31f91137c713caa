"""What the solver knows of the 14 tiles that a throw leaves."""

from collections.abc import Iterable
from typing import NamedTuple

from okeybot.players.classic.model.grid import with_okeys
from okeybot.solver import meld_prospects, pair_prospects
from okeybot.solver.cover import Cover
from okeybot.solver.finish import ALL_PAIRS
from okeybot.solver.neighbours import THIRDS, melds_of, near_melds
from okeybot.solver.packed import BIT, bits, held, mask_of, pack, twins
from okeybot.tiles import Tile, Tiles, without

_MELDS = {mask_of(meld) for meld in melds_of(3, 4, 5, 6)}
_CAN_SPARE = {meld: sum(bit for bit in bits(meld) if meld - bit in _MELDS) for meld in _MELDS}
_GROWS_BY = {meld: sum(bit for bit in BIT.values() if meld + bit in _MELDS) for meld in _MELDS}


class RackTraits(NamedTuple):
    """The solver's account of 14 tiles. The first six fields are packed, with okeys last."""

    tiles: int
    loose: int  # in no complete meld of plain tiles
    spare: int  # in one that would outlive their loss
    growers: int  # would make one longer
    meld_helpers: int
    pair_helpers: int
    melds: int
    meld_distance: int
    pair_distance: int


def rack_of(tiles: Tiles, okey: Tile) -> RackTraits:
    faces, okeys = pack(tiles, okey)
    return _rack(faces, okeys, Cover(faces, 0), *meld_prospects(tiles, okey)[:2])


def racks_after(tiles: Tiles, okey: Tile, throws: Iterable[Tile]) -> dict[Tile, RackTraits]:
    """What each of these throws leaves. Those that keep the distance share one search."""
    faces, okeys = pack(tiles, okey)
    melds, cover = meld_prospects(tiles, okey), Cover(faces, 0)
    return {
        tile: _rack(faces - BIT[tile.plays_as(okey)], okeys, cover, melds.distance, helpers)
        if (helpers := melds.throws.get(tile)) is not None
        else rack_of(without(tiles, tile), okey)
        for tile in throws
    }


def likely_throws(tiles: Tiles, okey: Tile) -> list[Tile]:
    """The throws that keep the distance to melds, or to pairs where they are as near."""
    melds, pairs = meld_prospects(tiles, okey), pair_prospects(tiles, okey)
    throws = melds.throws | pairs.throws if pairs.distance <= melds.distance else melds.throws
    return sorted(throws or set(tiles) - {okey})


def wanted_by(tiles: Tiles, okey: Tile) -> int:
    """The mask of places that would put more of these tiles in complete melds."""
    faces, okeys = pack(tiles, okey)
    rack = _rack(faces, okeys, Cover(faces, 0), 0, 0)
    wanted = rack.growers
    for two in near_melds(held(rack.loose)):
        wanted |= THIRDS[two]
    return with_okeys(wanted, 1)


def _rack(faces: int, okeys: int, cover: Cover, distance: int, helpers: int) -> RackTraits:
    melds = [shape.mask for shape in cover.shapes(faces, 0)]
    spare = growers = 0
    for meld in melds:
        spare |= _CAN_SPARE[meld]
        growers |= _GROWS_BY[meld]
    pairs = twins(faces)
    return RackTraits(
        with_okeys(faces, okeys),
        faces - sum(melds),
        spare,
        growers,
        with_okeys(helpers, 1),
        with_okeys(held(faces) - pairs, 1),
        len(melds),
        distance,
        max(0, ALL_PAIRS - pairs.bit_count() - okeys),
    )
