"""What a table must know of classic Okey beyond its rules."""

from okeybot.rules import Finish, SeatView
from okeybot.solver import arrange
from okeybot.tables.slips import Slip
from okeybot.tiles import Tile

__all__ = ["arrange", "slip"]


def slip(view: SeatView, thrown: Tile, *, assist: bool) -> Slip | None:
    if assist and Finish() in view.moves:
        return Slip.MISSED_FINISH
    return Slip.OKEY if thrown is view.okey else None
