"""What goes into the store and comes out of it, as plain immutable values."""

from dataclasses import dataclass, fields
from datetime import datetime
from enum import StrEnum

from okeybot.rules import GAMES, Ending, Rules, Scores


@dataclass(frozen=True)
class Options:
    """What the host chooses. A game reads the options that its rules have, and no others."""

    game: str = "classic"
    scoring: str = "race"
    hands: int = 5
    rising: bool = False
    partners: bool = False
    bots: str = "normal"
    timer: int | None = None  # seconds; None leaves it to the game
    hints: bool | None = None  # None: on when alone, off with other people; settled at the start

    @property
    def rules(self) -> Rules:
        game = GAMES[self.game]
        return game(**{field.name: getattr(self, field.name) for field in fields(game)})


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    CLOSED = "closed"


class Role(StrEnum):
    SEATED = "seated"
    ASKING = "asking"  # an onlooker who asked for a computer's seat
    PROMISED = "promised"  # and who gets it at the next deal
    LEFT = "left"  # gave up their seat in mid-match
    REMOVED = "removed"  # sent from the lobby by its host


@dataclass(frozen=True)
class Sitter:
    """A person at a table."""

    id: int
    name: str
    seat: int
    role: Role = Role.SEATED
    host: bool = False
    late: bool = False  # came after the first deal, so earns no match result
    timeouts: int = 0  # in a row
    ready: bool = False  # for the next hand
    wants_end: bool = False

    @property
    def forgotten(self) -> bool:
        """Someone who had their data erased in mid-match. Their id is made up, and below 0."""
        return self.id < 0


@dataclass(frozen=True)
class Sheet:
    """Everything about a table but its tiles, so any screen may see it."""

    id: int
    server_id: int | None  # None in the bot's DM
    channel_id: int
    language: str
    options: Options
    stage: Stage
    since: datetime  # when it entered this stage
    sitters: tuple[Sitter, ...]  # in order of arrival
    closed_because: str | None = None


@dataclass(frozen=True)
class HandResult:
    """`sitters` are the people in the seats as it ended. The ending's tiles are not stored."""

    sheet: Sheet
    number: int
    ending: Ending
    changes: Scores
    scores: Scores
    sitters: tuple[Sitter, ...]
    with_people: bool
    at: datetime


@dataclass(frozen=True)
class MatchResult:
    """`sitters` are those who earn a result: whoever left has lost, whatever their seat did.

    A match that was not played out has no winners, and only its leavers as sitters.
    """

    sheet: Sheet
    scores: Scores
    winners: tuple[int, ...]
    sitters: tuple[Sitter, ...]
    with_people: bool
    at: datetime


@dataclass(frozen=True)
class RatingChange:
    """A rating as people see it, before and after a match."""

    person_id: int
    before: int
    after: int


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
    options: Options = Options()


@dataclass(frozen=True)
class Address:
    """Where a message is."""

    channel_id: int
    message_id: int
