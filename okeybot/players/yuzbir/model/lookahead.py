"""What a rack could lay after each throw and each next tile, worked out for all of them at once.

The exact solver would need a search for each of several hundred cases. This lists the rack's best
layouts once, and tries every piece that lacks one tile on all of them. It is close, not exact:
it keeps only the best layouts, and never puts two okeys or two new tiles into one piece.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from okeybot.solver.yuzbir import Meld, Position
from okeybot.solver.yuzbir.melds import SETS_AND_RUNS, points_of
from okeybot.tiles import FACES, Tile, Tiles

Ints = NDArray[np.int64]

WILD = 0  # the okey's column in arrays by face, where every face's column is its own value
NUMBERS = np.array([0, *(face.number for face in FACES)])
A_TILE = 512  # a load is this much for each tile left on the rack, plus their numbers
_LOADS = A_TILE + NUMBERS
_NO_WAY = 30 * A_TILE
_MOST_LAYOUTS = 160
_LOW_BITS = int("01" * 31, 2)

# A layout is a row of what is left of the rack (two bits a face), its load, and minus the worth
# of its melds. A piece is a row of the same columns, to subtract from a layout.
_REST, _LOAD, _LACK = range(3)


class Layable(NamedTuple):
    """Faces that can go on the table together: a meld, or a chain of lay-offs."""

    faces: Tiles
    mask: int
    worth: int


class Lookahead(NamedTuple):
    """Each array has a row for each throw, and a last row for no throw."""

    throws: Tiles
    held: Ints  # the tiles kept, by face
    loose: Ints  # those of them that cannot be laid, by face
    worth: Ints  # of the best opening
    load: Ints  # after laying all that can be laid
    load_with_okey: Ints  # the same, if an okey must stay on the rack
    next_worth: Ints  # these three have a column for each face that may come
    next_load: Ints
    next_load_with_okey: Ints


def _layable(faces: Tiles, worth: int = 0) -> Layable:
    return Layable(faces, sum(1 << face for face in faces), worth)


_MELDS = [_layable(faces, points_of(faces)) for faces in SETS_AND_RUNS if len(faces) <= 5]


@lru_cache(maxsize=32)  # 35 kB each; a turn of several moves asks about the same racks again
def look_ahead(position: Position) -> Lookahead:
    rack, okey = position.rack, position.okey
    counts = Counter(WILD if tile is okey else tile.plays_as(okey) for tile in rack)
    faces, shifts = list(counts), 2 * np.arange(len(counts))
    bits = {face: 1 << 2 * place for place, face in enumerate(faces)}
    throws = np.array([*((bits[face], _LOADS[face]) for face in faces), (0, 0)])
    whole, lacking = _pieces(position, counts, bits)

    start = np.array([[*(list(counts.values()) @ throws[:-1]), 0]])
    with_okey = layouts = _with_pieces(start, whole)
    for _okey in range(counts[WILD]):
        with_okey = layouts
        wild = lacking[:, :3] + (bits[WILD], A_TILE, 0)
        layouts = np.concatenate([layouts, _best(_each_piece(layouts, wild)[0])])

    tidiest, worth, load, next_worth, next_load = _after_throws(layouts, lacking, throws)
    load_with_okey, next_load_with_okey = load, next_load
    if counts[WILD]:
        _, _, load_with_okey, _, next_load_with_okey = _after_throws(with_okey, lacking, throws)
    held, loose = np.zeros((2, len(throws), len(NUMBERS)), np.int64)
    held[:, faces] = (start[0, _REST] - throws[:, :1]) >> shifts & 3
    loose[:, faces] = (tidiest - throws[:, 0])[:, None] >> shifts & 3
    return Lookahead(
        tuple(dict.fromkeys(rack)),
        *(held, loose, worth, load, load_with_okey, next_worth, next_load, next_load_with_okey),
    )


def _pieces(position: Position, counts: Counter[int], bits: dict[int, int]) -> tuple[Ints, Ints]:
    """The rack's whole pieces, and those that lack one face, which is their fourth column."""
    held = sum(1 << face for face in counts)
    whole, lacking = [], []
    layables = [*(_MELDS if position.melds else ()), *_lay_offs(position.table, position.okey)]
    for faces, mask, worth in layables:
        missing = mask & ~held
        if missing.bit_count() > 1:
            continue
        used = sum(bits.get(face, 0) for face in faces)
        load = A_TILE * len(faces) + points_of(faces)
        if not missing:
            twice = worth > 0 and sum(counts[face] == 1 for face in faces) == 0
            whole += [(used, load, worth)] * (1 + twice)
        for face in (Tile(missing.bit_length() - 1),) if missing else faces:
            lacking.append((used - bits.get(face, 0), load - A_TILE - face.number, worth, face))
    for twin in counts if position.pairs else ():
        whole += [(2 * bits[twin], 2 * _LOADS[twin], 0)] * (counts[twin] == 2)
        lacking += [(bits[twin], _LOADS[twin], 0, twin)] * (twin != WILD)
    lacking.sort(key=lambda piece: piece[3])
    return np.array(whole, np.int64).reshape(-1, 3), np.array(lacking, np.int64).reshape(-1, 4)


@lru_cache(maxsize=32)
def _lay_offs(table: tuple[Meld, ...], okey: Tile) -> tuple[Layable, ...]:
    return tuple(map(_layable, dict.fromkeys(f for meld in table for f in _chains(meld, okey))))


def _chains(meld: Meld, okey: Tile) -> Iterator[Tiles]:
    """The faces that fit the meld, alone or one after another, up to three at an end."""
    yield from ((face,) for face in (*meld.swaps(okey), *meld.ends(okey)))
    for end in () if meld.is_set else meld.ends(okey):
        step = 1 if end > meld.faces[0] else -1
        for size in (2, 3):
            if 1 <= end.number + step * (size - 1) <= 13:
                yield tuple(Tile(end + step * place) for place in range(size))


def _holds(rests: Ints, wanted: Ints) -> NDArray[np.bool_]:
    """For each wanted group of tiles (a row) and each rest of a rack, whether it has them."""
    holds: NDArray[np.bool_] = wanted[:, None] & ~(rests | rests >> 1 & _LOW_BITS) == 0
    return holds


def _with_pieces(layouts: Ints, pieces: Ints) -> Ints:
    """The layouts that any number of these pieces lead to."""
    for piece in pieces:
        (fitting,) = _holds(layouts[:, _REST], piece[:1])
        layouts = np.concatenate([layouts, layouts[fitting] - piece])
        if len(layouts) > 2 * _MOST_LAYOUTS:
            layouts = np.concatenate([layouts[:1], _best(layouts)])  # the first allows any throw
    return layouts


def _each_piece(layouts: Ints, pieces: Ints) -> tuple[Ints, Ints]:
    """The layouts that one more piece leads to, and which piece that was."""
    piece, layout = np.nonzero(_holds(layouts[:, _REST], pieces[:, _REST]))
    return layouts[layout] - pieces[piece, :3], piece


def _best(layouts: Ints) -> Ints:
    """The layouts with most worth and fewest tiles left, without repeats."""
    order = np.argsort(layouts[:, _LACK] + layouts[:, _LOAD] // 64, kind="stable")
    _, firsts = np.unique(layouts[order, _REST], return_index=True)
    best: Ints = layouts[order[np.sort(firsts)[:_MOST_LAYOUTS]]]
    return best


def _after_throws(layouts: Ints, lacking: Ints, throws: Ints) -> tuple[Ints, ...]:
    """For each throw: the tidiest layout's rest, the worth and load now, and after each face."""
    thrown = throws[:, _LOAD, None]
    spare = _holds(layouts[:, _REST], throws[:, _REST])
    loads = np.where(spare, layouts[:, _LOAD] - thrown, _NO_WAY)
    worth, load = (spare * -layouts[:, _LACK]).max(axis=1), loads.min(axis=1)
    next_worth = np.repeat(worth[:, None], len(NUMBERS), axis=1)
    next_load = load[:, None] + _LOADS

    grown, piece = _each_piece(layouts, lacking)
    if len(grown):
        faces, starts = np.unique(lacking[piece, 3], return_index=True)
        after = grown[:, _LOAD] - thrown
        spare = _holds(grown[:, _REST], throws[:, _REST]) & (after > 0)  # a turn ends with a throw
        most = np.maximum.reduceat(spare * -grown[:, _LACK], starts, axis=1)
        least = np.minimum.reduceat(np.where(spare, after, _NO_WAY), starts, axis=1)
        next_worth[:, faces] = np.maximum(next_worth[:, faces], most)
        next_load[:, faces] = np.minimum(next_load[:, faces], least)
    next_worth[:, WILD], next_load[:, WILD] = next_worth.max(axis=1), next_load.min(axis=1)
    return layouts[loads.argmin(axis=1), _REST], worth, load, next_worth, next_load
