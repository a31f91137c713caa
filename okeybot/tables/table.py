"""A table as an immutable value. Whatever happens at it is a step from one value to the next."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from okeybot.rules import SEATS, Deal, Entry, Match, PublicView, Refusal, SeatView, Throw, apply
from okeybot.store.values import HandResult, MatchResult, RatingChange, Role, Sheet, Sitter, Stage
from okeybot.text import N_

AWAY_AFTER = 2  # timeouts in a row

View = TypeVar("View", bound=PublicView, covariant=True)
Seen = TypeVar("Seen", bound=PublicView)


def people(sheet: Sheet, *roles: Role) -> tuple[Sitter, ...]:
    """Those in these roles; by default, those in a seat."""
    return tuple(each for each in sheet.sitters if each.role in (roles or (Role.SEATED,)))


def sitter(sheet: Sheet, person_id: int) -> Sitter | None:
    return next((each for each in sheet.sitters if each.id == person_id), None)


def sitter_in(sheet: Sheet, seat: int) -> Sitter | None:
    """None for an empty seat, which in a match is a computer's."""
    for each in sheet.sitters:
        if each.seat == seat and each.role is Role.SEATED:
            return each
    return None


def free_seats(sheet: Sheet) -> list[int]:
    claimed = {each.seat for each in people(sheet, Role.SEATED, Role.ASKING, Role.PROMISED)}
    return [seat for seat in SEATS if seat not in claimed]


def is_away(person: Sitter) -> bool:
    return person.timeouts >= AWAY_AFTER


@dataclass(frozen=True, repr=False)
class Scene(Generic[View]):
    """All that one screen may know of a match."""

    sheet: Sheet
    view: View
    number: int = 0  # lines in the log; a button carries it to name the moment that it answers
    deadline: datetime | None = None
    fingerprint: str = ""
    ratings: tuple[RatingChange, ...] = ()


@dataclass(frozen=True, repr=False)
class Table:
    sheet: Sheet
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
        return self.sheet.id

    @property
    def running(self) -> bool:
        return self.sheet.stage in (Stage.LOBBY, Stage.PLAYING)

    @property
    def dealt(self) -> Match:
        if self.match is None:
            raise Refusal(N_("The match has not started yet."))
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
        return Scene(self.sheet, view, self.number, self.deadline, self.fingerprint, self.ratings)

    def check_open(self) -> None:
        if self.sheet.stage is Stage.CLOSED:
            raise Refusal(N_("This table has closed: open a new one with `/okey start`."))

    def seated(self, person_id: int) -> Sitter:
        """This person's place, or a refusal."""
        self.check_open()
        found = sitter(self.sheet, person_id)
        if found is None or found.role is not Role.SEATED:
            raise Refusal(N_("You have no seat at this table: open your own with `/okey start`."))
        return found

    def has(self, person_id: int, *roles: Role) -> bool:
        """Whether this person is here in one of these roles; by default, in a seat."""
        return any(each.id == person_id for each in people(self.sheet, *roles))

    def hosted_by(self, person_id: int) -> bool:
        return any(each.host and each.id == person_id for each in self.sheet.sitters)

    def check_host(self, person_id: int) -> None:
        self.check_open()
        if not self.hosted_by(person_id):
            raise Refusal(N_("Only this table's host can do that: ask them."))

    def with_sheet(self, **changes: Any) -> Self:
        return replace(self, sheet=replace(self.sheet, **changes))

    def with_stage(self, stage: Stage) -> Self:
        return self.with_sheet(stage=stage, since=self.now)

    def with_sitter(self, person: Sitter, **changes: Any) -> Self:
        """Add a person, or change one in their place."""
        by_id = {each.id: each for each in self.sheet.sitters}
        by_id[person.id] = replace(person, **changes)
        return self.with_sheet(sitters=tuple(by_id.values()))

    def with_everyone(self, **changes: Any) -> Self:
        return self.with_sheet(sitters=tuple(replace(p, **changes) for p in self.sheet.sitters))

    def without(self, person_id: int) -> Self:
        return self.with_sheet(sitters=tuple(p for p in self.sheet.sitters if p.id != person_id))

    def after(self, entry: Entry) -> Self:
        """The table one line further on in its log."""
        return replace(
            self,
            match=apply(self.sheet.options.rules, self.match, entry),
            number=self.number + 1,
            fingerprint=entry.fingerprint if isinstance(entry, Deal) else self.fingerprint,
        )


Step = Callable[[Table], Table]
