"""All that anyone may know of a table: where it is, its options and its people."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from okeybot.tables.contest import Contest
from okeybot.tables.options import Options
from okeybot.tables.person import Person, RackPlace

AWAY_AFTER = 2  # timeouts in a row


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    CLOSED = "closed"


class Closing(StrEnum):
    FINISHED = "finished"
    EMPTY = "empty"
    NEVER_STARTED = "never-started"
    BY_HOST = "by-host"
    AGREED = "agreed"
    BY_MODERATOR = "by-moderator"
    BY_TOURNAMENT = "by-tournament"
    EXPIRED = "expired"
    CHANNEL_GONE = "channel-gone"
    DAY_OVER = "day-over"


class Role(StrEnum):
    SEATED = "seated"
    INVITED = "invited"  # their seat in the lobby is kept for them
    ASKING = "asking"  # an onlooker who asked for a computer's seat
    PROMISED = "promised"  # and who gets it at the next deal
    LEFT = "left"  # gave up their seat in mid-match
    REMOVED = "removed"  # sent from the lobby by its host


class Member(NamedTuple):
    """Someone who asks for a seat, by the name that they go by there."""

    id: int
    name: str


class Place(NamedTuple):
    server_id: int | None
    channel_id: int
    solo: bool = False


@dataclass(frozen=True)
class Participant:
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
    wants_last: bool = False
    wants_break: bool = False  # and during one, is not back yet
    hurries: int | None = None  # the seat that they have voted to hurry up
    hurried: bool = False  # by the others' vote
    behind: bool = False  # at a slow table: has yet to see the last hand's result
    in_channel: bool = False  # at a slow table: does not want their rack in DMs
    joined_in: int | None = None  # a latecomer's first hand
    left_in: int | None = None  # the first hand that a leaver did not finish
    returned: bool = False  # left once and took their seat back; the loss stands
    hands_out: tuple[int, ...] = ()  # those that ended between their leaving and their return
    sent_off: bool = False  # by a moderator, so they cannot return
    came_last: bool = False  # in the match before, of which this is the rematch
    away_since_deal: bool = False
    missed_a_hand: bool = False  # a whole one, and has not been back since

    @property
    def away(self) -> bool:
        return self.timeouts >= AWAY_AFTER

    @property
    def forgotten(self) -> bool:
        """Whether the person had their data erased in mid-match.

        Their id is made up, and below 0.
        """
        return self.id < 0


@dataclass(frozen=True)
class Onlooker:
    """Someone without a seat, who is in the queue for one or watches a player."""

    id: int
    name: str
    queued: bool = False
    offered_until: datetime | None = None  # a free seat is kept for them
    beside: int | None = None  # the seat that they watch, or have asked to
    allowed: bool = False  # by that seat's person
    saw: int | None = None  # the seat whose tiles they have seen in this hand
    turned_away: tuple[int, ...] = ()  # by these seats, in this hand

    @property
    def watches(self) -> int | None:
        """The seat whose rack this onlooker may see."""
        return self.beside if self.allowed else None


@dataclass(frozen=True)
class TableInfo:
    """Everything about a table but its tiles, so any screen may see it."""

    id: int
    server_id: int | None  # whose records it goes into
    channel_id: int
    language: str
    options: Options
    stage: Stage
    since: datetime  # when it entered this stage; for a lobby, its last activity
    participants: tuple[Participant, ...]  # in order of arrival
    closed_because: str | None = None
    solo: bool = False  # one person's own, with no lobby and no onlookers
    contest: Contest | None = None
    private: bool = False  # only those invited may join
    rematch: bool = False  # it starts by itself once all who are invited have joined
    hints_when_alone: bool = False  # the option as it was chosen, before the start settled it
    host_seen: datetime | None = None  # in the lobby
    break_until: datetime | None = None
    onlookers: tuple[Onlooker, ...] = ()  # the queue is in this order

    @property
    def live(self) -> bool:
        """Whether the table is played in one sitting. A person has one such table at a time."""
        return self.takes_seat and not self.options.slow

    @property
    def takes_seat(self) -> bool:
        return self.contest is None or self.contest.takes_seat

    @property
    def counts(self) -> bool:
        """Whether the table's results go into statistics, boards and ratings."""
        return self.contest is None or self.contest.counts

    @property
    def place(self) -> Place:
        return Place(self.server_id, self.channel_id, self.solo)

    def people(self, *roles: Role) -> tuple[Participant, ...]:
        """The participants in these roles; by default, those in a seat."""
        return tuple(each for each in self.participants if each.role in (roles or (Role.SEATED,)))

    @property
    def present(self) -> tuple[Participant, ...]:
        return tuple(each for each in self.people() if not each.away)

    def person(self, person_id: int) -> Participant | None:
        return next((each for each in self.participants if each.id == person_id), None)

    def onlooker(self, person_id: int) -> Onlooker | None:
        return next((each for each in self.onlookers if each.id == person_id), None)

    @property
    def queue(self) -> tuple[Onlooker, ...]:
        return tuple(each for each in self.onlookers if each.queued)

    @property
    def watchers(self) -> tuple[Onlooker, ...]:
        return tuple(each for each in self.onlookers if each.allowed)

    def in_seat(self, seat: int) -> Participant | None:
        """The person in a seat, or None for an empty one, which in a match is a computer's."""
        return next((each for each in self.people() if each.seat == seat), None)

    def as_of_hand(self, number: int) -> "TableInfo":
        """The table with its seats as they were when a hand ended, to credit whoever played it."""

        def then(person: Participant) -> Participant:
            if (person.joined_in or 0) > number or number in person.hands_out:
                return replace(person, role=Role.PROMISED)
            stayed = person.left_in > number if person.left_in else person.role is Role.LEFT
            return replace(person, role=Role.SEATED) if stayed else person

        return replace(self, participants=tuple(map(then, self.participants)), closed_because=None)

    def rack_place(self, person: Person) -> RackPlace:
        """Where a person wants their rack. A game by the day outlasts any ephemeral message."""
        me = self.person(person.id)
        in_dms = not me.in_channel if me and self.options.slow else person.dm_rack
        return RackPlace.DMS if in_dms or self.server_id is None else RackPlace.CHANNEL

    @property
    def free_seats(self) -> list[int]:
        waiting = (Role.INVITED,) if self.stage is Stage.LOBBY else (Role.ASKING, Role.PROMISED)
        claimed = {each.seat for each in self.people(Role.SEATED, *waiting)}
        return [seat for seat in self.options.rules.all_seats if seat not in claimed]


@dataclass(frozen=True)
class Address:
    """Where a message is."""

    channel_id: int
    message_id: int


def contenders(info: TableInfo) -> tuple[Participant, ...]:
    """The people who earn a match result: those who were there for the first deal.

    Someone who has taken their seat back is among them as a leaver.
    """
    people = (replace(one, role=Role.LEFT) if one.returned else one for one in info.participants)
    return tuple(one for one in people if one.role in (Role.SEATED, Role.LEFT) and not one.late)
