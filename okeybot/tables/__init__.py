"""One table, its seats and its clocks: immutable values, and pure steps from one to the next."""

from okeybot.tables.contest import Contest
from okeybot.tables.info import (
    Address,
    Closing,
    Member,
    Onlooker,
    Participant,
    Place,
    Role,
    Stage,
    TableInfo,
)
from okeybot.tables.options import OPTIONS, Options
from okeybot.tables.person import Person
from okeybot.tables.results import HandResult, MatchResult, RatingChange
from okeybot.tables.table import Scene, Step, Table, Walls

__all__ = [
    "OPTIONS", "Address", "Closing", "Contest", "HandResult", "MatchResult", "Member", "Onlooker",
    "Options", "Participant", "Person", "Place", "RatingChange", "Role", "Scene", "Stage", "Step",
    "Table", "TableInfo", "Walls",
]  # fmt: skip
