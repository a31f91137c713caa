"""What has been said at a table in this hand. It is made from the public view alone."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from okeybot.rules import PublicView, Refusal, Throw
from okeybot.tables import Member, TableInfo
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.tables.table import NO_SEAT
from okeybot.text import N_

ONCE_A_ROUND = N_("One word or tea a round: you can speak again when the turn has gone around.")


class Phrase(StrEnum):
    HELLO = "hello"
    COME_ON = "come-on"
    WELL_DONE = "well-done"
    NO_TILES = "no-tiles"
    LUCKY = "lucky"
    OOPS = "oops"
    ONE_MOMENT = "moment"
    THANKS = "thanks"
    SORRY = "sorry"
    GOOD_GAME = "good-game"


class HandTurn(NamedTuple):
    """A hand, and the turns played in it. Its end counts as a round of its own."""

    hand: int
    turns: int

    @classmethod
    def of(cls, view: PublicView) -> "HandTurn":
        throws = sum(isinstance(event.move, Throw) for event in view.events)
        return cls(view.hand_number, throws + view.rules.seats * bool(view.ending))

    def is_this_round(self, view: PublicView) -> bool:
        now = HandTurn.of(view)
        return now.hand == self.hand and now.turns < self.turns + view.rules.seats


@dataclass(frozen=True)
class Remark:
    """A phrase that someone said, or tea that they sent."""

    at: HandTurn
    speaker: Member | None  # None for a computer
    seat: int | None  # None for an onlooker
    phrase: Phrase | None = None
    tea_for: int | None = None  # a seat, or None for all


@dataclass(frozen=True)
class Talk:
    hand: int = 0
    remarks: tuple[Remark, ...] = ()
    teas: frozenset[int] = frozenset()  # the seats that have a glass
    shown_at: HandTurn | None = None  # when messages were last edited for talk alone

    def as_of(self, view: PublicView) -> "Talk":
        """Return the talk that still shows: remarks last a round, and glasses a hand."""
        if view.hand_number != self.hand:
            return Talk(view.hand_number)
        shown_at = self.shown_at if self.shown_at and self.shown_at.is_this_round(view) else None
        fresh = tuple(each for each in self.remarks if each.at.is_this_round(view))
        return replace(self, remarks=fresh, shown_at=shown_at)

    def has_spoken(self, person_id: int) -> bool:
        return any(each.speaker and each.speaker.id == person_id for each in self.remarks)

    def without(self, person_id: int) -> "Talk":
        kept = (e for e in self.remarks if not (e.speaker and e.speaker.id == person_id))
        return replace(self, remarks=tuple(kept))


def say(talk: Talk, info: TableInfo, view: PublicView, member: Member, phrase: Phrase) -> Talk:
    if (seat := _seat_of(info, member)) is None:
        raise Refusal(NO_SEAT)
    return _with(talk, view, Remark(HandTurn.of(view), member, seat, phrase))


def send_tea(talk: Talk, info: TableInfo, view: PublicView, member: Member, to: int | None) -> Talk:
    """Bring tea to one seat, or with None to all. A computer that gets some says thanks."""
    if to not in (None, *view.rules.all_seats):
        raise Refusal(OUT_OF_DATE)
    now, served = HandTurn.of(view), view.rules.all_seats if to is None else [to]
    talk = _with(talk, view, Remark(now, member, _seat_of(info, member), tea_for=to))
    thirsty = [seat for seat in _computers(info) if seat in served and seat not in talk.teas]
    thanks = (Remark(now, None, seat, Phrase.THANKS) for seat in thirsty[:1])
    return replace(talk, remarks=(*talk.remarks, *thanks), teas=talk.teas.union(served))


def with_computers(talk: Talk, info: TableInfo, view: PublicView) -> Talk:
    """The talk as of now, with a computer's greeting or its word on an okey finish."""
    talk, now, ending = talk.as_of(view), HandTurn.of(view), view.ending
    if ending and ending.okey:
        phrase, seats = Phrase.WELL_DONE, [s for s in _computers(info) if s != ending.finisher]
    elif HandTurn(1, 0).is_this_round(view):
        phrase, seats = Phrase.HELLO, _computers(info)
    else:
        return talk
    own = (Remark(now, None, seat, phrase) for seat in seats[:1])
    return replace(talk, remarks=(*own, *talk.remarks))


def _with(talk: Talk, view: PublicView, remark: Remark) -> Talk:
    talk = talk.as_of(view)
    if remark.speaker and talk.has_spoken(remark.speaker.id):
        raise Refusal(ONCE_A_ROUND)
    return replace(talk, remarks=(*talk.remarks, remark))


def _seat_of(info: TableInfo, member: Member) -> int | None:
    return next((each.seat for each in info.people() if each.id == member.id), None)


def _computers(info: TableInfo) -> list[int]:
    """The seats that have been a computer's from the start."""
    had_people = {each.seat for each in info.participants if each.left_in}
    empty = (seat for seat in info.options.rules.all_seats if not info.in_seat(seat))
    return [seat for seat in empty if seat not in had_people]
