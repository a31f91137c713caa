"""Hard: counts the unseen tiles, plays for pairs too, and weighs opening against waiting."""

from okeybot.players.yuzbir.outlook import chance_of_elden, chance_of_melds, risk_of_waiting
from okeybot.players.yuzbir.values import keep_values
from okeybot.rules import Draw, Move, SeatView, Take, Throw
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import FINISHED, NEVER_OPENED
from okeybot.rules.yuzbir.turn import Turn, played_out
from okeybot.solver.yuzbir import best_opening, rack_points

AFTER_MELDS = 15  # the usual score of a seat that opens with melds


def hard(view: SeatView) -> Move:
    if not view.must_throw:
        return Take() if _takes(view) else Draw()
    turn = offers.turn_of(view)
    moves, spare = offers.everything(turn), view.rack
    if moves and not turn.opened and not turn.owed:
        opened = played_out(turn, moves)
        if _waits_for_elden(view, opened):
            moves, spare = (), opened.rack
        elif _waits_for_melds(view, turn, opened):
            moves = ()
    if moves:
        return moves[0]
    values, costly = keep_values(view), offers.penalised_throws(view)
    return Throw(min(spare, key=lambda tile: (tile in costly, values[tile])))


def _takes(view: SeatView) -> bool:
    if Take() not in view.moves or view.left_tile is None:
        return False
    turn = offers.turn_of(view).taking(view.left_tile)
    if turn.opened:
        return True
    opened = played_out(turn, offers.everything(turn))
    # A taken tile forces the opening, so a rack that waits takes only the tile that goes out.
    waiting = _waits_for_elden(view, opened) and len(best_opening(view.rack, view.okey).loose) == 1
    return not (waiting or _waits_for_melds(view, turn, opened))


def _waits_for_elden(view: SeatView, opened: Turn) -> bool:
    """Whether a rack one tile from going out should stay closed, for the chance of elden.

    Where openings rise it never should, since a rival could put the opening out of reach.
    """
    if any(view.openings) or opened.rivals or len(opened.rack) != 2 or _in_pairs(opened):
        return False
    risk = risk_of_waiting(view)
    return (1 - risk) * chance_of_elden(view, opened.laid) * -FINISHED > risk * NEVER_OPENED


def _waits_for_melds(view: SeatView, turn: Turn, opened: Turn) -> bool:
    """Whether waiting promises a lower score than opening with pairs, whose rack counts twice."""
    if not _in_pairs(opened) or len(opened.rack) == 1:
        return False
    now = min(NEVER_OPENED, rack_points(opened.rack, view.okey))  # twice the half that stays
    hope = chance_of_melds(view, turn.need(False) - best_opening(turn.rack, view.okey).points)
    risk = risk_of_waiting(view)
    return risk * NEVER_OPENED + (1 - risk) * (hope * AFTER_MELDS + (1 - hope) * now) < now


def _in_pairs(turn: Turn) -> bool:
    return bool(turn.opened and turn.opened.pairs)
