"""What a moderator can decide, and why they may be refused."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class ModAction(StrEnum):
    """The record of rulings stores these values."""

    REMOVE = "remove"  # from a running match
    BAR = "bar"
    LIFT = "lift"
    UNLIST = "unlist"  # take off the boards
    VOID = "void"


@dataclass(frozen=True)
class Named:
    """No id for someone who was forgotten, and no name for someone who is not on record."""

    id: int | None
    name: str | None = None


@dataclass(frozen=True)
class ModLogEntry:
    measure: ModAction
    moderator: Named
    person: Named  # for a void match, the one among whose matches it was found
    table_id: int | None
    at: datetime


@dataclass(frozen=True)
class Profile:
    """What a moderator needs to know of someone in their server."""

    person: Named
    barred: bool
    on_boards: bool
    matches: int
