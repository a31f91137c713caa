"""Computer players and the coach for 101."""

from okeybot.players.yuzbir.coach import hint, judge
from okeybot.players.yuzbir.hard import hard
from okeybot.players.yuzbir.simple import easy, normal

# The learned model knows only classic Okey.
PLAYERS = {"easy": easy, "normal": normal, "hard": hard, "expert": hard}

__all__ = ["PLAYERS", "hint", "judge"]
