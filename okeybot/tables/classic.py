"""What a table must know of classic Okey beyond its rules."""

from okeybot.rules import Finish, SeatView
from okeybot.tables.slips import Slip
from okeybot.tiles import Tile


def slip(view: SeatView, thrown: Tile) -> Slip | None:
    if Finish() in view.moves:
        return Slip.MISSED_FINISH
    return Slip.OKEY if thrown is view.okey else None
