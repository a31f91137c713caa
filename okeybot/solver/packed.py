"""A rack as one integer: two bits count each face, red 1 lowest. Okeys are counted apart.

A *mask* is such an integer with at most one of each, so it stands for a set of tiles.
"""

from collections.abc import Iterable, Iterator

from okeybot.tiles import Tile

BIT = {tile: 1 << 2 * (tile - 1) for tile in Tile}
TILE = {bit: tile for tile, bit in BIT.items()}
_EVERY_TILE = sum(BIT.values())


def pack(tiles: Iterable[Tile], okey: Tile) -> tuple[int, int]:
    """The faces that the plain tiles play as, and the number of okeys."""
    return as_played(mask_of(tiles), okey)


def as_played(packed: int, okey: Tile) -> tuple[int, int]:
    """Take the okeys out of some packed tiles, and put the false jokers in their place."""
    jokers, numbered = divmod(packed, BIT[Tile.F])
    okeys = numbered // BIT[okey] & 3
    return numbered + (jokers - okeys) * BIT[okey], okeys


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum(map(BIT.__getitem__, tiles))


def held(packed: int) -> int:
    """The mask of what is there at least once."""
    return (packed | packed >> 1) & _EVERY_TILE


def twins(packed: int) -> int:
    """The mask of what is there twice."""
    return packed >> 1 & _EVERY_TILE


def lowest(packed: int) -> int:
    """The bit of the lowest face."""
    mask = held(packed)
    return mask & -mask


def bits(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        mask -= bit
        yield bit


def printed(face: Tile, okey: Tile) -> Tile:
    """The plain tile that plays as this face."""
    return Tile.F if face is okey else face


def count(mask: int, packed: int) -> int:
    """How many of the packed tiles are in the mask, twins counted twice."""
    return (mask & packed).bit_count() + 2 * (mask << 1 & packed).bit_count()
