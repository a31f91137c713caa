"""101's options and its hand: the order of a turn, the left tile, and the ways that it ends."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from okeybot.rules.events import (
    Ending,
    Event,
    LaidMeld,
    Opening,
    Outcome,
    PenalisedThrow,
    moves_this_turn,
)
from okeybot.rules.hand import Hand, Rules, put
from okeybot.rules.moves import Draw, IllegalMove, Move, Take, Throw
from okeybot.rules.options import house_rule, option
from okeybot.rules.points import Points, Scores
from okeybot.rules.views import PublicView
from okeybot.rules.yuzbir.moves import Lay, LayOff, PutBack, Swap
from okeybot.rules.yuzbir.scoring import for_rack, for_side_opening, for_swap, for_throw
from okeybot.rules.yuzbir.turn import RACK_SIZE, Turn
from okeybot.text import N_
from okeybot.tiles import Tile, Tiles, without

HAND_COUNTS = {
    1: N_("1 hand"),
    3: N_("3 hands"),
    5: N_("5 hands"),
    7: N_("7 hands"),
    9: N_("9 hands"),
    11: N_("11 hands"),
}


@dataclass(frozen=True, kw_only=True)
class Yuzbir(Rules):
    game: ClassVar[str] = "101"
    title: ClassVar[str] = N_("101 Okey")
    turn_seconds: ClassVar[int] = 120

    hands: int = option(N_("hands"), N_("101: how many hands to play"), HAND_COUNTS, default=5)
    rising: bool = option(
        N_("rising"),
        N_("101: each opening must beat the opponents' best"),
        {False: N_("Fixed opening"), True: N_("Rising opening")},
        default=False,
    )
    side_penalty: bool = house_rule(
        N_("side-penalty"),
        "yandan açma",
        N_("Whoever opens with your throw costs you 10 times its number, or 20 with pairs"),
        on=N_("Side penalty"),
        off=N_("No side penalty"),
    )
    swap_penalty: bool = house_rule(
        N_("swap-penalty"),
        "okey çaldırma",
        N_("An opponent who takes an okey out of your meld costs you 101"),
        on=N_("Swap penalty"),
        off=N_("No swap penalty"),
    )
    lay_off_limit: bool = house_rule(
        N_("lay-off-limit"),
        "işleme sınırı",
        N_("At most two tiles go on each end of a run in one turn"),
        on=N_("Lay-off limit"),
        off=N_("No lay-off limit"),
    )
    wait_to_lay_off: bool = house_rule(
        N_("wait-to-lay-off"),
        "açınca işlememe",
        N_("No lay-off or swap in the turn in which you open"),
        on=N_("Wait to lay off"),
        off=N_("Lay off at once"),
    )
    one_turn_bonus: bool = house_rule(
        N_("one-turn-bonus"),
        "açıp bitme",
        N_("Opening and going out in one turn doubles your own score, even after others opened"),
        on=N_("One-turn bonus"),
        off=N_("No one-turn bonus"),
    )
    rise_over_partner: bool = house_rule(
        N_("rise-over-partner"),
        "eşe katlama",
        N_("With partners and a rising opening, your partner's must be beaten too"),
        on=N_("Rise over partner"),
        off=N_("Rise over opponents only"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hands not in HAND_COUNTS:
            raise ValueError("a match of 101 has 1, 3, 5, 7, 9 or 11 hands")

    @property
    def fixed_hands(self) -> int:
        return self.hands

    def standing(self, score: int) -> int:
        return -score

    def deal(self, wall: Tiles, starter: int) -> "YuzbirHand":
        return YuzbirHand.dealt(self, wall, starter, RACK_SIZE, openings=(None,) * self.seats)

    def is_over(self, scores: Scores, hands: int) -> bool:
        return hands >= self.hands

    def outcome(self, ending: Ending) -> Outcome:
        if ending.finisher is not None:
            return Outcome.FINISH
        return Outcome.ALL_PAIRS if ending.void else Outcome.PILE_OUT

    def turn(self, state: "YuzbirHand | PublicView", seat: int, rack: Tiles) -> Turn:
        """Make the `Turn` on which a seat can try its moves under these rules."""
        on_turn = seat == state.turn
        return Turn(
            seat,
            rack,
            state.okey,
            state.laid,
            state.openings,
            rivals=self._rivals(seat),
            owed=state.owed if on_turn else None,
            played=moves_this_turn(state.events) if on_turn else (),
            lay_off_limit=self.lay_off_limit,
            wait_to_lay_off=self.wait_to_lay_off,
        )

    def _rivals(self, seat: int) -> tuple[int, ...]:
        spared = (seat,) if self.rise_over_partner else self.side(seat)
        return tuple(other for other in self.all_seats if self.rising and other not in spared)

    def finish(self, turn: Turn) -> Ending:
        """The ending that throwing the rack's one tile makes."""
        ending = turn.finish()
        bonus = self.one_turn_bonus and turn.just_opened and not ending.elden
        return replace(ending, one_turn=bonus)

    def for_laying(self, turn: Turn, move: Move) -> Iterator[Points]:
        """Yield the penalties that a legal move by this seat costs the others."""
        if self.side_penalty:
            yield from for_side_opening(self, turn, move)
        if self.swap_penalty:
            yield from for_swap(self, turn, move)

    def _in_force(self, name: str) -> bool:
        idle = name == "rise_over_partner" and not (self.rising and self.partners)
        return super()._in_force(name) and not idle


@dataclass(frozen=True, kw_only=True, repr=False)
class YuzbirHand(Hand):
    rules: Yuzbir
    laid: tuple[LaidMeld, ...] = ()
    openings: tuple[Opening | None, ...]
    owed: Tile | None = None

    def on_table(self) -> dict[str, Any]:
        return {"laid": self.laid, "openings": self.openings, "owed": self.owed}

    def moves(self) -> tuple[Move, ...]:
        """The simple moves; while a taken tile is owed, also one that works towards laying it."""
        if not self.must_throw:
            return (Draw(), Take()) if self._may_take else (Draw(),)
        if not self.owed:
            return tuple(map(Throw, dict.fromkeys(self.rack)))
        moves = (PutBack() if self._just(Take) else None, self._turn.move_for_owed())
        return tuple(move for move in moves if move)

    def play(self, move: Move) -> Self:
        match move:
            case Draw():
                return self._draw()
            case Take():
                self._check_may_pick_up()
                if not self._may_take:
                    raise IllegalMove(N_("You cannot lay that tile in this turn: draw instead."))
                taken = self._take()
                return replace(taken, owed=taken.new_tile)
            case PutBack() if self.owed and self._just(Take):
                return self._put_back(self.owed)
            case Lay() | LayOff() | Swap():
                return self._lay(move)
            case Throw(tile):
                return self._end_turn(tile)
        raise IllegalMove(N_("That move is not open to you now: choose another."))

    @property
    def _turn(self) -> Turn:
        return self.rules.turn(self, self.turn, self.rack)

    @property
    def _may_take(self) -> bool:
        if self._just(PutBack):
            return False
        return self._turn.taking(self.discards[self.rules.left_of(self.turn)][-1]).can_lay_owed

    def _just(self, kind: type[Move]) -> bool:
        return isinstance(self.events[-1].move, kind)

    def _put_back(self, tile: Tile) -> Self:
        left = self.rules.left_of(self.turn)
        return replace(
            self,
            racks=put(self.racks, self.turn, without(self.rack, tile)),
            discards=put(self.discards, left, (*self.discards[left], tile)),
            events=(*self.events, Event(self.turn, PutBack(), tile)),
            must_throw=False,
            new_tile=None,
            owed=None,
        )

    def _lay(self, move: Lay | LayOff | Swap) -> Self:
        self._check_has_picked_up()
        before = self._turn
        turn = before.play(move)
        event = Event(self.turn, move, None if isinstance(move, Lay) else move.tile)
        hand = replace(
            self,
            racks=put(self.racks, self.turn, turn.rack),
            laid=turn.laid,
            openings=turn.openings,
            owed=turn.owed,
            events=(*self.events, event),
            points=(*self.points, *self.rules.for_laying(before, move)),
            new_tile=self.new_tile if self.new_tile in turn.rack else None,
        )
        if turn.voids:
            return replace(hand, ending=Ending(void=True), points=(), owed=None)
        return hand

    def _end_turn(self, tile: Tile) -> Self:
        if self.owed:
            raise IllegalMove(N_("The tile that you took must go on the table: lay it first."))
        hand = self._throw(tile)
        if len(self.rack) == 1:
            return hand.ended(self.rules.finish(self._turn))
        if penalty := tuple(for_throw(self.rules, self._turn, tile)):
            events = (*self.events, PenalisedThrow(*hand.events[-1]))
            hand = replace(hand, events=events, points=self.points + penalty)
        return hand if self.pile else hand.ended(Ending())

    def ended(self, ending: Ending) -> Self:
        """The hand with its racks scored."""
        points = self.points
        for seat, (rack, opening) in enumerate(zip(self.racks, self.openings, strict=True)):
            points += tuple(for_rack(self.rules, seat, rack, opening, self.okey, ending))
        return replace(self, ending=ending, points=points)
