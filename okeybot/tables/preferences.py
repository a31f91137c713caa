"""People's and servers' own settings."""

from dataclasses import dataclass, field

from okeybot.tables.options import Options


@dataclass(frozen=True)
class Person:
    """Someone's own settings, and what it takes to reach them."""

    id: int
    language: str | None = None  # their choice; None follows `locale`
    locale: str = "en-US"  # their Discord language when last seen
    dm_rack: bool = False
    reminders: bool = True
    sort_pairs: bool = False
    dm_channel_id: int | None = None


@dataclass(frozen=True)
class Server:
    id: int
    language: str | None = None  # None follows whoever opens the table
    options: Options = field(default_factory=Options)
