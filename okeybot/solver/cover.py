"""The exact search behind every arrangement: cover a rack with the groups that score most."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from okeybot.solver.neighbours import THIRDS, melds_of
from okeybot.solver.packed import BIT, bits, held, lowest, mask_of
from okeybot.tiles import FACES, Tiles

MELDED = 1000  # a tile in a complete meld outweighs any number of near-melds
_NEAR = 10


class Shape(NamedTuple):
    """A meld or a near-meld: the plain tiles that it needs, and the okeys that fill the rest."""

    mask: int
    okeys: int
    score: int
    faces: Tiles


def _meld_shapes() -> Iterator[Shape]:
    # A longer run splits into these. Where an okey may go at either end, the high end comes first.
    for faces in reversed(list(melds_of(5, 4, 3))):
        for okeys in range(3):
            for plain in combinations(faces, len(faces) - okeys):
                yield Shape(mask_of(plain), okeys, MELDED * len(faces), faces)


def _near_shapes() -> Iterator[Shape]:
    """Every near-meld, worth more when two faces complete it than when one does."""
    for faces in melds_of(3):
        for two in combinations(faces, 2):
            yield Shape(mask_of(two), 0, _NEAR + THIRDS[mask_of(two)].bit_count(), two)


@cache
def _shapes(okeys: int, near: bool) -> dict[int, list[Shape]]:
    """The shapes open to a rack with so many okeys, by their lowest plain tile."""
    distinct: dict[tuple[int, int], Shape] = {}
    for shape in (*_meld_shapes(), *(_near_shapes() if near else ())):
        if shape.okeys <= okeys:
            distinct.setdefault((shape.mask, shape.okeys), shape)
    by_lowest: dict[int, list[Shape]] = {BIT[face]: [] for face in FACES}
    for shape in distinct.values():
        by_lowest[lowest(shape.mask)].append(shape)
    return by_lowest


def melds_all_but(spare: int, packed: int, okeys: int) -> bool:
    """Whether melds can hold all but so many of the plain tiles. Most racks fail at once."""
    if not packed:
        return True
    mask = held(packed)
    first = mask & -mask
    for plain, needed, _score, _faces in _shapes(okeys, False)[first]:
        if plain & mask == plain and melds_all_but(spare, packed - plain, okeys - needed):
            return True
    return spare > 0 and melds_all_but(spare - 1, packed - first, okeys)


class Cover:
    """Finds the best groups for a packed rack or any part of it, with one shared memo."""

    def __init__(self, packed: int, okeys: int, *, near: bool = False) -> None:
        mask = held(packed)
        shapes = _shapes(okeys, near)
        self._shapes: dict[int, list[Shape]] = {}
        self._scores: dict[int, int] = {}
        useful = 0
        for bit in bits(mask):
            self._shapes[bit] = fitting = [s for s in shapes[bit] if s.mask & mask == s.mask]
            for shape in fitting:
                useful |= shape.mask
        self._useful = 3 * useful  # both bits of every face that is in some shape

    def score(self, packed: int, okeys: int) -> int:
        packed &= self._useful
        if not packed:
            return 0
        key = packed << 2 | okeys
        best = self._scores.get(key)
        if best is None:
            mask = held(packed)
            first = mask & -mask
            best = self.score(packed - first, okeys)
            for plain, needed, score, _faces in self._shapes[first]:
                if needed <= okeys and plain & mask == plain:
                    score += self.score(packed - plain, okeys - needed)
                    if score > best:
                        best = score
            self._scores[key] = best
        return best

    def shapes(self, packed: int, okeys: int) -> Iterator[Shape]:
        """Shapes that together reach the best score."""
        while goal := self.score(packed, okeys):
            first = lowest(packed)
            for shape in self._shapes[first]:
                if shape.okeys <= okeys and shape.mask & held(packed) == shape.mask:
                    rest = packed - shape.mask, okeys - shape.okeys
                    if shape.score + self.score(*rest) == goal:
                        yield shape
                        packed, okeys = rest
                        break
            else:
                packed -= first
