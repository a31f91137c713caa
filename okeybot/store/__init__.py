"""Everything that outlives a restart, in SQLite or PostgreSQL."""

from okeybot.store.errors import StoreError, Unreadable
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
    "Address", "HandResult", "MatchResult", "Options", "Person", "RatingChange", "Role", "Server",
    "Sheet", "Sitter", "Stage", "Store", "StoreError", "Unreadable", "back_up", "inspect_database",
]  # fmt: skip
