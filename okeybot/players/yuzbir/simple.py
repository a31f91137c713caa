"""Easy and normal: take whenever allowed, lay all that can be laid, and throw a spare tile."""

from okeybot.rules import Draw, Move, SeatView, Take, Throw
from okeybot.rules.yuzbir import offers
from okeybot.solver.yuzbir import best_opening, completions
from okeybot.tiles import Tile


def easy(view: SeatView) -> Move:
    """Throws by number alone, and overlooks tiles that fit the table."""
    if move := _eager_move(view):
        return move
    loose = best_opening(view.rack, view.okey).loose
    return Throw(
        min(view.rack, key=lambda t: (t is view.okey, t not in loose, _by_number(t, view)))
    )


def normal(view: SeatView) -> Move:
    """Avoids penalties, and keeps near-melds until it has opened."""
    if move := _eager_move(view):
        return move
    okey, penalised = view.okey, offers.penalised_throws(view)
    loose = best_opening(view.rack, okey).loose
    hopes = [] if view.openings[view.seat] else [tile.plays_as(okey) for tile in loose]

    def reluctance(tile: Tile) -> tuple[int, ...]:
        near = any(completions(tile.plays_as(okey), other) for other in hopes)
        return tile is okey, tile in penalised, tile not in loose, near, _by_number(tile, view)

    return Throw(min(view.rack, key=reluctance))


def _eager_move(view: SeatView) -> Move | None:
    if not view.must_throw:
        return Take() if Take() in view.moves else Draw()
    return next(iter(offers.lay_everything(view)), None)


def _by_number(tile: Tile, view: SeatView) -> int:
    """A sort key for throws: low tiles first before opening, and high ones afterwards."""
    number = tile.plays_as(view.okey).number
    return -number if view.openings[view.seat] else number
