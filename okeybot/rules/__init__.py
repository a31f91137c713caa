"""The rules, as immutable values: a state and a move in, a new state or a refusal out."""

from okeybot.rules.classic import Classic, Scoring, finish_of
from okeybot.rules.events import Ending, Event, LaidMeld, Opening, Outcome
from okeybot.rules.games import GAMES
from okeybot.rules.hand import Rules, reconciled
from okeybot.rules.log import Deal, Entry, LastHand, Play, apply, parse_entry, replay
from okeybot.rules.match import Match
from okeybot.rules.moves import (
    Draw,
    Finish,
    IllegalMove,
    Move,
    Pass,
    Refusal,
    Show,
    Take,
    Throw,
    parse_move,
)
from okeybot.rules.points import Doubling, Points, Reason, Scores
from okeybot.rules.views import PublicView, SeatView
from okeybot.rules.wall import shuffled_wall
from okeybot.rules.yuzbir import Lay, LayOff, Open, PutBack, Swap, Yuzbir

__all__ = [
    "GAMES", "Classic", "Deal", "Doubling", "Draw", "Ending", "Entry", "Event", "Finish",
    "IllegalMove", "LaidMeld", "LastHand", "Lay", "LayOff", "Match", "Move", "Open", "Opening",
    "Outcome", "Pass", "Play", "Points", "PublicView", "PutBack", "Reason", "Refusal", "Rules",
    "Scores", "Scoring", "SeatView", "Show", "Swap", "Take", "Throw", "Yuzbir", "apply",
    "finish_of", "parse_entry", "parse_move", "reconciled", "replay",
    "shuffled_wall",
]  # fmt: skip
