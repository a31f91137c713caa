"""What a hand of 101 costs each seat. Fewer points are better."""

from collections.abc import Iterator

from okeybot.rules.events import Ending, Opening
from okeybot.rules.hand import Rules
from okeybot.rules.moves import Move
from okeybot.rules.points import Doubling, Points, Reason
from okeybot.rules.yuzbir.moves import Open, Swap
from okeybot.rules.yuzbir.turn import Turn, penalised
from okeybot.solver.yuzbir import rack_points
from okeybot.tiles import Tile, Tiles

PENALTY = 101
FINISHED = -101
NEVER_OPENED = 202
SIDE_PENALTY = 10  # times the tile's number


def for_finish(rules: Rules, seat: int, ending: Ending) -> Points:
    doublings = ending.doublings + (Doubling.ONE_TURN,) * ending.one_turn
    return Points(Reason.FINISH, seat, FINISHED, rules.side(seat), doublings)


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
    """Yield the penalty, if there is one, for a throw that does not finish."""
    if tile in penalised(turn.laid, turn.okey):
        reason = Reason.THROWN_OKEY if tile is turn.okey else Reason.THROWN_FITTING
        yield Points(reason, turn.seat, PENALTY, rules.side(turn.seat), tile=tile)


def for_side_opening(rules: Rules, turn: Turn, move: Move) -> Iterator[Points]:
    """Yield the thrower's penalty when a seat opens with their tile.

    Where both okeys are in the opening, the taken one counts as the lower.
    """
    if isinstance(move, Open) and turn.owed:
        places = (place for meld in move.melds for place in zip(*meld, strict=True))
        face = min((face for tile, face in places if tile is turn.owed), key=lambda f: f.number)
        thrower, base = rules.left_of(turn.seat), SIDE_PENALTY * face.number
        doublings = (Doubling.SIDE_PAIRS,) * move.melds[0].is_pair
        yield Points(
            Reason.SIDE_OPENING, thrower, base, rules.side(thrower), doublings, turn.seat, face
        )


def for_swap(rules: Rules, turn: Turn, move: Move) -> Iterator[Points]:
    if isinstance(move, Swap):
        owner = turn.laid[move.onto].owner
        if turn.seat not in (side := rules.side(owner)):
            yield Points(Reason.SWAPPED_OKEY, owner, PENALTY, side, by=turn.seat, tile=move.tile)
