"""Hard: counts the unseen tiles, plays for pairs too, and weighs opening against waiting."""

from functools import reduce

from okeybot.players.yuzbir.outlook import chance_of_melds, risk_of_waiting
from okeybot.players.yuzbir.values import keep_values
from okeybot.rules import Draw, Move, Open, SeatView, Take, Throw
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import NEVER_OPENED
from okeybot.rules.yuzbir.turn import Turn
from okeybot.solver.yuzbir import best_opening, rack_points

AFTER_MELDS = 15  # the usual score of a seat that opens with melds


def hard(view: SeatView) -> Move:
    if not view.must_throw:
        return Take() if _takes(view) else Draw()
    turn = offers.turn_of(view)
    moves = offers.everything(turn)
    if moves and (turn.owed or not _waits(view, turn, moves)):
        return moves[0]
    values, penalised = keep_values(view), offers.penalised_throws(view)
    return Throw(min(values, key=lambda tile: (tile in penalised, values[tile])))


def after(turn: Turn, moves: tuple[Move, ...]) -> Turn:
    return reduce(Turn.play, moves, turn)


def _takes(view: SeatView) -> bool:
    if Take() not in view.moves or view.left_tile is None:
        return False
    turn = offers.turn_of(view).taking(view.left_tile)
    return bool(turn.opened) or not _waits(view, turn, offers.everything(turn))


def _waits(view: SeatView, turn: Turn, moves: tuple[Move, ...]) -> bool:
    """Whether waiting promises a lower score than opening with pairs, whose rack counts twice."""
    if not (isinstance(moves[0], Open) and moves[0].melds[0].is_pair):
        return False
    left = after(turn, moves).rack
    if len(left) == 1:
        return False
    now = min(NEVER_OPENED, rack_points(left, view.okey))  # twice the half that usually stays
    hope = chance_of_melds(view, turn.need(False) - best_opening(turn.rack, view.okey).points)
    risk = risk_of_waiting(view)
    return risk * NEVER_OPENED + (1 - risk) * (hope * AFTER_MELDS + (1 - hope) * now) < now
