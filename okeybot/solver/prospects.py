"""How far a rack is from finishing, which tiles it can spare, and which would bring it nearer.

A finish is fourteen places in melds. Sets tie the colours together, so every choice of sets is
tried; what is left falls into four suits, whose profiles give the cheapest runs.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from okeybot.solver.finish import ALL_PAIRS, FULL_RACK
from okeybot.solver.packed import BIT, TILE, bits, held, mask_of, pack, printed, tiles_in, twins
from okeybot.solver.runs import SUIT, SUIT_BITS, join, lacking, profile, spares, splits
from okeybot.tiles import Colour, Tile

_SHIFTS = tuple(SUIT_BITS * colour for colour in Colour)
_ONES = mask_of(Tile.of(colour, 1) for colour in Colour)

# Some sets: the tiles in them, their total size, how many tiles they lack, and a mask of those.
_Sets = tuple[int, int, int, int]


class Prospects(NamedTuple):
    """One way to finish, by melds or by pairs. Masks hold printed tiles, the okey included."""

    distance: int
    helpers: int  # the mask of tiles that would shorten the distance
    throws: dict[Tile, int]  # each plain tile that can go at no cost, and the helpers after it


def distance(tiles: Sequence[Tile], okey: Tile) -> int:
    """The fewest exchanges that leave 14 of these tiles in melds or pairs, live tiles or not."""
    return min(meld_prospects(tiles, okey).distance, pair_prospects(tiles, okey).distance)


def meld_prospects(tiles: Sequence[Tile], okey: Tile) -> Prospects:
    packed, okeys = pack(tiles, okey)
    lacks, helpers, throws = _towards_melds(packed)
    return _prospects(lacks - okeys, helpers, throws, okey)


def pair_prospects(tiles: Sequence[Tile], okey: Tile) -> Prospects:
    packed, okeys = pack(tiles, okey)
    singles = held(packed) - twins(packed)
    needed = ALL_PAIRS - twins(packed).bit_count()
    lacks = needed + max(0, needed - singles.bit_count())
    spare = bits(singles if singles.bit_count() > needed else 0)
    return _prospects(lacks - okeys, singles, {bit: singles - bit for bit in spare}, okey)


def _prospects(lacks: int, helpers: int, throws: dict[int, int], okey: Tile) -> Prospects:
    """From faces to printed tiles: the okey's face is a false joker, and an okey always helps."""
    wild, joker = BIT[okey], BIT[Tile.F]
    return Prospects(
        max(0, lacks),
        helpers | (joker if helpers & wild else wild),
        {
            printed(TILE[bit], okey): mask | (joker if mask & wild else wild)
            for bit, mask in throws.items()
        },
    )


@lru_cache(maxsize=1024)
def _towards_melds(packed: int) -> tuple[int, int, dict[int, int]]:
    """The fewest faces lacking, the mask of those that help, and that mask after each spare."""
    fewest, best = FULL_RACK, []
    for used, size, lacks, wanted in _choices_of_sets(packed):
        rest = packed - used
        low = join(profile(rest & SUIT), profile(rest >> 26 & SUIT))
        high = join(profile(rest >> 52 & SUIT), profile(rest >> 78))
        lacks += join(low, high)[FULL_RACK - size]
        if lacks < fewest:
            fewest, best = lacks, []
        if lacks == fewest:
            best.append((rest, FULL_RACK - size, wanted))

    helpers = 0
    throws: dict[int, int] = {}
    for rest, size, for_sets in best:
        suits = [rest >> shift & SUIT for shift in _SHIFTS]
        for sizes in _shares(suits, size):
            wants = list(map(_wanted, suits, sizes, _SHIFTS))
            wanted = for_sets | wants[0] | wants[1] | wants[2] | wants[3]
            helpers |= wanted
            for colour, shift in enumerate(_SHIFTS):
                suit, share = suits[colour], sizes[colour]
                if spare := spares(suit, share):
                    others = for_sets | wants[colour - 1] | wants[colour - 2] | wants[colour - 3]
                    for bit in bits(spare):
                        after = others | _wanted(suit - bit, share, shift)
                        throws[bit << shift] = throws.get(bit << shift, 0) | after
    return fewest, helpers, throws


def _shares(suits: list[int], size: int) -> Iterator[tuple[int, ...]]:
    """Each best way to share the places left for runs among the four suits."""
    red, black, blue, yellow = map(profile, suits)
    for low, high in splits(join(red, black), join(blue, yellow), size):
        for first in splits(red, black, low):
            for second in splits(blue, yellow, high):
                yield first + second


def _wanted(suit: int, size: int, shift: int) -> int:
    mask = lacking(suit, size)
    return (mask & SUIT) << shift | (mask >> SUIT_BITS) * (_ONES - (1 << shift))


def _choices_of_sets(packed: int) -> list[_Sets]:
    choices = [(0, 0, 0, 0)]
    for shift in range(0, SUIT_BITS, 2):
        if options := _sets_in(packed & 3 * _ONES << shift):
            choices += [
                (used + more, size + places, lacks + short, wanted | wants)
                for more, places, short, wants in options
                for used, size, lacks, wanted in choices
                if size + places <= FULL_RACK
            ]
    return choices


@cache  # 81 ways to hold each of 13 numbers
def _sets_in(column: int) -> list[_Sets]:
    """Each way to put tiles of one number in one set or two, with two or more tiles in each."""
    if not column:
        return []
    number = tiles_in(held(column))[0].number
    colours = _ONES << 2 * (number - 1)
    single = [
        (sum(tiles), size, size - length, colours - sum(tiles) if size > length else 0)
        for length, size in ((2, 3), (3, 3), (3, 4), (4, 4))
        for tiles in combinations(bits(held(column)), length)
    ]
    double = [
        (one[0] + other[0], one[1] + other[1], one[2] + other[2], one[3] | other[3])
        for one, other in combinations_with_replacement(single, 2)
        if not one[0] & other[0] & ~twins(column)
    ]
    return single + double
