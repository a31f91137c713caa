"""One colour of a rack, and the fewest tiles that it lacks for runs of each total size.

A *suit* is the colour's 26 bits of a packed rack. Its *profile* gives the tiles lacking for each
total size from 0 to 14. Racks differ endlessly, but suits and profiles recur, so these are cached.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from operator import add

from okeybot.solver.neighbours import melds_of
from okeybot.solver.packed import BIT, held, lowest, mask_of
from okeybot.tiles import FACES

Profile = bytes

SUIT_BITS = 26
SUIT = (1 << SUIT_BITS) - 1
_SIZES = range(15)
_NEVER = 99
_NOTHING = bytes(_NEVER if size in (1, 2) else size for size in _SIZES)

# A longer run splits into these.
_RUNS = [meld for meld in map(mask_of, melds_of(3, 4, 5)) if meld <= SUIT]
_RUNS_THROUGH = {BIT[face]: [run for run in _RUNS if run & BIT[face]] for face in FACES[:13]}


@lru_cache(maxsize=8_000)
def profile(suit: int) -> Profile:
    if not suit:
        return _NOTHING
    options = {
        join(profile(suit - used), _one_meld(size, size - used.bit_count()))
        for size, used, _lacks in _first_melds(suit)
    }
    return bytes(map(min, profile(suit - lowest(suit)), *options))


@lru_cache(maxsize=20_000)
def join(one: Profile, other: Profile) -> Profile:
    """The profile of two parts of a rack together: a min-plus convolution."""
    return bytes(min(_NEVER, *map(add, one, other[size::-1])) for size in _SIZES)


@lru_cache(maxsize=5_000)
def splits(one: Profile, other: Profile, size: int) -> tuple[tuple[int, int], ...]:
    """Each best way to share this total size between two parts."""
    best = join(one, other)[size]
    return tuple((n, size - n) for n in range(size + 1) if one[n] + other[size - n] == best)


@lru_cache(maxsize=8_000)
def lacking(suit: int, size: int) -> int:
    """The mask of tiles that any best choice of melds lacks.

    Above the suit's own bits come the numbers that are wanted in the other colours, where a
    tile stands alone in its meld and so may as well begin a set.
    """
    if not suit or not size:
        return 0
    best = profile(suit)[size]
    rest = suit - lowest(suit)
    mask = lacking(rest, size) if profile(rest)[size] == best else 0
    for length, used, lacks in _first_melds(suit):
        if length <= size:
            others = profile(suit - used)[size - length]
            if others + length - used.bit_count() == best:
                mask |= lacks | lacking(suit - used, size - length)
    return mask


def _first_melds(suit: int) -> Iterator[tuple[int, int, int]]:
    """Each meld through the lowest tile: its size, the tiles that it uses and those it lacks."""
    mask, first = held(suit), lowest(suit)
    for run in _RUNS_THROUGH[first]:
        yield run.bit_count(), run & mask, run & ~mask
    yield 3, first, first << SUIT_BITS


@cache
def _one_meld(size: int, lacks: int) -> Profile:
    return bytes(lacks if each == size else _NEVER for each in _SIZES)
