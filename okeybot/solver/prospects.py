"""How far a rack is from finishing, which tiles it can spare, and which would bring it nearer.

A finish is fourteen places in melds. Sets tie the colours together, so every choice of sets is
tried; what is left falls into four suits, whose profiles give the cheapest runs.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from okeybot.solver.finish import ALL_PAIRS, FULL_RACK
from okeybot.solver.packed import TILE, bits, held, lowest, mask_of, pack, printed, twins
from okeybot.solver.runs import SUIT, SUIT_BITS, join, lacking, profile, splits
from okeybot.tiles import Colour, Tile

_RED, _BLACK, _BLUE, _YELLOW = _SHIFTS = tuple(SUIT_BITS * colour for colour in Colour)
_ONES = mask_of(Tile.of(colour, 1) for colour in Colour)

# Some sets: the tiles in them, their total size, how many tiles they lack, a mask of those,
# and for each set of size three its mask, or 0 if it is not complete.
_Sets = tuple[int, int, int, int, tuple[int, ...]]
_NO_SETS: _Sets = (0, 0, 0, 0, ())


class Prospects(NamedTuple):
    """A rack's distance, helpful tiles and spare ones, by melds or pairs. No mask has the okey."""

    distance: int
    helpers: int  # the mask of faces that would shorten the distance
    throws: dict[Tile, int]  # each plain tile that can go at no cost, and the helpers after it


def distance(tiles: Sequence[Tile], okey: Tile) -> int:
    """The fewest exchanges that leave 14 of these tiles in melds or pairs, live tiles or not."""
    return min(meld_distance(tiles, okey), pair_distance(tiles, okey))


def meld_distance(tiles: Sequence[Tile], okey: Tile) -> int:
    packed, okeys = pack(tiles, okey)
    return max(0, _best_sets(packed)[0] - okeys)


def pair_distance(tiles: Sequence[Tile], okey: Tile) -> int:
    packed, okeys = pack(tiles, okey)
    return max(0, _lacking_for_pairs(packed) - okeys)


def meld_prospects(tiles: Sequence[Tile], okey: Tile) -> Prospects:
    packed, okeys = pack(tiles, okey)
    lacks, helpers, throws = _towards_melds(packed)
    return _prospects(lacks - okeys, helpers, throws, okey)


def pair_prospects(tiles: Sequence[Tile], okey: Tile) -> Prospects:
    packed, okeys = pack(tiles, okey)
    singles = held(packed) - twins(packed)
    lacks = _lacking_for_pairs(packed)
    spare = bits(singles if singles.bit_count() > lacks else 0)
    return _prospects(lacks - okeys, singles, {bit: singles - bit for bit in spare}, okey)


def _prospects(lacks: int, helpers: int, throws: dict[int, int], okey: Tile) -> Prospects:
    spares = {printed(TILE[bit], okey): mask for bit, mask in throws.items()}
    return Prospects(max(0, lacks), helpers, spares)


def _lacking_for_pairs(packed: int) -> int:
    pairs = twins(packed).bit_count()
    return FULL_RACK - pairs - min(ALL_PAIRS, held(packed).bit_count())


@lru_cache(maxsize=256)
def _best_sets(packed: int) -> tuple[int, list[_Sets]]:
    """The fewest faces that a finish lacks, and each choice of sets that lacks no more."""
    fewest, best = FULL_RACK, []
    for sets in _choices_of_sets(packed):
        rest = packed - sets[0]
        low = join(profile(rest & SUIT), profile(rest >> _BLACK & SUIT))
        high = join(profile(rest >> _BLUE & SUIT), profile(rest >> _YELLOW))
        lacks = sets[2] + join(low, high)[FULL_RACK - sets[1]]
        if lacks < fewest:
            fewest, best = lacks, [sets]
        elif lacks == fewest:
            best.append(sets)
    return fewest, best


@lru_cache(maxsize=256)
def _towards_melds(packed: int) -> tuple[int, int, dict[int, int]]:
    """The fewest faces lacking, the mask of those that help, and that mask after each spare.

    Tracing the best finishes back gives all this at once, without trying any draw.
    """
    fewest, best = _best_sets(packed)
    helpers = 0
    throws: dict[int, int] = {}
    for used, size, _lacks, for_sets, triples in best:
        for part, elsewhere in _parts(packed - used, FULL_RACK - size).items():
            elsewhere |= for_sets
            wanted, spares = _trace(part)
            helpers |= _freeing(elsewhere | wanted, triples)
            for bit, wanted in spares:
                throws[bit] = throws.get(bit, 0) | _freeing(elsewhere | wanted, triples)
    return fewest, helpers, throws


def _parts(packed: int, size: int) -> dict[tuple[int, int, int], int]:
    """Each suit with its share of some best finish, and the mask that the others then lack."""
    suits = [packed >> shift & SUIT for shift in _SHIFTS]
    red, black, blue, yellow = map(profile, suits)
    parts: dict[tuple[int, int, int], int] = {}
    for low, high in splits(join(red, black), join(blue, yellow), size):
        for first, second in product(splits(red, black, low), splits(blue, yellow, high)):
            one, two, three, four = zip(suits, first + second, _SHIFTS, strict=True)
            a, b, c, d = _trace(one)[0], _trace(two)[0], _trace(three)[0], _trace(four)[0]
            parts[one] = parts.get(one, 0) | b | c | d
            parts[two] = parts.get(two, 0) | a | c | d
            parts[three] = parts.get(three, 0) | a | b | d
            parts[four] = parts.get(four, 0) | a | b | c
    return parts


@lru_cache(maxsize=10_000)
def _trace(part: tuple[int, int, int]) -> tuple[int, tuple[tuple[int, int], ...]]:
    """What a suit lacks for its share; then each tile that it can spare, and what it then lacks."""
    suit, size, shift = part

    def wanted(suit: int) -> int:
        mask = lacking(suit, size)
        return (mask & SUIT) << shift | (mask >> SUIT_BITS) * (_ONES - (1 << shift))

    spares = (bit for bit in bits(held(suit)) if profile(suit - bit)[size] == profile(suit)[size])
    return wanted(suit), tuple((bit << shift, wanted(suit - bit)) for bit in spares)


def _freeing(wanted: int, triples: tuple[int, ...]) -> int:
    """The wanted mask, plus each fourth colour that would free one of its tiles from a set."""
    for triple in triples:
        if wanted & triple:
            wanted |= _all_colours(triple) - triple
    return wanted


def _choices_of_sets(packed: int) -> list[_Sets]:
    choices = [_NO_SETS]
    for shift in range(0, SUIT_BITS, 2):
        if options := _sets_in(packed & 3 * _ONES << shift):
            choices += _together(choices, options)
    for index, (used, size, lacks, wanted, triples) in enumerate(choices):
        if size >= 12 and triples:  # four sets leave no room for a run, so they must grow instead
            choices[index] = used, FULL_RACK, lacks + FULL_RACK - size, wanted, triples
    return choices


def _together(these: list[_Sets], those: list[_Sets]) -> list[_Sets]:
    return [
        (used + more, size + places, lacks + short, wanted | wants, triples + others)
        for more, places, short, wants, others in those
        for used, size, lacks, wanted, triples in these
        if size + places <= FULL_RACK
    ]


@lru_cache(maxsize=512)  # of 81 ways to hold each of 13 numbers, the rest are rare
def _sets_in(column: int) -> list[_Sets]:
    """Each way to put the tiles of one number in one set or two."""
    once = _one_set(column)
    twice = [both for first in once for both in _together([first], _one_set(column - first[0]))]
    return list(dict.fromkeys(once + twice))


def _one_set(column: int) -> list[_Sets]:
    """The ways to make one set with every tile it can take; `_freeing` covers the rest."""
    mask = held(column)
    colours = mask.bit_count()
    if colours < 2:
        return []
    others = _all_colours(mask) - mask
    if colours == 2:
        return [(mask, 3, 1, others, (0,))]
    triples = map(sum, combinations(bits(mask), 3))
    return [(mask, 4, 4 - colours, others, ()), *((each, 3, 0, 0, (each,)) for each in triples)]


@cache
def _all_colours(mask: int) -> int:
    return _ONES << 2 * (TILE[lowest(mask)].number - 1)
