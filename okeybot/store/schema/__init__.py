"""Every table of the database. A change here needs a revision in migrations/."""

from okeybot.store.schema import columns, daily, moderation, play, results, tournaments
from okeybot.store.schema.columns import metadata

__all__ = ["columns", "daily", "metadata", "moderation", "play", "results", "tournaments"]
