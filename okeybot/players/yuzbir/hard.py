"""Hard: counts the unseen tiles, plays for pairs too, and does not lay just because it can."""

from dataclasses import replace
from functools import reduce

from okeybot.players.yuzbir.outlook import keep_values, rack_sizes, turns_left
from okeybot.rules import Draw, Move, Open, SeatView, Take, Throw
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import NEVER_OPENED, PENALTY
from okeybot.rules.yuzbir.turn import Turn
from okeybot.solver.yuzbir import best_opening, rack_points
from okeybot.tiles import Tile

POINTS_A_TURN = 12  # what a turn adds to the best opening, on average
AFTER_MELDS = 15  # the usual score of a seat that opens with melds
HOLD = 1
RISK = 0.1


def hard(view: SeatView) -> Move:
    if not view.must_throw:
        return Take() if _takes(view) else Draw()
    if move := _laying(view):
        return move
    costs = throw_costs(view)
    penalised = offers.penalised_throws(view)
    return Throw(min(costs, key=lambda tile: (tile in penalised, costs[tile])))


def throw_costs(view: SeatView) -> dict[Tile, float]:
    penalised = offers.penalised_throws(view)
    return {
        tile: value + PENALTY * (tile in penalised) for tile, value in keep_values(view).items()
    }


def after(turn: Turn, moves: tuple[Move, ...]) -> Turn:
    return reduce(Turn.play, moves, turn)


def risk_of_waiting(view: SeatView) -> float:
    """The chance that the hand ends before this seat's next turn."""
    if turns_left(view) < 1:
        return 1.0
    rivals = (size for seat, size in enumerate(rack_sizes(view)) if seat != view.seat)
    return min(1.0, sum(0.3 if size <= 3 else 0.1 if size <= 6 else 0.01 for size in rivals))


def waits_to_open(view: SeatView, turn: Turn, moves: tuple[Move, ...]) -> bool:
    """Whether to pass these moves over. Only pairs, whose rack counts twice, are worth passing."""
    if not (isinstance(moves[0], Open) and moves[0].melds[0].is_pair):
        return False
    left = after(turn, moves).rack
    if len(left) == 1:
        return False
    now = min(NEVER_OPENED, rack_points(left, view.okey))  # twice the half that usually stays
    lacking = turn.need(pairs=False) - best_opening(turn.rack, view.okey).points
    hope = min(0.9, max(0.0, 1 - lacking / (2 * POINTS_A_TURN * max(1, turns_left(view)))))
    risk = risk_of_waiting(view)
    return risk * NEVER_OPENED + (1 - risk) * (hope * AFTER_MELDS + (1 - hope) * now) < now


def _takes(view: SeatView) -> bool:
    if Take() not in view.moves or view.left_tile is None:
        return False
    turn = offers.turn_of(view).taking(view.left_tile)
    return bool(turn.opened) or not waits_to_open(view, turn, offers.everything(turn))


def _laying(view: SeatView) -> Move | None:
    turn, moves = offers.turn_of(view), offers.lay_everything(view)
    if not moves or turn.owed:
        return next(iter(moves), None)
    if not turn.opened:
        return None if waits_to_open(view, turn, moves) else moves[0]
    if (
        HOLD
        and view.okey in turn.rack
        and risk_of_waiting(view) < RISK
        and len(after(turn, moves).rack) > 1
    ):
        plain = tuple(tile for tile in turn.rack if tile is not view.okey)
        moves = offers.everything(replace(turn, rack=plain))
    return next(iter(moves), None)
