"""What a hand of 101 costs each seat. Fewer points are better."""

from collections.abc import Iterator

from okeybot.rules.events import Ending, Opening
from okeybot.rules.hand import Rules
from okeybot.rules.points import Doubling, Points, Reason
from okeybot.rules.yuzbir.turn import Turn, penalised
from okeybot.solver.yuzbir import rack_points
from okeybot.tiles import Tile, Tiles

PENALTY = 101
FINISHED = -101
NEVER_OPENED = 202


def for_finish(rules: Rules, seat: int, ending: Ending) -> Points:
    return Points(Reason.FINISH, seat, FINISHED, rules.side(seat), ending.doublings)


def for_rack(
    rules: Rules, seat: int, rack: Tiles, opening: Opening | None, okey: Tile, ending: Ending
) -> Iterator[Points]:
    """What a seat scores when the hand ends."""
    side = rules.side(seat)
    if seat == ending.finisher:
        yield for_finish(rules, seat, ending)
    elif ending.finisher in side:
        yield Points(Reason.PARTNER_FINISHED, seat, 0, side)
    elif opening is None:
        yield Points(Reason.NEVER_OPENED, seat, NEVER_OPENED, side, ending.doublings)
    else:
        left = rack_points(tuple(tile for tile in rack if tile is not okey), okey)
        doublings = (Doubling.OWN_PAIRS,) * opening.pairs + ending.doublings
        yield Points(Reason.RACK, seat, left, side, doublings)
        yield from [Points(Reason.OKEY_LEFT, seat, PENALTY, side, tile=okey)] * rack.count(okey)


def for_throw(rules: Rules, turn: Turn, tile: Tile) -> Iterator[Points]:
    """Any throw but the finishing one."""
    if tile in penalised(turn.laid, turn.okey):
        reason = Reason.THROWN_OKEY if tile is turn.okey else Reason.THROWN_FITTING
        yield Points(reason, turn.seat, PENALTY, rules.side(turn.seat), tile=tile)
