"""Computer players, the arena and the coach. They see one seat's view and nothing else."""

from okeybot.players.chances import Fortune
from okeybot.players.games import LEVELS, Lesson, Player, computer, fortune, hint, review
from okeybot.tiles.names import tile_name

__all__ = [
    "LEVELS", "Fortune", "Lesson", "Player", "computer", "fortune", "hint", "review", "tile_name",
]  # fmt: skip
