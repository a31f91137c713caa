"""Exact answers about a rack: finishes, distance and arrangement.

Any thread may ask: the caches are all that calls share, and nothing in them is ever changed.
"""

from okeybot.solver.arrangement import Group, arrange, fits, melded, melded_without, most_pairs
from okeybot.solver.finish import Winning, best_finish
from okeybot.solver.prospects import Prospects, distance, meld_prospects, pair_prospects

__all__ = [
    "Group",
    "Prospects",
    "Winning",
    "arrange",
    "best_finish",
    "distance",
    "fits",
    "meld_prospects",
    "melded",
    "melded_without",
    "most_pairs",
    "pair_prospects",
]
