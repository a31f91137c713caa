"""What a screen or a computer may offer a seat in 101. Whatever is offered can be completed."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar, cast

from okeybot.rules.events import Ending
from okeybot.rules.moves import IllegalMove, Move
from okeybot.rules.points import Points
from okeybot.rules.views import SeatView
from okeybot.rules.yuzbir.hand import Yuzbir
from okeybot.rules.yuzbir.moves import Lay, LayOff, Open, Swap
from okeybot.rules.yuzbir.scoring import for_finish, for_rack
from okeybot.rules.yuzbir.turn import Turn, moves_of, penalised, played_out
from okeybot.solver.yuzbir import (
    Meld,
    every_meld,
    every_pair,
    opening,
    opening_out,
    shed,
    tile_for,
    tiles_of,
    way_out,
    whole_rack,
    worth_of,
    worth_within,
)
from okeybot.tiles import Tile, without

M = TypeVar("M", bound=Move)
_KINDS = (False, True)  # of opening: with melds, with pairs


class Progress(NamedTuple):
    """The best opening held now against what is needed: "87 of 101", "4 of 5 pairs"."""

    points: int
    points_needed: int
    pairs: int
    pairs_needed: int


def turn_of(view: SeatView) -> Turn:
    """The seat's rack before the table, on which moves can be tried."""
    return cast(Yuzbir, view.rules).turn(view, view.seat, view.rack)


def may_lay(view: SeatView) -> bool:
    """Whether the seat is between picking up and throwing."""
    return bool(view.moves) and view.must_throw


def progress(view: SeatView) -> Progress:
    """Measure how near a rack is to opening, on turn or off it.

    On turn, it counts only what keeps a tile and uses a taken one.

    Where an opening is proposed it counts that, which may be lower so as to go out.
    """
    turn = turn_of(view)
    proposed = {move.melds[0].is_pair: move for move in proposed_openings(view)}

    def held(pairs: bool) -> int:
        best = proposed.get(pairs) or opening(
            view.rack, view.okey, pairs=pairs, keep=may_lay(view), owed=turn.owed
        )
        return worth_of(best.melds) if best else 0

    return Progress(
        held(pairs=False), turn.need(pairs=False), held(pairs=True), turn.need(pairs=True)
    )


def rack_cost(view: SeatView) -> int:
    """What the rack would score if the pile ran out now."""
    opened = view.openings[view.seat]
    lines = for_rack(view.rules, view.seat, view.rack, opened, view.okey, Ending())
    return sum(line.total for line in lines)


def finish_points(view: SeatView) -> Points | None:
    """What laying everything and throwing the last tile would pay; None if it does not go out."""
    turn = played_out(turn_of(view), lay_everything(view))
    if not may_lay(view) or len(turn.rack) > 1 or turn.voids:
        return None
    return for_finish(view.rules, view.seat, cast(Yuzbir, view.rules).finish(turn))


def penalised_throws(view: SeatView) -> frozenset[Tile]:
    """The rack's tiles that it costs 101 to throw. The finishing tile never does."""
    if len(view.rack) == 1 and may_lay(view):
        return frozenset()
    return penalised(view.laid, view.okey).intersection(view.rack)


def costs_penalty(view: SeatView, tile: Tile) -> bool:
    return tile in penalised_throws(view)


def proposed_openings(view: SeatView) -> tuple[Open, ...]:
    """The best opening with melds, then the best with pairs, of those that may be laid now.

    Where an opening lets the rack go out in this turn, that one is the best.
    """
    turn = turn_of(view)
    if turn.opened or not may_lay(view):
        return ()
    proposals = ((_out_by_opening(turn, pairs) or [turn.best_open(pairs)])[0] for pairs in _KINDS)
    return tuple(move for move in proposals if isinstance(move, Open))


def may_open(view: SeatView, chosen: tuple[Meld, ...]) -> bool:
    """Whether `Open(chosen)` would be accepted."""
    return bool(_legal(view, [Open(chosen)]))


def opening_choices(view: SeatView, chosen: tuple[Meld, ...], *, pairs: bool) -> tuple[Meld, ...]:
    """Each meld (or pair) that can join those chosen and still lead to an opening.

    `chosen` is part of a proposal, or came from here. Each value that an okey can take makes a
    meld of its own. This solves a rack for every choice, so it is the dearest offer.
    """
    turn = turn_of(view)
    if turn.opened or not may_lay(view) or Counter(tiles_of(chosen)) - Counter(view.rack):
        return ()
    spare, need = without(view.rack, *tiles_of(chosen)), turn.need(pairs) - worth_of(chosen)
    still_owed = None if turn.owed in tiles_of(chosen) else turn.owed
    worth = worth_within(view.okey, pairs=pairs)
    elden = not pairs and _may_open_for_less(turn)

    def leads_on(meld: Meld) -> bool:
        rest, owed = without(spare, *meld.tiles), None if still_owed in meld.tiles else still_owed
        if not rest or (not owed and meld.worth >= need):
            return bool(rest)
        # Melds that differ only in where the okeys stand all leave this much, so it is solved once.
        sure = tuple(tile for tile in rest if tile not in meld.faces or tile is owed)
        if any(meld.worth + worth(tiles, owed) >= need for tiles in (sure, rest)):
            return True
        whole = whole_rack(rest, view.okey, owed) if elden else None
        return whole is not None and turn.opens((*chosen, meld, *whole.melds))

    return tuple(filter(leads_on, (every_pair if pairs else every_meld)(spare, view.okey)))


def new_melds(view: SeatView) -> tuple[Lay, ...]:
    """Each run, set and pair that an opened seat may lay, those without okeys first."""
    if not view.openings[view.seat]:
        return ()
    melds = (*every_meld(view.rack, view.okey), *every_pair(view.rack, view.okey))
    return _legal(view, (Lay((meld,)) for meld in melds))


def lay_offs(view: SeatView) -> tuple[LayOff, ...]:
    """Each tile on each end that it fits, in the table's order; the okey's come last."""
    okey, plain, wild = view.okey, [], []
    for onto, laid in enumerate(view.laid):
        ends = laid.meld.ends(okey)
        plain += [LayOff(tile_for(face, okey), face, onto) for face in ends]
        wild += [LayOff(okey, face, onto) for face in (ends[:1] if laid.meld.is_set else ends)]
    return _legal(view, (move for move in (*plain, *wild) if move.tile in view.rack))


def swaps(view: SeatView) -> tuple[Swap, ...]:
    moves = (
        Swap(tile_for(face, view.okey), onto)
        for onto, laid in enumerate(view.laid)
        for face in laid.meld.swaps(view.okey)
    )
    return _legal(view, moves)


def lay_everything(view: SeatView) -> tuple[Move, ...]:
    """The moves that leave one tile if any can, else those that leave the fewest points.

    A seat that has not opened, and cannot go out, starts with its best opening.
    The throw is not included.
    """
    return everything(turn_of(view)) if may_lay(view) else ()


def everything(turn: Turn) -> tuple[Move, ...]:
    if turn.voids:
        return ()
    if turn.opened:
        plan = way_out(turn.position()) or shed(turn.position())
        return moves_of(plan) if plan else ()
    for pairs in reversed(_KINDS):  # a finish with pairs pays double
        if moves := _out_by_opening(turn, pairs):
            return moves
    move = turn.best_open(pairs=False) or turn.best_open(pairs=True)
    return (move, *everything(turn.play(move))) if move else ()


def _out_by_opening(turn: Turn, pairs: bool) -> tuple[Move, ...]:
    """An opening of this kind and the moves after it that leave one tile; none if none do."""
    best = turn.best_open(pairs)
    if not best or (pairs and turn.play(best).voids):
        return ()
    if not pairs and not any(turn.openings):
        whole = whole_rack(turn.rack, turn.okey, turn.owed)
        if whole:
            return (Open(whole.melds),)
    found = opening_out(turn.position(pairs), turn.need(pairs))
    if found is None:
        return ()
    melds, plan = found
    if not plan.swaps:  # then the rest of its kind can go down with the opening
        more = tuple(meld for meld in plan.melds if meld.is_pair == pairs)
        return (Open(melds + more), *everything(turn.play(Open(melds + more))))
    return (Open(melds), *moves_of(plan))


def _may_open_for_less(turn: Turn) -> bool:
    """Whether the whole rack might go down at once and yet be worth less than is needed."""
    numbers = sorted(tile.plays_as(turn.okey).number for tile in turn.rack if tile is not turn.okey)
    low = sum(numbers[:-1]) < turn.need(pairs=False)
    return low and not any(turn.openings) and bool(whole_rack(turn.rack, turn.okey))


def _legal(view: SeatView, moves: Iterable[M]) -> tuple[M, ...]:
    turn, legal = turn_of(view), []
    for move in moves if may_lay(view) else ():
        with suppress(IllegalMove):
            turn.play(move)
            legal.append(move)
    return tuple(legal)
