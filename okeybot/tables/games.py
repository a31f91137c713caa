"""What a table needs of each game beyond its rules."""

from collections.abc import Sequence
from typing import Protocol

from okeybot import solver
from okeybot.rules import Move, SeatView, Throw
from okeybot.solver import Group
from okeybot.solver import yuzbir as yuzbir_solver
from okeybot.tables import classic, yuzbir
from okeybot.tables.throw_warnings import ThrowWarning
from okeybot.tiles import Tile, Tiles


class Arranger(Protocol):
    def __call__(self, tiles: Tiles, okey: Tile, /, *, pairs: bool) -> Sequence[Group]: ...


ARRANGERS: dict[str, Arranger] = {"classic": solver.arrange, "101": yuzbir_solver.arrange}
_WARNINGS = {"classic": classic.throw_warning, "101": yuzbir.throw_warning}


def warning_for(view: SeatView, move: Move, *, assist: bool = True) -> ThrowWarning | None:
    """The question to ask before a legal throw that is probably not meant, if there is one."""
    if not (assist and isinstance(move, Throw) and move in view.moves):
        return None
    return _WARNINGS[view.rules.game](view, move.tile)
