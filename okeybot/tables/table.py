"""A table as an immutable value. Whatever happens at it is a step from one value to the next."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from okeybot.rules import Deal, Entry, Match, PublicView, Refusal, SeatView, Throw, apply
from okeybot.tables.info import Onlooker, Participant, Role, Stage, TableInfo
from okeybot.tables.person import Person
from okeybot.tables.rack_layout import RackLayout
from okeybot.tables.refusals import TABLE_CLOSED
from okeybot.tables.results import HandResult, MatchResult, RatingChange
from okeybot.text import N_

View = TypeVar("View", bound=PublicView, covariant=True)
Seen = TypeVar("Seen", bound=PublicView)

Walls = Callable[[TableInfo, int], Deal]
"""Gives a table the deal for a hand, by its number. Only the first deal's starter counts."""

NOT_STARTED = N_("The match has not started yet.")
NO_SEAT = N_("You have no seat at this table: open your own with `/okey start`.")
NOT_HOST = N_("Only this table's host can do that: ask them.")


@dataclass(frozen=True, repr=False)
class Scene(Generic[View]):
    """All that one screen may know of a match."""

    info: TableInfo
    view: View
    log_length: int = 0  # a button carries it to name the moment that it answers
    deadline: datetime | None = None
    fingerprint: str = ""
    ratings: tuple[RatingChange, ...] = ()
    tally: Mapping[int, int] = field(default_factory=dict)
    layout: RackLayout = field(default_factory=RackLayout)  # of the view's seat
    sealed: bool = False  # others have yet to play these walls


@dataclass(frozen=True, repr=False)
class Table:
    info: TableInfo
    walls: Walls
    now: datetime  # when the present step is taken
    match: Match | None = None
    log_length: int = 0
    fingerprint: str = ""
    deadline: datetime | None = None
    ratings: tuple[RatingChange, ...] = ()
    tally: Mapping[int, int] = field(default_factory=dict)  # this company's wins of the evening
    rack_layouts: Mapping[int, RackLayout] = field(default_factory=dict)  # by seat
    settings: Mapping[int, Person] = field(default_factory=dict)  # of its people
    previous: "Table | None" = None  # at a slow table: as the hand before this one ended
    unsaved_entries: tuple[Entry, ...] = ()
    unsaved_results: tuple[HandResult | MatchResult, ...] = ()

    @property
    def id(self) -> int:
        return self.info.id

    @property
    def running(self) -> bool:
        return self.info.stage in (Stage.LOBBY, Stage.PLAYING)

    @property
    def closed(self) -> bool:
        return self.info.stage is Stage.CLOSED

    @property
    def dealt(self) -> Match:
        if self.match is None:
            raise Refusal(NOT_STARTED)
        return self.match

    @property
    def hand_number(self) -> int:
        return self.match.hand_number if self.match else 0

    @cached_property
    def turn(self) -> Hashable:
        """Names the present turn, or the wait between two hands, apart from all others."""
        if self.match is None:
            return None
        throws = sum(isinstance(event.move, Throw) for event in self.match.hand.events)
        return self.hand_number, throws, self.match.ending is not None

    def public_scene(self) -> Scene[PublicView]:
        return self._scene(self.dealt.public_view())

    def scene(self, seat: int) -> Scene[SeatView]:
        return replace(self._scene(self.dealt.view(seat)), layout=self.rack_layout(seat))

    def _scene(self, view: Seen) -> Scene[Seen]:
        facts = self.log_length, self.deadline, self.fingerprint, self.ratings, self.tally
        contest = self.info.contest
        return Scene(
            self.info, view, *facts, sealed=bool(contest and contest.keeps_secret(self.now))
        )

    def rack_layout(self, seat: int) -> RackLayout:
        return self.rack_layouts.get(seat) or RackLayout()

    def settings_of(self, person_id: int) -> Person:
        return self.settings.get(person_id) or Person(person_id)

    def check_open(self) -> None:
        if self.closed:
            raise Refusal(TABLE_CLOSED)

    def seated(self, person_id: int) -> Participant:
        """This person's place, or a refusal."""
        self.check_open()
        found = self.info.person(person_id)
        if found is None or found.role is not Role.SEATED:
            raise Refusal(NO_SEAT)
        return found

    def has(self, person_id: int, *roles: Role) -> bool:
        """Whether this person is here in one of these roles; by default, in a seat."""
        return any(each.id == person_id for each in self.info.people(*roles))

    def hosted_by(self, person_id: int) -> bool:
        return any(each.host and each.id == person_id for each in self.info.participants)

    def check_host(self, person_id: int) -> None:
        self.check_open()
        if not self.hosted_by(person_id):
            raise Refusal(NOT_HOST)

    def at(self, now: datetime) -> Self:
        return replace(self, now=now)

    def with_layout(self, seat: int, **changes: Any) -> Self:
        return replace(
            self,
            rack_layouts={**self.rack_layouts, seat: replace(self.rack_layout(seat), **changes)},
        )

    def with_info(self, **changes: Any) -> Self:
        return replace(self, info=replace(self.info, **changes))

    def with_stage(self, stage: Stage) -> Self:
        return self.with_info(stage=stage, since=self.now)

    def with_person(self, person: Participant, **changes: Any) -> Self:
        """Add a person, or change one in their place."""
        by_id = {each.id: each for each in self.info.participants}
        by_id[person.id] = replace(person, **changes)
        return self.with_info(participants=tuple(by_id.values()))

    def with_everyone(self, **changes: Any) -> Self:
        everyone = (replace(each, **changes) for each in self.info.participants)
        return self.with_info(participants=tuple(everyone))

    def without(self, person_id: int) -> Self:
        others = (each for each in self.info.participants if each.id != person_id)
        return self.with_info(participants=tuple(others))

    def with_onlooker(self, onlooker: Onlooker, **changes: Any) -> Self:
        """Add an onlooker, or change one. One of whom nothing is left to know goes."""
        by_id = {each.id: each for each in self.info.onlookers}
        by_id[onlooker.id] = replace(onlooker, **changes)
        kept = (each for each in by_id.values() if each != Onlooker(each.id, each.name))
        return self.with_info(onlookers=tuple(kept))

    def without_onlooker(self, person_id: int) -> Self:
        return self.with_onlooker(Onlooker(person_id, ""))

    def after(self, entry: Entry) -> Self:
        """The table one line further on in its log."""
        table = self
        if isinstance(entry, Deal):
            ended = replace(self, previous=None) if self.match and self.info.options.slow else None
            table = replace(self, fingerprint=entry.fingerprint, previous=ended, rack_layouts={})
        return replace(
            table,
            match=apply(self.info.options.rules, self.match, entry),
            log_length=self.log_length + 1,
        )


Step = Callable[[Table], Table]
