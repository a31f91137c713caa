"""What a tournament is made of. A side is one person, or two partners."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple, Self
from zoneinfo import ZoneInfo

from okeybot.rules import Refusal
from okeybot.rules.hand import FULL_TABLE
from okeybot.rules.length import expected_turns
from okeybot.tables import Contest
from okeybot.tables.options import Options
from okeybot.text import N_

FEWEST, MOST = 4, 64  # people
FINAL_FROM = 8  # people, unless the organiser has chosen
ROUNDS = range(1, 9)
HANDS = {"classic": (1, 2, 3, 4, 5, 6, 8), "101": (1, 3, 5, 7)}  # in a round
BREAK = timedelta(seconds=30)  # between two rounds
CHECK_IN = timedelta(minutes=10)  # before a starting time
TIDYING = timedelta(minutes=10)  # after the end, for its tables to close and its messages to land

TOURNAMENT_OVER = N_("This tournament is over: set up another with `/okey tournament`.")
NOT_IN = N_("You are not in this tournament.")
NOT_ORGANISER = N_("That is for the organiser or a moderator.")
PLAYS_IN_IT = N_("You play in this tournament, so ask a moderator who does not.")


class TournamentContest(Contest):
    kind, title, standings = "tournament", N_("Tournament"), N_("Standings")
    pauses = False  # the other tables wait for it
    calls_players = True


class Phase(StrEnum):
    DRAFT = "draft"  # only its organiser sees it
    PLANNED = "planned"  # a weekly night whose sign-up is yet to be posted
    SIGN_UP = "sign-up"
    CHECK_IN = "check-in"
    PLAYING = "playing"
    BREAK = "break"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    DESERTED = "deserted"  # too few came, or stayed
    SKIPPED = "skipped"  # a weekly night that fell in an outage


class Out(StrEnum):
    LEFT = "left"
    REMOVED = "removed"


class PostKind(StrEnum):
    SIGN_UP_CALL = "sign-up-call"
    REMINDER = "reminder"
    TABLE_CALL = "table-call"
    WINNER = "winner"
    STOPPED = "stopped"
    EVENT = "event"  # a scheduled event, and no message


@dataclass(frozen=True)
class Post:
    """Something that a tournament posts once, beside its own message."""

    kind: PostKind
    number: int  # tells posts of one kind apart
    channel_id: int = field(compare=False)


class Sent(NamedTuple):
    """What is known of a post. It is stored before the post is sent."""

    at: datetime
    id: int | None = None  # None while in doubt, and 0 if there is nothing in Discord


class Manager(NamedTuple):
    """Someone who wants to run a tournament, and the server that they moderate, if any."""

    id: int
    moderates: int | None = None


@dataclass(frozen=True)
class Entrant:
    id: int | None  # None once they have had their data erased
    name: str
    wish: int | None = None  # whom they want as their partner
    checked_in: bool = False
    side: int | None = None  # drawn at the start; for a latecomer, with the next round
    away: bool = False  # as their last table closed
    out: Out | None = None


@dataclass(frozen=True)
class Fixture:
    """One table of one round. `sides` and `scores` go by seat, and None is a computer."""

    round: int
    number: int
    table_id: int  # chosen with the draw, so that seating it again finds the same table
    sides: tuple[int | None, ...]
    channel_id: int | None = None  # once it is seated
    scores: tuple[int, ...] | None = None  # once it is over
    absent: tuple[int, ...] = ()  # sides that earn no points at it
    void: bool = False  # by a moderator


@dataclass(frozen=True)
class Tournament:
    id: int
    server_id: int
    channel_id: int
    organiser_id: int | None
    language: str
    options: Options
    now: datetime = field(compare=False)  # when the present step is taken
    since: datetime  # when it entered its phase
    deadline: datetime | None  # of its phase; None when nothing is left to do
    phase: Phase = Phase.DRAFT
    overdue: int = 0  # deadlines that have passed in this phase
    name: str = ""
    rounds: int = 3  # before any final
    most_hands: int = 4  # as chosen, which the game may not have
    final: bool = False
    final_if_many: bool = True  # `final` is then settled at the start
    starts_at: datetime | None = None
    zone: str | None = None  # the server's, or while it has none, the organiser's choice
    slot: int | None = None  # if it is weekly: minutes from Monday 00:00 in the zone
    empty_nights: int = 0  # weekly ones in a row, before this one
    by_hand: bool = False  # the check-in was opened with Begin
    lot: tuple[int, ...] = ()  # the sides that drew lots for the final
    posted_at: datetime | None = None
    message_id: int | None = None
    posts: Mapping[Post, Sent] = field(default_factory=dict)
    entrants: tuple[Entrant, ...] = ()  # in order of arrival
    fixtures: tuple[Fixture, ...] = ()

    @property
    def gathering(self) -> bool:
        return self.phase in (Phase.SIGN_UP, Phase.CHECK_IN)

    @property
    def under_way(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.BREAK)

    @property
    def over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CANCELLED, Phase.DESERTED, Phase.SKIPPED)

    @property
    def editable(self) -> bool:
        return self.phase in (Phase.DRAFT, Phase.PLANNED, Phase.SIGN_UP)

    @property
    def weekly(self) -> bool:
        return self.slot is not None

    @property
    def clock(self) -> ZoneInfo:
        return ZoneInfo(self.zone or "UTC")

    @property
    def has_final(self) -> bool:
        """Whether the tournament has a final, or would have one if it started now."""
        open_ = self.final_if_many and not self.fixtures
        return len(self.remaining) >= FINAL_FROM if open_ else self.final

    @property
    def round(self) -> int:
        return self.fixtures[-1].round if self.fixtures else 0

    @property
    def partners(self) -> bool:
        return self.options.rules.partners

    @property
    def sides_a_table(self) -> int:
        return FULL_TABLE // (1 + self.partners)

    @property
    def hands(self) -> int:
        return max(count for count in HANDS[self.options.game] if count <= self.most_hands)

    @property
    def table_options(self) -> Options:
        """Its tables' options: a fixed number of hands, and hints only if they were chosen."""
        scoring = f"hands-{self.hands}" if self.hands > 1 else "single"
        length = {"scoring": scoring} if self.options.game == "classic" else {"hands": self.hands}
        return self.options.changed(seats=FULL_TABLE, hints=bool(self.options.hints), **length)

    @property
    def round_length(self) -> timedelta:
        """A round's expected length, if a turn takes a sixth of the clock and at least 10 s."""
        options = self.table_options
        return timedelta(seconds=expected_turns(options.rules) * max(10, options.turn_seconds / 6))

    @property
    def length(self) -> timedelta:
        return (self.round_length + BREAK) * (self.rounds + self.has_final)

    @property
    def remaining(self) -> tuple[Entrant, ...]:
        """The entrants who have not left or been removed."""
        return tuple(each for each in self.entrants if not each.out)

    @property
    def sides(self) -> list[int]:
        """The sides that have an entrant remaining."""
        return sorted({each.side for each in self.remaining if each.side is not None})

    @property
    def unplayed(self) -> tuple[Fixture, ...]:
        return tuple(each for each in self.fixtures if each.scores is None)

    def entrant(self, person_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.id == person_id), None)

    def entered(self, person_id: int) -> Entrant:
        """Return a person's entry, or refuse if they are not in the tournament."""
        if (found := self.entrant(person_id)) is None or found.out:
            raise Refusal(NOT_IN)
        return found

    def fixture(self, table_id: int) -> Fixture:
        return next(each for each in self.fixtures if each.table_id == table_id)

    def fixture_of(self, person_id: int) -> Fixture | None:
        """The table at which a person plays now."""
        if (me := self.entrant(person_id)) is None or me.out or me.side is None:
            return None
        return next((each for each in self.unplayed if me.side in each.sides), None)

    def on_side(self, side: int | None) -> tuple[Entrant, ...]:
        return tuple(each for each in self.entrants if side is not None and each.side == side)

    def check_not_over(self) -> None:
        if self.over:
            raise Refusal(TOURNAMENT_OVER)

    def is_manager(self, by: Manager) -> bool:
        stands_in = by.moderates == self.server_id and self.phase is not Phase.DRAFT
        return by.id == self.organiser_id or stands_in

    def check_manager(self, by: Manager) -> None:
        """Refuse all but the organiser and moderators, and those too once they play in it."""
        self.check_not_over()
        if not self.is_manager(by):
            raise Refusal(NOT_ORGANISER)
        me = self.entrant(by.id)
        if self.under_way and me and (me.side is not None or not me.out):
            raise Refusal(PLAYS_IN_IT)

    def with_phase(self, phase: Phase, lasting: timedelta) -> Self:
        return replace(self, phase=phase, since=self.now, deadline=self.now + lasting, overdue=0)

    def with_entrant(self, entrant: Entrant, **changes: Any) -> Self:
        changed = replace(entrant, **changes)
        return replace(self, entrants=tuple(changed if e is entrant else e for e in self.entrants))

    def without(self, entrant: Entrant) -> Self:
        return replace(self, entrants=tuple(e for e in self.entrants if e is not entrant))

    def with_fixture(self, table_id: int, **changes: Any) -> Self:
        old = self.fixture(table_id)
        new = replace(old, **changes)
        return replace(self, fixtures=tuple(new if f is old else f for f in self.fixtures))


TournamentStep = Callable[[Tournament], Tournament]
