"""Computer players, the arena and the coach. They see one seat's view and nothing else."""

from okeybot.players.games import LEVELS, Lesson, Player, computer, hint, review
from okeybot.tiles.names import tile_name

__all__ = ["LEVELS", "Lesson", "Player", "computer", "hint", "review", "tile_name"]
