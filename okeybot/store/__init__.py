"""Everything that outlives a restart, in SQLite or PostgreSQL."""

from okeybot.store.errors import StoreError, Unreadable
from okeybot.store.store import Store, back_up, inspect_database

__all__ = ["Store", "StoreError", "Unreadable", "back_up", "inspect_database"]
