"""Which faces go together. Neighbours are two faces that can share a meld of three."""

from collections.abc import Iterator

from okeybot.solver.packed import BIT, bits, mask_of
from okeybot.tiles import FACES, Tile, Tiles, readings


def melds_of(*sizes: int) -> Iterator[Tiles]:
    """Every run and set of these sizes."""
    okey = Tile.R1
    return (meld for size in sizes for meld in readings([okey] * size, okey))


def _thirds() -> dict[int, int]:
    thirds: dict[int, int] = {}
    for meld in map(mask_of, melds_of(3)):
        for third in bits(meld):
            thirds[meld - third] = thirds.get(meld - third, 0) | third
    return thirds


THIRDS = _thirds()
"""For the mask of two neighbours, the mask of the faces that complete them."""

NEIGHBOURS = {
    BIT[face]: sum(two - BIT[face] for two in THIRDS if two & BIT[face]) for face in FACES
}


def near_melds(mask: int) -> list[int]:
    """Every two neighbours in the mask."""
    return [bit | other for bit in bits(mask) for other in bits(NEIGHBOURS[bit] & mask & -bit)]
