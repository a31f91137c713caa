"""Computer players and the coach for classic Okey."""

from collections.abc import Callable
from functools import partial

from okeybot.players.classic.coach import fortune, hint, judge
from okeybot.players.classic.expert import expert
from okeybot.players.classic.hard import hard
from okeybot.players.classic.simple import easy, greedy, normal
from okeybot.rules import Move, SeatView

PLAYERS: dict[str, Callable[[SeatView], Move]] = {
    "easy": easy,
    "normal": normal,
    "hard": hard,
    "expert": expert,
    # Baselines for the arena.
    "greedy": greedy,
    "hard-blind": partial(hard, reads=False),
}

__all__ = ["PLAYERS", "fortune", "hint", "judge"]
