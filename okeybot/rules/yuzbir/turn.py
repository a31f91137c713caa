"""Laying tiles in a turn of 101.

It takes only one rack and the table, so a seat can try moves on its own view.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Self

from okeybot.rules.events import Ending, LaidMeld, Opening
from okeybot.rules.hand import FULL_TABLE, put
from okeybot.rules.moves import IllegalMove, Move
from okeybot.rules.yuzbir.moves import Lay, LayOff, Open, Swap
from okeybot.solver.yuzbir import (
    Barred,
    Meld,
    Plan,
    Position,
    can_lay_owed,
    opening,
    opening_to_lay,
    shed,
    tile_for,
    tiles_of,
    whole_rack,
    worth_of,
)
from okeybot.text import N_
from okeybot.tiles import Tile, Tiles, without

RACK_SIZE = 21
POINTS_TO_OPEN = 101
PAIRS_TO_OPEN = 5
MOST_ON_AN_END = 2  # in one turn, under the lay-off limit


@dataclass(frozen=True, repr=False)
class Turn:
    """A seat that has its tile and has not thrown yet. From any Turn, the turn can be ended."""

    seat: int
    rack: Tiles
    okey: Tile
    laid: tuple[LaidMeld, ...]
    openings: tuple[Opening | None, ...]
    rivals: tuple[int, ...] = ()  # the seats whose openings must be beaten
    owed: Tile | None = None
    played: tuple[Move, ...] = ()  # in this turn so far
    lay_off_limit: bool = False
    wait_to_lay_off: bool = False

    @property
    def opened(self) -> Opening | None:
        return self.openings[self.seat]

    @property
    def just_opened(self) -> bool:
        return any(isinstance(move, Open) for move in self.played)

    @property
    def voids(self) -> bool:
        """Whether all four have opened with pairs, which ends the hand at once."""
        return sum(each.pairs for each in self.openings if each) == FULL_TABLE

    def need(self, pairs: bool) -> int:
        """The points, or the pairs, that an opening must reach."""
        rivals = (self.openings[seat] for seat in self.rivals)
        beaten = [rival.value + 1 for rival in rivals if rival and rival.pairs == pairs]
        return max([PAIRS_TO_OPEN if pairs else POINTS_TO_OPEN, *beaten])

    def position(self, pairs: bool = False) -> Position:
        """The turn as the solver's `Position`.

        A seat that has not opened is taken to open with `pairs`.
        """
        pairs = self.opened.pairs if self.opened else pairs
        may_pair = pairs or any(each and each.pairs for each in self.openings)
        if self._waits:
            return Position(
                self.rack, self.okey, (), not pairs, may_pair, self.owed, lays_off=False
            )
        return Position(
            self.rack, self.okey, self._table, not pairs, may_pair, self.owed, self._barred
        )

    @property
    def _waits(self) -> bool:
        """Whether the table is out of reach in this turn, once the seat has opened."""
        return self.wait_to_lay_off and (self.just_opened or not self.opened)

    @property
    def _barred(self) -> Barred:
        """The faces that the lay-off limit bars: the first beyond it at each end of each run."""
        if not self.lay_off_limit:
            return frozenset()
        added = {(move.onto, move.face) for move in self.played if isinstance(move, LayOff)}
        barred = set()
        for onto, meld in enumerate(self._table):
            if not (meld.is_set or meld.is_pair):
                low, *_middle, high = (face for face in meld.faces if (onto, face) not in added)
                numbers = low.number - MOST_ON_AN_END - 1, high.number + MOST_ON_AN_END + 1
                barred |= {(onto, Tile.of(low.colour, n)) for n in numbers if 1 <= n <= 13}
        return frozenset(barred)

    @cached_property
    def _table(self) -> tuple[Meld, ...]:
        return tuple(laid.meld for laid in self.laid)

    def taking(self, tile: Tile) -> Self:
        return replace(self, rack=tuple(sorted((*self.rack, tile))), owed=tile)

    def opens(self, melds: tuple[Meld, ...]) -> bool:
        """Whether these melds are enough to open.

        A whole rack of melds is, while nobody has opened.
        """
        if melds and worth_of(melds) >= self.need(melds[0].is_pair):
            return True
        return len(tiles_of(melds)) == RACK_SIZE and not any(self.openings)

    def best_open(self, pairs: bool) -> Open | None:
        """The highest opening of this kind that may be laid now, leaving least on the rack."""
        best = opening(self.rack, self.okey, pairs=pairs, owed=self.owed)
        if best and self.opens(best.melds):
            best = opening_to_lay(self.rack, self.okey, pairs=pairs, owed=self.owed)
        elif best and not pairs and not any(self.openings):
            best = whole_rack(self.rack, self.okey, self.owed)
        return Open(best.melds) if best and self.opens(best.melds) else None

    @property
    def can_lay_owed(self) -> bool:
        """Whether the owed tile can still reach the table."""
        return can_lay_owed(self.position()) if self.opened else bool(self.move_for_owed())

    def move_for_owed(self) -> Move | None:
        """The next move towards putting the owed tile on the table; None if there is no way."""
        if not self.opened:
            return self.best_open(pairs=False) or self.best_open(pairs=True)
        plan = shed(self.position())
        return moves_of(plan)[0] if plan else None

    def play(self, move: Move) -> Self:
        if not self.opened and not isinstance(move, Open):
            raise IllegalMove(N_("You have not opened yet: open first."))
        match move:
            case Open(melds):
                after = self._open(melds)
            case Lay(melds):
                after = self._lay(melds)
            case LayOff() | Swap() if self._waits:
                raise IllegalMove(N_("You have just opened: lay off or swap in your next turn."))
            case LayOff(tile, face, onto):
                after = self._lay_off(tile, face, onto)
            case Swap(tile, onto):
                after = self._swap(tile, onto)
            case _:
                raise IllegalMove(N_("That move is not open to you now: choose another."))
        after = replace(after, played=(*self.played, move))
        if not after.rack:
            raise IllegalMove(N_("A turn ends with a throw: keep one tile."))
        if after.owed and not after.can_lay_owed:
            raise IllegalMove(N_("The tile that you took could not be laid then: lay it first."))
        return after

    def finish(self) -> Ending:
        """The ending that throwing the rack's one tile makes."""
        (last,) = self.rack
        return Ending(
            self.seat,
            tuple(meld.tiles for meld in self.laid if meld.owner == self.seat),
            last,
            pairs=self.opened is not None and self.opened.pairs,
            okey=last is self.okey,
            elden=self.just_opened and sum(map(bool, self.openings)) == 1,
        )

    def _open(self, melds: tuple[Meld, ...]) -> Self:
        if self.opened:
            raise IllegalMove(N_("You have opened already: lay your tiles instead."))
        after = self._with_new(melds)
        pairs = melds[0].is_pair
        if any(meld.is_pair != pairs for meld in melds):
            raise IllegalMove(N_("Open with melds or with pairs, not with both."))
        if not self.opens(melds):
            if pairs:
                raise IllegalMove(N_("You need {need} pairs to open."), need=self.need(pairs))
            raise IllegalMove(N_("You need {need} points to open."), need=self.need(pairs))
        if after.owed:
            raise IllegalMove(N_("Open with the tile that you took, or put it back."))
        opened = Opening(pairs, worth_of(melds))
        return replace(after, openings=put(self.openings, self.seat, opened))

    def _lay(self, melds: tuple[Meld, ...]) -> Self:
        after, allowed = self._with_new(melds), self.position()
        if not allowed.pairs and any(meld.is_pair for meld in melds):
            raise IllegalMove(N_("Nobody has opened with pairs yet: lay runs and sets."))
        if not allowed.melds and not all(meld.is_pair for meld in melds):
            raise IllegalMove(N_("You opened with pairs: lay pairs, or lay tiles off."))
        return after

    def _with_new(self, melds: tuple[Meld, ...]) -> Self:
        if not melds or not all(meld.is_valid(self.okey) for meld in melds):
            raise IllegalMove(N_("Those tiles make no run, set or pair: choose others."))
        laid = (*self.laid, *(LaidMeld(self.seat, *meld) for meld in melds))
        return self._placing(tiles_of(melds), laid)

    def _lay_off(self, tile: Tile, face: Tile, onto: int) -> Self:
        meld = self._meld(onto)
        if face not in meld.ends(self.okey) or tile not in (self.okey, tile_for(face, self.okey)):
            raise IllegalMove(N_("That tile does not fit there: choose another place."))
        if (onto, face) in self._barred:
            raise IllegalMove(N_("That end has had its two tiles: add more in your next turn."))
        return self._placing((tile,), self._changed(onto, meld.extended(tile, face, self.okey)))

    def _swap(self, tile: Tile, onto: int) -> Self:
        meld = self._meld(onto)
        if tile is self.okey or tile.plays_as(self.okey) not in meld.swaps(self.okey):
            raise IllegalMove(N_("No okey there stands for that tile: choose another."))
        after = self._placing((tile,), self._changed(onto, meld.swapped(tile, self.okey)))
        return replace(after, rack=tuple(sorted((*after.rack, self.okey))))

    def _meld(self, number: int) -> Meld:
        if number not in range(len(self.laid)):
            raise IllegalMove(N_("That meld is not on the table: choose another."))
        return self.laid[number].meld

    def _changed(self, number: int, meld: Meld) -> tuple[LaidMeld, ...]:
        return put(self.laid, number, LaidMeld(self.laid[number].owner, *meld))

    def _placing(self, tiles: Tiles, laid: tuple[LaidMeld, ...]) -> Self:
        try:
            rack = without(self.rack, *tiles)
        except ValueError:
            raise IllegalMove(N_("Those tiles are not on your rack: choose others.")) from None
        owed = None if self.owed in tiles else self.owed
        return replace(self, rack=rack, laid=laid, owed=owed)


def played_out(turn: Turn, moves: Iterable[Move]) -> Turn:
    return reduce(Turn.play, moves, turn)


def moves_of(plan: Plan) -> tuple[Move, ...]:
    return (
        *(Swap(*swap) for swap in plan.swaps),
        *([Lay(plan.melds)] if plan.melds else []),
        *(LayOff(*lay_off) for lay_off in plan.lay_offs),
    )


def penalised(laid: tuple[LaidMeld, ...], okey: Tile) -> frozenset[Tile]:
    """The tiles that it costs a penalty to throw: the okey, and all that fit the table (işlek)."""
    faces = (face for each in laid for face in (*each.meld.ends(okey), *each.meld.swaps(okey)))
    return frozenset((okey, *(tile_for(face, okey) for face in faces)))
