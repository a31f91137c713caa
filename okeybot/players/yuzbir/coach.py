"""The coach: hard's move, with the reason in one line."""

from typing import cast

from okeybot.players.yuzbir.hard import hard, hard_unwary, waits_for_elden
from okeybot.players.yuzbir.outlook import risk_of_waiting
from okeybot.players.yuzbir.values import keep_values
from okeybot.rules import Draw, Lay, LayOff, Move, Open, SeatView, Swap, Take, Throw, Yuzbir
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import FINISHED, NEVER_OPENED, PENALTY
from okeybot.rules.yuzbir.turn import played_out
from okeybot.solver.yuzbir import rack_points, tiles_of, worth_of
from okeybot.text import Translator
from okeybot.tiles.names import tile_name

WORTH_A_LESSON = 5  # points; the estimates cannot tell closer moves apart


def hint(view: SeatView, _: Translator) -> str:
    return _advice(view, hard(view), _) if view.moves else _standing(view, _)


def judge(view: SeatView, move: Move, _: Translator) -> tuple[Move, float, str] | None:
    """A better move, the points that it would roughly have saved, and why; None if all is well.

    Laying is judged at the throw, by what is left, since its order is a matter of taste.
    """
    better = hard(view)
    if isinstance(move, Throw) and offers.costs_penalty(view, move.tile):
        if not (isinstance(better, Throw) and offers.costs_penalty(view, better.tile)):
            tile = tile_name(move.tile, _, view.okey)
            return better, PENALTY, _("Throwing the {tile} cost 101 points.", tile=tile)
        return None
    cost = _cost(view, move, better)
    return (better, cost, _advice(view, better, _)) if cost >= WORTH_A_LESSON else None


def _cost(view: SeatView, move: Move, better: Move) -> float:
    if isinstance(move, Throw) and isinstance(better, Throw):
        values = keep_values(view)
        return values[move.tile] - values[better.tile]
    turn = offers.turn_of(view)
    if isinstance(move, Draw) and isinstance(better, Take) and view.left_tile:
        instead = played_out(turn, offers.everything(turn))
        turn = turn.taking(view.left_tile)
    elif isinstance(move, Throw):
        instead = turn
    else:
        return 0
    stake = rack_points(instead.rack, view.okey) if instead.opened else NEVER_OPENED
    left = played_out(turn, offers.everything(turn)).rack
    if len(left) == 1:
        return stake - FINISHED
    # What was not laid can mostly be laid later.
    return (stake - rack_points(left, view.okey)) * max(0.2, risk_of_waiting(view))


def _advice(view: SeatView, move: Move, _: Translator) -> str:
    laying = offers.lay_everything(view)
    if laying and offers.finish_points(view):
        return _("You can go out in this turn: tap Finish.")
    match move:
        case Throw(tile):
            name = tile_name(tile, _, view.okey)
            if not laying and _is_for_safety(view, move):
                return _(
                    "Throw the {tile}: it risks less if the next player opens with it.", tile=name
                )
            return _throw_advice(view, name, laying, _)
        case Take() if view.left_tile:
            name = tile_name(view.left_tile, _, view.okey)
            if view.openings[view.seat]:
                return _("Take the {tile}: you can lay it at once.", tile=name)
            return _("Take the {tile}: you can open with it.", tile=name)
        case Open(melds) if melds[0].is_pair:
            return _("Open with your {pairs} pairs: never opening costs 202.", pairs=len(melds))
        case Open(melds):
            return _("Open with {points} points: never opening costs 202.", points=worth_of(melds))
        case Lay(melds):
            count = len(tiles_of(melds))
            return _(
                "Lay {count} tiles: whatever stays on your rack counts against you.", count=count
            )
        case LayOff(tile):
            return _("Lay off the {tile}: it fits the table.", tile=tile_name(tile, _, view.okey))
        case Swap(tile):
            return _("Swap the {tile} for the okey on the table.", tile=tile_name(tile, _))
    if Take() in view.moves:
        if offers.turn_of(view).best_open(pairs=False):
            return _("Draw: you can open just as well without the left tile.")
        return _("Draw: the left tile only opens pairs, and melds are within reach.")
    return _("Draw: you cannot take the left tile in this turn.")


def _is_for_safety(view: SeatView, throw: Throw) -> bool:
    """Whether hard would throw another tile, but for the side penalty."""
    return cast(Yuzbir, view.rules).side_penalty and hard_unwary(view) != throw


def _throw_advice(view: SeatView, tile: str, laying: tuple[Move, ...], _: Translator) -> str:
    if len(view.rack) == 1:
        return _("Throw the {tile} to finish.", tile=tile)
    if not view.openings[view.seat]:
        if laying and waits_for_elden(view, played_out(offers.turn_of(view), laying)):
            return _(
                "Throw the {tile} and wait: one more tile goes out elden, for double.", tile=tile
            )
        if laying:
            return _(
                "Throw the {tile} and wait: melds are within reach, and pairs count double.",
                tile=tile,
            )
        return _("Throw the {tile}: it does least for your opening.", tile=tile)
    return _("Throw the {tile}: it costs more on your rack than it promises.", tile=tile)


def _standing(view: SeatView, _: Translator) -> str:
    if view.openings[view.seat]:
        points = offers.rack_cost(view)
        return _("Your rack counts {points}: look for tiles that fit the table.", points=points)
    return _(
        "To open, you hold {points} of {points_needed} points or {pairs} of {pairs_needed} pairs.",
        **offers.progress(view)._asdict(),
    )
