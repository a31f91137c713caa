"""Exact answers about a 101 rack: its best opening, what it can shed, and any way out."""

from okeybot.solver.yuzbir.arrangement import arrange
from okeybot.solver.yuzbir.melds import (
    Meld,
    completions,
    every_meld,
    every_pair,
    tile_for,
    tiles_of,
    worth_of,
)
from okeybot.solver.yuzbir.plans import (
    Plan,
    Position,
    best_opening,
    can_lay_owed,
    opening,
    opening_out,
    opening_to_lay,
    rack_points,
    shed,
    way_out,
    whole_rack,
    worth_within,
)
from okeybot.solver.yuzbir.search import Barred

__all__ = [
    "Barred", "Meld", "Plan", "Position", "arrange", "best_opening", "can_lay_owed",
    "completions", "every_meld", "every_pair", "opening", "opening_out", "opening_to_lay",
    "rack_points", "shed", "tile_for", "tiles_of", "way_out", "whole_rack", "worth_of",
    "worth_within",
]  # fmt: skip
