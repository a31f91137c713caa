"""What a rack can lay in one turn: the best opening, the most that it can shed, a way out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations
from math import inf
from typing import NamedTuple

from okeybot.solver.yuzbir.melds import (
    Meld,
    every_meld,
    every_pair,
    points_of,
    tile_for,
    tiles_of,
    worth_of,
)
from okeybot.solver.yuzbir.search import (
    OKEY_PENALTY,
    Barred,
    Goal,
    Memo,
    Piece,
    fits_a_meld,
    has_a_place,
    search,
)
from okeybot.tiles import Tile, Tiles, without

Swaps = tuple[tuple[Tile, int], ...]


@dataclass(frozen=True)
class Plan:
    """What to lay, in order: swaps, new melds, lay-offs. A number is a place on the table."""

    loose: Tiles
    melds: tuple[Meld, ...] = ()
    swaps: Swaps = ()
    lay_offs: tuple[tuple[Tile, Tile, int], ...] = ()  # the tile, its face and the meld

    @property
    def groups(self) -> tuple[Tiles, ...]:
        return tuple(meld.tiles for meld in self.melds)

    @property
    def points(self) -> int:
        return sum(meld.points for meld in self.melds)


class Position(NamedTuple):
    """An opened rack facing the table: what it may lay, and a taken tile that it must use."""

    rack: Tiles
    okey: Tile
    table: tuple[Meld, ...] = ()
    melds: bool = True
    pairs: bool = False
    owed: Tile | None = None
    barred: Barred = frozenset()
    lays_off: bool = True  # if not, its own opening is out of reach too, and `table` is empty


def best_opening(tiles: Sequence[Tile], okey: Tile) -> Plan:
    """The runs and sets with the highest total."""
    return opening(tuple(tiles), okey, keep=False) or Plan(tuple(tiles))


@lru_cache(maxsize=1024)  # at most 3 kB each
def opening(
    rack: Tiles, okey: Tile, *, pairs: bool = False, keep: bool = True, owed: Tile | None = None
) -> Plan | None:
    """The most points, or the most pairs, that keep a tile to throw and use the owed tile."""
    if owed and not pairs and not fits_a_meld(owed, rack, okey):
        return None
    pieces = search(rack, okey, Goal.WORTH, melds=not pairs, pairs=pairs, keep=keep, owed=owed)
    return None if pieces is None else _plan(pieces, rack, okey, owed)


@lru_cache(maxsize=256)
def opening_to_lay(
    rack: Tiles, okey: Tile, *, pairs: bool = False, keep: bool = True, owed: Tile | None = None
) -> Plan | None:
    """Of the openings that are worth as much as `opening`, the one that leaves fewest points."""
    best = opening(rack, okey, pairs=pairs, keep=keep, owed=owed)
    if best is None or not best.melds:
        return best

    def holding(held: Tiles) -> Plan | None:
        free, keeps = without(rack, *held), keep and not held
        if owed and owed not in free:
            return None
        pieces = search(free, okey, Goal.OPEN, melds=not pairs, pairs=pairs, keep=keeps, owed=owed)
        plan = _plan(pieces, free, okey, owed) if pieces else None
        return plan and replace(plan, loose=(*plan.loose, *held))

    # An okey that adds nothing to the worth may still do best to take a plain tile's place.
    helds: list[Tiles] = [()]
    for spare in range(1, rack.count(okey) + 1):
        rest = opening(without(rack, *[okey] * spare), okey, pairs=pairs, keep=False)
        if rest and worth_of(rest.melds) >= worth_of(best.melds):
            helds += dict.fromkeys(combinations(rack, spare))
    plans = filter(None, map(holding, helds))
    return max(plans, key=lambda plan: (worth_of(plan.melds), -rack_points(plan.loose, okey)))


def worth_within(okey: Tile, *, pairs: bool) -> Callable[[Tiles, Tile | None], float]:
    """Return a cached function for the worth of `opening`.

    It serves many parts of one rack, each with its owed tile or with None.
    """
    memo: Memo = {}

    @cache
    def worth(rack: Tiles, owed: Tile | None) -> float:
        pieces = search(
            rack, okey, Goal.WORTH, melds=not pairs, pairs=pairs, keep=True, owed=owed, shared=memo
        )
        if pieces is None:
            return -inf
        return len(pieces) if pairs else sum(points_of(piece.faces) for piece in pieces)

    return worth


def whole_rack(rack: Tiles, okey: Tile, owed: Tile | None = None) -> Plan | None:
    """All the tiles but one in runs and sets, whatever they are worth."""
    return way_out(Position(rack, okey, owed=owed))


def rack_points(rack: Tiles, okey: Tile) -> int:
    """What these tiles cost an opened player when the hand ends, before any doubling."""
    return sum(OKEY_PENALTY if tile is okey else tile.plays_as(okey).number for tile in rack)


@lru_cache(maxsize=512)  # at most 10 kB each, the table included
def shed(position: Position) -> Plan | None:
    """The plan that leaves the fewest points. None only if the owed tile cannot be used."""

    def cost(plan: Plan) -> int:
        return rack_points(plan.loose, position.okey)

    best = min(_plans(position, Goal.SHED), key=cost, default=None)
    if best is None or position.okey not in best.loose:
        return best
    # An okey with no place of its own does better to take that of a plain tile.
    helds = (
        held
        for size in range(1, best.loose.count(position.okey) + 1)
        for held in combinations(position.rack, size)
    )
    return min(
        [best, *(plan for held in helds for plan in _plans(position, Goal.SHED, held))],
        key=cost,
    )


def can_lay_owed(position: Position) -> bool:
    """Whether `shed` has a plan. It takes no search, since only the owed tile need be laid."""
    return any(
        owed is None or has_a_place(owed, rack, okey, table, barred, melds=melds, pairs=pairs)
        for _swaps, (rack, okey, table, melds, pairs, owed, barred, _) in _after_swaps(position)
    )


def way_out(position: Position) -> Plan | None:
    """A plan that leaves one tile, an okey if it can, since that finish pays double."""
    plan = next(_plans(position, Goal.OUT), None)
    return plan and next(_plans(position, Goal.OUT, (position.okey,)), plan)


def opening_out(position: Position, need: int) -> tuple[tuple[Meld, ...], Plan] | None:
    """For a rack that has not opened: an opening worth `need`, and the way out after it.

    The opening is of melds if the position allows them, else of pairs.
    """
    okey_last = _opening_out(position, need, (position.okey,))
    return okey_last or _opening_out(position, need, ())


def _opening_out(
    position: Position, need: int, held: Tiles, failed: frozenset[Meld] = frozenset()
) -> tuple[tuple[Meld, ...], Plan] | None:
    """Choose the opening meld by meld. Going out as if already opened bounds what is possible.

    A meld that has `failed` would fail beside any other too, so it is not tried again.
    """
    rack, okey, table, melds, _, owed, _, lays_off = position

    def worth(plan: Plan) -> int:
        return worth_of(meld for meld in plan.melds if meld.is_pair != melds)

    @cache
    def short() -> tuple[Meld, ...]:
        """The melds or pairs to try. As in the search, long runs add nothing new."""
        return every_meld(rack, okey, longest=5) if melds else every_pair(rack, okey)

    def reaches(tiles: Tiles) -> bool:
        best = opening(tiles, okey, pairs=not melds, keep=tiles == rack, owed=owed)
        return best is not None and worth(best) >= need

    if need > 0 and not reaches(rack):
        return None
    bound = max(_plans(position._replace(owed=None), Goal.OUT, held), key=worth, default=None)
    if bound is None or worth(bound) < need:
        return None
    if need <= 0:
        return (), bound

    def choices() -> Iterator[Meld]:
        """The melds to try, starting with the bound's own, which nearly always do."""
        for meld in bound.melds:
            if meld.is_pair != melds and meld.tiles.count(okey) <= rack.count(okey):
                yield meld
        for meld in short():
            # As in the search, an okey that stands for a spare tile adds nothing new.
            wild = (face for tile, face in zip(*meld, strict=True) if tile is okey)
            spare = without(rack, *meld.tiles)
            if owed is okey or not any(tile_for(face, okey) in spare for face in wild):
                yield meld

    for meld in choices():
        if (owed and owed not in meld.tiles) or meld in failed or len(meld.tiles) == len(rack):
            continue
        laid = (*table, meld) if lays_off else table
        rest = position._replace(rack=without(rack, *meld.tiles), table=laid, owed=None)
        if found := _opening_out(rest, need - meld.worth, held, failed):
            return (meld, *found[0]), found[1]
        failed |= {meld}
        hopeful = set(tiles_of(each for each in short() if each not in failed))
        if not reaches(tuple(tile for tile in rack if tile in hopeful or tile is owed)):
            break
    return None


def _plans(position: Position, goal: Goal, held: Tiles = ()) -> Iterator[Plan]:
    """The best plan that leaves the `held` tiles alone, after each choice of swaps."""
    choices = list(_after_swaps(position))
    # An okey can go wherever the tile that it was swapped for could, so going out takes them all.
    fewest = max(len(swaps) for swaps, _after in choices) if goal is Goal.OUT else 0
    for swaps, (rack, okey, table, melds, pairs, owed, barred, _) in choices:
        if len(swaps) < fewest or any(held.count(tile) > rack.count(tile) for tile in held):
            continue
        free = without(rack, *held)
        if owed and owed not in free:
            continue
        pieces = search(
            free,
            okey,
            goal,
            table=table,
            barred=barred,
            melds=melds,
            pairs=pairs,
            keep=not held,
            owed=owed,
        )
        if pieces is not None:
            plan = _plan(pieces, free, okey, owed)
            yield replace(plan, loose=(*plan.loose, *held), swaps=swaps)


def _after_swaps(position: Position, first: int = 0) -> Iterator[tuple[Swaps, Position]]:
    yield (), position
    rack, okey, table, _, _, owed, _, _ = position
    for onto, meld in enumerate(table[first:], first):
        for face in meld.swaps(okey):
            if (tile := tile_for(face, okey)) in rack:
                after = position._replace(
                    rack=(*without(rack, tile), okey),
                    table=(*table[:onto], meld.swapped(tile, okey), *table[onto + 1 :]),
                    owed=None if tile is owed else owed,
                )
                for swaps, last in _after_swaps(after, onto):
                    yield ((tile, onto), *swaps), last


def _plan(pieces: list[Piece], rack: Tiles, okey: Tile, owed: Tile | None) -> Plan:
    """Give each face a tile: the plain one while it lasts, and then an okey."""
    pieces = _joined(pieces)
    loose, tiles = list(rack), []
    for face in (face for piece in pieces for face in piece.faces):
        tiles.append(plain if (plain := tile_for(face, okey)) in loose else okey)
        loose.remove(tiles[-1])
    if owed is okey and okey not in tiles:
        loose[loose.index(okey)], tiles[0] = tiles[0], okey
    melds, lay_offs, unplaced = [], [], iter(tiles)
    for faces, onto in pieces:
        if onto is None:
            melds.append(Meld(tuple(next(unplaced) for _ in faces), faces))
        else:
            lay_offs += [(next(unplaced), face, onto) for face in faces]
    return Plan(tuple(loose), tuple(melds), lay_offs=tuple(lay_offs))


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Join the long runs that the search cut up."""
    joined: list[Piece] = []
    runs: dict[tuple[int, int], int] = {}  # the colour and number that would carry a run on
    for faces, onto in pieces:
        place = len(joined)
        if onto is None and faces[0].number < faces[1].number:
            place = runs.pop((faces[0].colour, faces[0].number), place)
            runs[faces[-1].colour, faces[-1].number + 1] = place
        if place < len(joined):
            joined[place] = Piece(joined[place].faces + faces)
        else:
            joined.append(Piece(faces, onto))
    return joined
