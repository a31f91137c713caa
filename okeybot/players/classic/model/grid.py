"""Tiles as arrays: a place for each face, in the order of a packed rack, and a last for okeys."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from okeybot.solver.neighbours import melds_of
from okeybot.solver.packed import BIT, as_played
from okeybot.tiles import Tile, Tiles

Array = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

PLACES = 53
OKEY = PLACES - 1
IS_OKEY = np.eye(PLACES, dtype=np.float32)[OKEY]

_COUNTS = np.array([[byte >> n & 3 for n in (0, 2, 4, 6)] for byte in range(256)], np.float32)


def place_of(tile: Tile, okey: Tile) -> int:
    return OKEY if tile is okey else tile.plays_as(okey) - 1


def with_okeys(faces: int, okeys: int) -> int:
    """Packed faces, with the okeys counted in the last place."""
    return faces + okeys * BIT[Tile.F]


def played(tiles: int, okey: Tile) -> int:
    """Packed tiles, each moved to the place that it plays in."""
    return with_okeys(*as_played(tiles, okey))


def counts(packed: Iterable[int]) -> Array:
    """A row for each packed rack or mask."""
    data = np.frombuffer(b"".join([each.to_bytes(14, "little") for each in packed]), np.uint8)
    return _COUNTS.take(data, axis=0).reshape(-1, 56)[:, :PLACES]


def _related(melds: Sequence[Tiles], *positions: tuple[int, int]) -> Array:
    matrix = np.zeros((PLACES, PLACES), np.float32)
    for meld in melds:
        for one, other in positions:
            matrix[meld[one] - 1, meld[other] - 1] = matrix[meld[other] - 1, meld[one] - 1] = 1
    return matrix


RUNS = [meld for meld in melds_of(3) if meld[0].colour is meld[1].colour]
SETS = [meld for meld in melds_of(3) if meld[0].colour is not meld[1].colour]

RELATIONS = np.stack(
    [
        np.eye(PLACES, dtype=np.float32),
        _related(RUNS, (0, 1), (1, 2)),
        _related(RUNS, (0, 2)),
        _related(SETS, (0, 1), (1, 2), (0, 2)),
    ]
)
"""For each place: itself, the next numbers, those one further, and its number's other colours."""
