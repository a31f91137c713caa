"""Computer players and the coach for 101."""

from okeybot.players.yuzbir.coach import Advice, advise, hint, judge
from okeybot.players.yuzbir.expert import expert
from okeybot.players.yuzbir.hard import hard
from okeybot.players.yuzbir.simple import easy, normal

PLAYERS = {"easy": easy, "normal": normal, "hard": hard, "expert": expert}

__all__ = ["PLAYERS", "Advice", "advise", "hint", "judge"]
