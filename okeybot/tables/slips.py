"""Throws that are legal but probably not meant, and so are asked about first."""

from enum import Enum, auto
from typing import cast

from okeybot.rules import Move, SeatView, Throw
from okeybot.rules.games import part_of


class Slip(Enum):
    OKEY = auto()
    PENALTY = auto()
    MISSED_FINISH = auto()
    TILES_TO_LAY = auto()


def slip_in(view: SeatView, move: Move, *, assist: bool = True) -> Slip | None:
    if not (isinstance(move, Throw) and move in view.moves):
        return None
    game = part_of(view.rules.game, "okeybot.tables")
    return cast(Slip | None, game.slip(view, move.tile, assist=assist))
