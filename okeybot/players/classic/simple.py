"""The players that judge a rack at a glance: greedy, easy and normal."""

from okeybot.players.classic.outlook import free_throws, unseen
from okeybot.rules import Finish, Move, SeatView, Show, Take, Throw
from okeybot.solver import distance, fits, melded_without
from okeybot.tiles import Tile


def plain_move(view: SeatView) -> Move | None:
    """The move that needs no thought, if there is one."""
    for move in (Show(), Finish()):
        if move in view.moves:
            return move
    if not view.must_throw and not view.pile:
        return Take()
    return view.moves[0] if len(view.moves) == 1 else None


def normal(view: SeatView) -> Move:
    if move := plain_move(view):
        return move
    rack, okey, left = view.rack, view.okey, view.left_tile
    if left and not view.must_throw:
        return Take() if distance((*rack, left), okey) < distance(rack, okey) else view.moves[0]
    throws = free_throws(rack, okey, unseen(view))
    return Throw(max(throws, key=lambda tile: throws[tile].outs))


def greedy(view: SeatView) -> Move:
    if move := plain_move(view):
        return move
    rack, okey, left = view.rack, view.okey, view.left_tile
    if left and not view.must_throw:
        return Take() if fits(left, rack, okey) else view.moves[0]
    rest = melded_without(rack, okey)
    return Throw(max(rest, key=lambda tile: (rest[tile], tile is not okey, tile is Tile.F)))


easy = greedy
