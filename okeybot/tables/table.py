"""A table as an immutable value. Whatever happens at it is a step from one value to the next."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from okeybot.rules import Deal, Entry, Match, PublicView, SeatView, Throw, apply
from okeybot.tables.info import Participant, Role, Stage, TableInfo
from okeybot.tables.refusals import Reason, Refused
from okeybot.tables.results import HandResult, MatchResult, RatingChange

View = TypeVar("View", bound=PublicView, covariant=True)
Seen = TypeVar("Seen", bound=PublicView)

Walls = Callable[[TableInfo, int], Deal]
"""Gives a table the deal for a hand, by its number. Only the first deal's starter counts."""


@dataclass(frozen=True, repr=False)
class Scene(Generic[View]):
    """All that one screen may know of a match."""

    info: TableInfo
    view: View
    number: int = 0  # lines in the log; a button carries it to name the moment that it answers
    deadline: datetime | None = None
    fingerprint: str = ""
    ratings: tuple[RatingChange, ...] = ()


@dataclass(frozen=True, repr=False)
class Table:
    info: TableInfo
    walls: Walls
    now: datetime  # when the present step is taken
    match: Match | None = None
    number: int = 0
    fingerprint: str = ""
    deadline: datetime | None = None
    ratings: tuple[RatingChange, ...] = ()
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
            raise Refused(Reason.NOT_STARTED)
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
        return self._scene(self.dealt.view(seat))

    def _scene(self, view: Seen) -> Scene[Seen]:
        return Scene(self.info, view, self.number, self.deadline, self.fingerprint, self.ratings)

    def check_open(self) -> None:
        if self.closed:
            raise Refused(Reason.TABLE_CLOSED)

    def seated(self, person_id: int) -> Participant:
        """This person's place, or a refusal."""
        self.check_open()
        found = self.info.person(person_id)
        if found is None or found.role is not Role.SEATED:
            raise Refused(Reason.NO_SEAT)
        return found

    def has(self, person_id: int, *roles: Role) -> bool:
        """Whether this person is here in one of these roles; by default, in a seat."""
        return any(each.id == person_id for each in self.info.people(*roles))

    def hosted_by(self, person_id: int) -> bool:
        return any(each.host and each.id == person_id for each in self.info.participants)

    def check_host(self, person_id: int) -> None:
        self.check_open()
        if not self.hosted_by(person_id):
            raise Refused(Reason.NOT_HOST)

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

    def after(self, entry: Entry) -> Self:
        """The table one line further on in its log."""
        return replace(
            self,
            match=apply(self.info.options.rules, self.match, entry),
            number=self.number + 1,
            fingerprint=entry.fingerprint if isinstance(entry, Deal) else self.fingerprint,
        )


Step = Callable[[Table], Table]
