"""What a moderator can decide, and what they see of a member."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from hashlib import sha256


class ModAction(StrEnum):
    """What a moderator can do. The log stores these values."""

    REMOVE = "remove"  # from a running match
    BAR = "bar"
    LIFT = "lift"
    UNLIST = "unlist"  # take off the boards
    VOID = "void"


@dataclass(frozen=True)
class Named:
    """A person's id and name.

    One who erased their data has no id, and one who is not on record has no name.
    """

    id: int | None
    name: str | None = None


@dataclass(frozen=True)
class ModLogEntry:
    kind: ModAction
    moderator: Named
    person: Named  # for a void match, the one among whose matches it was found
    table_id: int | None
    at: datetime


@dataclass(frozen=True)
class Bar:
    person: Named
    mark: str
    at: datetime


@dataclass(frozen=True)
class Profile:
    """What a moderator needs to know of someone in their server."""

    person: Named
    barred: bool
    on_boards: bool
    matches: int


def bar_mark(server_id: int, person_id: int | None) -> str:
    """A bar's key: a digest of the two ids, so that erasing one's data lifts no bar."""
    return sha256(f"{server_id} {person_id}".encode()).hexdigest()
