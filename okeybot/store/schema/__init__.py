"""Every table of the database. A change here needs a revision in migrations/."""

from okeybot.store.schema import columns, play, results
from okeybot.store.schema.columns import metadata

__all__ = ["columns", "metadata", "play", "results"]
