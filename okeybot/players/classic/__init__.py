"""Computer players and the coach for classic Okey."""

from okeybot.players.classic.coach import hint, judge
from okeybot.players.classic.simple import easy, greedy, normal

PLAYERS = {"easy": easy, "normal": normal, "hard": normal, "greedy": greedy}

__all__ = ["PLAYERS", "hint", "judge"]
