"""A table, its seats and its clocks: immutable values, and pure steps from one to the next."""

from okeybot.tables.info import (
    Address,
    Closing,
    Contest,
    ContestKind,
    Member,
    Participant,
    Place,
    Role,
    Stage,
    TableInfo,
)
from okeybot.tables.options import OPTIONS, Options
from okeybot.tables.preferences import Person, Server
from okeybot.tables.refusals import Reason, Refused
from okeybot.tables.results import HandResult, MatchResult, RatingChange
from okeybot.tables.table import Scene, Step, Table, Walls

__all__ = [
    "OPTIONS", "Address", "Closing", "Contest", "ContestKind",
    "HandResult", "MatchResult", "Member", "Options",
    "Participant", "Person", "Place", "RatingChange", "Reason", "Refused", "Role", "Scene",
    "Server", "Stage", "Step", "Table", "TableInfo", "Walls",
]  # fmt: skip
