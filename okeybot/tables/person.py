"""A person's own settings."""

from dataclasses import dataclass
from enum import IntFlag, StrEnum

from okeybot.tables.options import Options


class Sorting(StrEnum):
    RUNS = "runs"
    PAIRS = "pairs"
    COLOUR = "colour"
    NUMBER = "number"

    @property
    def clever(self) -> bool:
        return self in (Sorting.RUNS, Sorting.PAIRS)


class RackPlace(StrEnum):
    """Where a person's rack is shown."""

    CHANNEL = "channel"
    DMS = "dm"


class Tip(IntFlag):
    """What a rack teaches in a person's first hands. The values are stored."""

    QUICK_DRAW = 1
    THROW_NEXT = 2
    SORTING = 4


@dataclass(frozen=True)
class Person:
    """Someone's own settings, and what it takes to reach them."""

    id: int
    language: str | None = None  # their choice; None follows `locale`
    locale: str = "en-US"  # their Discord language when last seen
    dm_rack: bool = False
    reminders: bool = True
    sorting: Sorting = Sorting.RUNS
    dm_channel_id: int | None = None
    keep_order: bool = False
    quick_draw: bool | None = None  # None until they have chosen
    last_options: Options | None = None  # as a host
    invitations: bool = True  # whether an invitation may notify them
    face: bool = True  # whether their Discord picture is shown
    talk: bool = True  # whether they see what others say at a table
    tips: int = 0  # a bit for each tip that their rack has taught them

    @property
    def draws_quickly(self) -> bool:
        """Whether Quick draw is on, which is the default."""
        return self.quick_draw is not False
