"""The coach: the expert's move, and how many points it is better than the alternative."""

from collections import Counter
from typing import NamedTuple

from okeybot.players.yuzbir.expert import Choice, choices, margin_after
from okeybot.rules import Draw, Lay, LayOff, Move, Open, PutBack, SeatView, Swap, Take, Throw
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import PENALTY
from okeybot.rules.yuzbir.turn import played_out
from okeybot.solver.yuzbir import rack_points, tiles_of, worth_of
from okeybot.text import Translator
from okeybot.tiles import Tile
from okeybot.tiles.names import tile_name

_ERROR = 5  # points for each rack of a side


class Advice(NamedTuple):
    """The best move, the move that it is compared with, and its lead in points of margin."""

    move: Move
    rival: Move | None
    gain: float


def error(view: SeatView) -> float:
    """The points within which the model cannot tell two moves apart."""
    return _ERROR * len(view.rules.side(view.seat))


def advise(view: SeatView) -> Advice:
    """The expert's move for a seat on turn, against the best move of another kind or tile."""
    found = choices(view)
    best = _plainest(view, found)
    move, others = best.moves[0], [each for each in found if each is not best]
    rivals = [each for each in others if _lays(each.moves[0]) != _lays(move)]
    if not rivals and not _lays(move):
        rivals = [each for each in others if each.moves[0] != move]
    if not rivals:
        return Advice(move, None, 0)
    return Advice(move, rivals[0].moves[0], best.margin - rivals[0].margin)


def _plainest(view: SeatView, found: list[Choice]) -> Choice:
    """The best choice or, where that is about as good, the opening that the screen proposes."""
    if not isinstance(found[0].moves[0], Open):
        return found[0]
    proposed = offers.proposed_openings(view)
    close = (each for each in found if each.margin > found[0].margin - error(view))
    return next((each for each in close if each.moves[0] in proposed), found[0])


def hint(view: SeatView, _: Translator) -> str:
    if not view.moves:
        return _standing(view, _)
    if view.moves == (Draw(),):
        return _("Draw: you cannot take the left tile in this turn.")
    if view.must_throw and len(view.rack) == 1:
        return _("Throw the {tile} to finish.", tile=tile_name(view.rack[0], _, view.okey))
    if not offers.finish_points(view):
        return _tell(view, advise(view), _)
    found = choices(view)
    gain = found[0].margin - max(each.margin for each in found if not each.kept)
    if gain < error(view):
        return _("You can go out in this turn: tap Finish.")
    return _(
        "{move} and wait for double: about {points} points better than Finish.",
        move=_order(view, found[0].moves[0], _),
        points=round(gain),
    )


def judge(view: SeatView, move: Move, _: Translator) -> tuple[Move, float, str] | None:
    """A better move, the points that it would have gained, and why; None if all is well.

    A move that finishes, or leads to a finish, is never faulted.
    """
    if view.moves == (move,) or isinstance(move, PutBack):
        return None
    if _lays(move) and _goes_out(view, move):
        return None
    best, *_others = found = choices(view)
    if move == (better := best.moves[0]):
        return None
    if _is_penalised(view, move) and not _is_penalised(view, better):
        assert isinstance(move, Throw)
        tile = tile_name(move.tile, _, view.okey)
        return better, PENALTY, _("Throwing the {tile} cost 101 points.", tile=tile)
    if _lays(move):
        cost = best.margin - margin_after(view, move)
    else:
        cost = best.margin - next(each.margin for each in found if each.moves[0] == move)
    if cost < error(view):
        return None
    return better, cost, _tell(view, Advice(better, move, cost), _)


def _lays(move: Move) -> bool:
    return isinstance(move, Lay | LayOff | Swap)


def _is_penalised(view: SeatView, move: Move) -> bool:
    return isinstance(move, Throw) and offers.costs_penalty(view, move.tile)


def _goes_out(view: SeatView, laying: Move) -> bool:
    turn = offers.turn_of(view).play(laying)
    return len(played_out(turn, offers.everything(turn)).rack) == 1


def _tell(view: SeatView, advice: Advice, _: Translator) -> str:
    move, rival, gain = advice
    order, points, clear = _order(view, move, _), round(gain), gain >= error(view)
    if _lays(move) and not clear:
        return _("{move}.", move=order) if _left_out(view, move) else _why_lay(view, move, _)
    if rival is None:
        return _("{move}.", move=order)
    if isinstance(move, Throw) and isinstance(rival, Throw):
        words = {"move": order, "tile": tile_name(rival.tile, _, view.okey), "points": points}
        if clear:
            return _("{move}: about {points} points better than {tile}.", **words)
        return _("{move}; {tile} is about as good.", **words)
    words = {"move": order, "doing": _doing(view, move, rival, _), "points": points}
    if clear:
        return _("{move}: about {points} points better than {doing}.", **words)
    return _("{move}: {doing} is about as good.", **words)


def _order(view: SeatView, move: Move, _: Translator) -> str:
    """The move as an instruction, which a translation may put in the middle of its sentence."""
    if left_out := _left_out(view, move):
        name = tile_name(left_out, _, view.okey)
        return _("{move}, without {tile}", move=_plain_order(view, move, _), tile=name)
    return _plain_order(view, move, _)


def _plain_order(view: SeatView, move: Move, _: Translator) -> str:
    match move:
        case Throw(tile):
            return _("Throw {tile}", tile=tile_name(tile, _, view.okey))
        case Take() if view.left_tile:
            return _("Take {tile}", tile=tile_name(view.left_tile, _, view.okey))
        case Open(melds) if melds[0].is_pair:
            return _("Open with your {pairs} pairs", pairs=len(melds))
        case Open(melds):
            return _("Open with {points} points", points=worth_of(melds))
        case Lay(melds):
            return _("Lay {count} tiles", count=len(tiles_of(melds)))
        case LayOff(tile):
            return _("Lay off {tile}", tile=tile_name(tile, _, view.okey))
        case Swap(tile):
            return _("Swap {tile} for the okey", tile=tile_name(tile, _))
    return _("Draw from the pile")


def _left_out(view: SeatView, move: Move) -> Tile | None:
    """A tile that the screen proposes to lay and this move does not: the okey, or the highest."""
    if not isinstance(move, Lay):
        return None
    usual = offers.proposed_openings(view) or offers.lay_everything(view)
    melds = (meld for each in usual if isinstance(each, Lay) for meld in each.melds)
    proposed = tiles_of([meld for meld in melds if meld.is_pair == move.melds[0].is_pair])
    left = (Counter(proposed) & Counter(view.rack)) - Counter(tiles_of(move.melds))
    return max(left, key=lambda tile: rack_points((tile,), view.okey), default=None)


def _doing(view: SeatView, move: Move, rival: Move, _: Translator) -> str:
    """The rival move, as the end of "better than …"."""
    match rival:
        case Draw():
            return _("drawing")
        case Take() if view.left_tile:
            return _("taking {tile}", tile=tile_name(view.left_tile, _, view.okey))
        case Throw():
            return _("waiting")
    if _lays(move):
        return _("what you laid")
    return _("opening now") if isinstance(rival, Open) else _("laying tiles now")


def _why_lay(view: SeatView, move: Move, _: Translator) -> str:
    match move:
        case Open(melds) if melds[0].is_pair:
            return _("Open with your {pairs} pairs: never opening costs 202.", pairs=len(melds))
        case Open(melds):
            return _("Open with {points} points: never opening costs 202.", points=worth_of(melds))
        case LayOff(tile):
            return _("Lay off the {tile}: it fits the table.", tile=tile_name(tile, _, view.okey))
        case Swap(tile):
            return _("Swap the {tile} for the okey on the table.", tile=tile_name(tile, _))
    assert isinstance(move, Lay)
    count = len(tiles_of(move.melds))
    return _("Lay {count} tiles: whatever stays on your rack counts against you.", count=count)


def _standing(view: SeatView, _: Translator) -> str:
    if view.openings[view.seat]:
        points = offers.rack_cost(view)
        return _("Your rack counts {points}: look for tiles that fit the table.", points=points)
    return _(
        "To open, you hold {points} of {points_needed} points or {pairs} of {pairs_needed} pairs.",
        **offers.progress(view)._asdict(),
    )
