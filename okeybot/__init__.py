"""Okey, the Turkish tile rummy, played in Discord.

The names here are promised to programs (see docs/api.md). Everything else is internal.
"""

from typing import TYPE_CHECKING

from okeybot.players import Player, computer
from okeybot.rules import (
    Classic,
    Draw,
    Finish,
    IllegalMove,
    Lay,
    LayOff,
    Match,
    Move,
    Open,
    Pass,
    PutBack,
    SeatView,
    Show,
    Swap,
    Take,
    Throw,
    Yuzbir,
    shuffled_wall,
)
from okeybot.solver import arrange, best_finish, distance
from okeybot.solver.yuzbir import Meld, best_opening
from okeybot.tiles import NotationError, Tile, okey_for, parse_tiles

if TYPE_CHECKING:
    from okeybot.bot import OkeyBot

__all__ = [
    "Classic", "Draw", "Finish", "IllegalMove", "Lay", "LayOff", "Match", "Meld", "Move",
    "NotationError", "Open", "Pass", "Player", "PutBack", "SeatView", "Show", "Swap", "Take",
    "Throw", "Tile", "Yuzbir", "arrange", "best_finish", "best_opening", "computer", "create_bot",
    "distance", "okey_for", "parse_tiles", "shuffled_wall",
]  # fmt: skip


def create_bot() -> "OkeyBot":
    """A ready `discord.Client`, configured from the environment. Only this loads discord.py."""
    from okeybot.bot import OkeyBot
    from okeybot.settings import load_settings

    return OkeyBot(load_settings())
