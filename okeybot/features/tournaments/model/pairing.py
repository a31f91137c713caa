"""Who sits with whom. New opponents come first, and then an even share of computers."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import combinations, permutations, product
from random import Random

Seating = list[list[int]]  # the sides at each table

_REPEAT = 1000  # meeting someone again is worse than any number of computers
_TRIES = 12
# Products in the field of four elements. Steps of whole tables repeat at four tables; these do not.
_TIMES = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def pair(sides: Sequence[int], size: int, past: Sequence[Seating], chance: Random) -> Seating:
    """Seat a round's sides at as few tables of 2 or 4 as will do.

    No table is more than one short of another.

    It starts from a rotation, which looks ahead as no search of one round can, and improves on it.
    """
    burden, rotation = _Burden(size, past), _round_robin if size == 2 else _rows
    best = burden.lightened(rotation(sides, len(past)))
    for _try in range(_TRIES):
        if not burden.total(best):
            break
        other = burden.lightened(rotation(chance.sample(sides, len(sides)), 0))
        best = min(best, other, key=burden.total)
    return best


def _round_robin(sides: Sequence[int], rounds: int) -> Seating:
    """Pair sides by the circle method: a ring turns, and each meets the one across it.

    The odd one meets the side left out.
    """
    ring = deque(sides)
    left_out = [] if len(ring) % 2 else [ring.pop()]
    ring.rotate(rounds)
    return [[ring[0], *left_out], *([ring[n], ring[-n]] for n in range(1, len(ring) // 2 + 1))]


def _rows(sides: Sequence[int], rounds: int) -> Seating:
    """Seat sides in fours: they stand in four rows, and each table takes one from each row.

    Each row moves on at its own pace.
    """
    count = -(-len(sides) // 4)
    tables: Seating = [[] for _table in range(count)]
    for place, side in enumerate(sides):
        row, column = divmod(place, count)
        moved = column ^ _TIMES[row][rounds % 4] if count == 4 else column + row * rounds
        tables[moved % count].append(side)
    return tables


class _Burden:
    """How bad a seating is, after the rounds so far."""

    def __init__(self, size: int, past: Sequence[Seating]) -> None:
        self._size = size
        tables = [table for seating in past for table in seating]
        self._met = Counter(two for table in tables for two in permutations(table, 2))
        self._computers = Counter(s for table in tables for s in table * (size - len(table)))

    def total(self, tables: Seating) -> int:
        return sum(self._of(side, table) for table in tables for side in table)

    def lightened(self, tables: Seating) -> Seating:
        """Swap two sides for as long as that helps."""
        while sum(self._swap(*two) for two in combinations(tables, 2)):
            pass
        return tables

    def _swap(self, one: list[int], other: list[int]) -> bool:
        before = self.total([one, other])
        for i, j in product(range(len(one)), range(len(other))) if before else ():
            one[i], other[j] = other[j], one[i]
            if self.total([one, other]) < before:
                return True
            one[i], other[j] = other[j], one[i]
        return False

    def _of(self, side: int, table: list[int]) -> int:
        repeats = sum(self._met.get((side, other), 0) ** 2 for other in table)
        return _REPEAT * repeats + self._computers[side] * (self._size - len(table))
