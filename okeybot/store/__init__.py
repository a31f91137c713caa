"""Everything that outlives a restart, in SQLite or PostgreSQL."""

from okeybot.store.boards import Leaderboard, Ranking, Standing
from okeybot.store.errors import StoreError, Unreadable
from okeybot.store.history import PastHand, PastMatch, PastSitter
from okeybot.store.pages import Page
from okeybot.store.scoring import Period
from okeybot.store.stats import Finishes, HeadToHead, RatingPoint, Stats, Tally
from okeybot.store.store import Store, back_up, inspect_database
from okeybot.store.values import (
    Address,
    HandResult,
    MatchResult,
    Options,
    Person,
    RatingChange,
    Role,
    Server,
    Sheet,
    Sitter,
    Stage,
)

__all__ = [
    "Address", "Finishes", "HandResult", "HeadToHead", "Leaderboard", "MatchResult", "Options",
    "Page", "PastHand", "PastMatch", "PastSitter", "Period", "Person", "Ranking", "RatingChange",
    "RatingPoint", "Role", "Server", "Sheet", "Sitter", "Stage", "Standing", "Stats", "Store",
    "StoreError", "Tally", "Unreadable", "back_up", "inspect_database",
]  # fmt: skip
