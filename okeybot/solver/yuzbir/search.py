"""The one exact search behind every 101 answer: which faces go into which melds.

Tiles are settled from the lowest number up, so few states differ and a memo catches them. Two
facts keep the choices few. A run of six or more splits into runs of three to five. And an okey
need only stand in for a tile that is not there, since otherwise the two can change places.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from okeybot.solver.yuzbir.melds import SETS_AND_RUNS, TRIOS, Meld
from okeybot.tiles import FACES, Tile, Tiles

# A state is one integer: two bits a face, ordered by number, and these fields above them.
_ORDER = sorted(FACES, key=lambda face: (face.number, face.colour))
_BIT = {face: 1 << 2 * place for place, face in enumerate(_ORDER)}
_ONES = sum(_BIT.values())
_RACK = 3 * _ONES
_OKEYS_AT, _ENDS_AT = 104, 108
_OKEY, _KEEP, _OWED, _NEXT_END = 1 << _OKEYS_AT, 1 << 106, 1 << 107, 1 << _ENDS_AT

_IMPOSSIBLE = -(10**9)
_FIRST = 1000  # the weight of what counts most; the points of the other kind only break ties
OKEY_PENALTY = 101


class Goal(Enum):
    WORTH = auto()  # the most points in melds or, where melds are not allowed, the most pairs
    OPEN = auto()  # the same, and then the fewest points left on the rack
    SHED = auto()  # the fewest points left on the rack
    OUT = auto()  # nothing left but the tile that is kept, and then the most worth


class Piece(NamedTuple):
    """A new meld or pair, or faces laid off in this order on the table's meld number `onto`."""

    faces: Tiles
    onto: int | None = None


Barred = frozenset[tuple[int, Tile]]
"""Lay-offs that fit but are not allowed: a meld's place on the table, and the face."""

Memo = dict[int, tuple[int, int, Piece | None]]
"""For each state: its value, the best state after it, and the piece that leads there."""


class _Candidate(NamedTuple):
    bits: int
    size: int
    worth: int
    piece: Piece


def _candidate(faces: Tiles, onto: int | None = None) -> _Candidate:
    worth = sum(face.number for face in faces) if onto is None else 0
    return _Candidate(sum(_BIT[face] for face in faces), len(faces), worth, Piece(faces, onto))


def _melds_from(face: Tile) -> list[_Candidate]:
    """The melds whose lowest plain tile is this one. Okeys go below it only if 13 is in the way."""
    return [
        _candidate(faces)
        for faces in SETS_AND_RUNS
        if len(faces) <= 5 and face in faces[:3]
        if faces[0].number == face.number or faces[-1].number == 13
    ]


_MELDS = [_melds_from(face) for face in _ORDER]
_PAIRS = [Piece((face, face)) for face in _ORDER]
_TRIOS = {face: [_candidate(trio).bits for trio in trios] for face, trios in TRIOS.items()}


def _pack(rack: Tiles, okey: Tile) -> int:
    return sum(_OKEY if tile is okey else _BIT[tile.plays_as(okey)] for tile in rack)


def fits_a_meld(tile: Tile, rack: Tiles, okey: Tile) -> bool:
    """Whether a run or set of the rack could hold the tile, found without a search."""
    if tile is okey:
        return True
    state = _pack(rack, okey)
    held, okeys = (state | state >> 1) & _ONES, state >> _OKEYS_AT
    return any((held & trio).bit_count() + okeys >= 3 for trio in _TRIOS[tile.plays_as(okey)])


def has_a_place(
    tile: Tile,
    rack: Tiles,
    okey: Tile,
    table: Sequence[Meld],
    barred: Barred,
    *,
    melds: bool,
    pairs: bool,
) -> bool:
    """Whether the tile can go into a new meld, a new pair or a lay-off, with a tile to spare."""
    hosts = (other for other in rack if other is not okey) if tile is okey else (tile,)
    if melds and len(rack) > 3 and any(fits_a_meld(host, rack, okey) for host in hosts):
        return True
    if pairs and len(rack) > 2 and (okey in rack or rack.count(tile) == 2):
        return True
    return any(
        candidate.size < len(rack)
        and (tile is okey or tile.plays_as(okey) in candidate.piece.faces)
        for candidates in _lay_offs(table, barred, okey, _pack(rack, okey))
        for candidate in candidates
    )


def _lay_offs(
    table: Sequence[Meld], barred: Barred, okey: Tile, state: int
) -> Iterator[list[_Candidate]]:
    """For each end on the table that the rack can reach, what could be laid off there."""
    held, okeys = (state | state >> 1) & _ONES, state >> _OKEYS_AT
    for onto, meld in enumerate(table):
        ends = [face for face in meld.ends(okey) if okeys or held & _BIT[face]]
        ends = [face for face in ends if (onto, face) not in barred]
        if ends and meld.is_set:
            yield [_candidate((face,), onto) for face in ends]
            continue
        for end in ends:
            candidates: list[_Candidate] = []
            faces: Tiles = ()
            for number in range(end.number, *((0, -1) if end < meld.faces[0] else (14, 1))):
                faces = (*faces, Tile.of(end.colour, number))
                candidate = _candidate(faces, onto)
                lacking = candidate.size - (candidate.bits & held).bit_count()
                if lacking > okeys or (onto, faces[-1]) in barred:
                    break
                candidates.append(candidate)
            yield candidates


def search(
    rack: Tiles,
    okey: Tile,
    goal: Goal,
    *,
    table: Sequence[Meld] = (),
    barred: Barred = frozenset(),
    melds: bool = True,
    pairs: bool = False,
    keep: bool = False,
    owed: Tile | None = None,
    shared: Memo | None = None,
) -> list[Piece] | None:
    """The best pieces, or None if there are none that `keep` a tile and use the `owed` one.

    Searches with no table may have a `shared` memo, if they ask the same of different racks.
    """
    start = _pack(rack, okey)
    # Each end of a table meld takes its turn just before the lowest face that could go there.
    ends = sorted(
        (min(candidate.bits & -candidate.bits for candidate in candidates), candidates)
        for candidates in _lay_offs(table, barred, okey, start)
    )
    end_count = len(ends)
    owed_bit = _BIT[owed.plays_as(okey)] if owed and owed is not okey else 0
    start += keep * _KEEP + bool(owed_bit) * _OWED
    weight, rack_point = {Goal.OPEN: (_FIRST, 1), Goal.SHED: (1, _FIRST)}.get(goal, (1, 0))
    a_pair, out = weight * (not melds), goal is Goal.OUT
    memo = {} if shared is None else shared

    def best(state: int) -> int:
        if state in memo:
            return memo[state][0]
        tiles, okeys, end = state & _RACK, state >> _OKEYS_AT & 3, state >> _ENDS_AT
        held = (tiles | tiles >> 1) & _ONES
        lowest = held & -held
        if state & _OWED and not held & owed_bit:
            return _IMPOSSIBLE
        value, after, piece = _IMPOSSIBLE, state, None
        if end < end_count and (ends[end][0] <= lowest or not lowest):
            candidates, base = ends[end][1], state + _NEXT_END
            value, after = best(base), base
        elif lowest:
            place = lowest.bit_length() >> 1
            candidates, base = _MELDS[place] if melds else [], state
            if not out or state & _KEEP:
                after = (state - lowest) & ~_KEEP
                value = best(after) - rack_point * (place // 4 + 1)
            if pairs and ((twin := tiles & 2 * lowest) or okeys):
                rest = state - (twin or lowest + _OKEY)
                rest &= ~_OWED if lowest == owed_bit else -1
                if (total := best(rest) + a_pair) >= value:
                    value, after, piece = total, rest, _PAIRS[place]
        elif pairs and okeys == 2 and not state & _KEEP:
            candidates, base, after, piece = [], state, state - 2 * _OKEY, Piece((okey, okey))
            value = best(after) + a_pair
        else:
            to_keep = bool(state & _KEEP)
            stuck = okeys < to_keep or (out and okeys > to_keep)
            return _IMPOSSIBLE if stuck else -rack_point * OKEY_PENALTY * okeys
        for bits, size, worth, tried in candidates:
            plain = held & bits
            if (missing := size - plain.bit_count()) <= okeys:
                rest = base - plain - missing * _OKEY
                rest &= ~_OWED if plain & owed_bit else -1
                if (total := best(rest) + weight * worth) > value:
                    value, after, piece = total, rest, tried
        memo[state] = value, after, piece
        return value

    found = best(start) > _IMPOSSIBLE // 2
    pieces, state = [], start
    while found and state in memo:
        _, state, piece = memo[state]
        pieces += [piece] if piece else []
    memo = {}  # `best` refers to itself, so the old one would wait for the garbage collector
    return pieces if found and (pieces or not owed) else None
