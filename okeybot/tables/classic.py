"""What a table must know of classic Okey beyond its rules."""

from okeybot.rules import Finish, SeatView
from okeybot.tables.throw_warnings import ThrowWarning
from okeybot.tiles import Tile


def throw_warning(view: SeatView, thrown: Tile) -> ThrowWarning | None:
    if Finish() in view.moves:
        return ThrowWarning.MISSED_FINISH
    return ThrowWarning.OKEY if thrown is view.okey else None
