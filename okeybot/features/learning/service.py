"""Going over a finished hand with the coach."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from okeybot.core.core import Core
from okeybot.features.scores.store.records import ScoreStore
from okeybot.players import Fortune, Lesson, fortune, review
from okeybot.rules import Deal, Entry, Play, Refusal, replay
from okeybot.tables import Member, Participant, TableInfo
from okeybot.text import N_, Translator

_MOST_LOOKED_AT = 100  # hands: more than any match has, and each costs a read of its table

NOTHING_TO_REVIEW = N_("You have no finished hand to review yet: play one with `/okey start`.")
NOT_MY_HAND = N_("You can only review a hand that you played to its end.")
NO_OWN_MOVE = N_("You made no move of your own in that hand, so there is none to review.")


@dataclass(frozen=True, repr=False)
class HandReview:
    info: TableInfo  # with the person in their seat, even if they have left it since
    number: int
    lessons: list[Lesson]
    fortune: Fortune | None
    earlier: bool = False  # shown in place of a later hand that had no move of theirs


class Reviews:
    """The coach gives its reasons through the translator."""

    def __init__(self, core: Core) -> None:
        self._scores, self._tables = ScoreStore(core.database), core.tables

    async def last_hand(self, member: Member, _: Translator) -> HandReview:
        """The last in which they made a move of their own."""
        hands = await self._scores.last_hands(member.id, _MOST_LOOKED_AT)
        for passed, (table_id, number, _seat) in enumerate(hands):
            if found := await self._review(table_id, number, member, _):
                return replace(found, earlier=passed > 0)
        raise Refusal(NO_OWN_MOVE if hands else NOTHING_TO_REVIEW)

    async def hand(self, table_id: int, number: int, member: Member, _: Translator) -> HandReview:
        if found := await self._review(table_id, number, member, _):
            return found
        raise Refusal(NO_OWN_MOVE)

    async def _review(
        self, table_id: int, number: int, member: Member, _: Translator
    ) -> HandReview | None:
        seat = await self._scores.seat_in_hand(table_id, number, member.id)
        if seat is None:
            raise Refusal(NOT_MY_HAND)
        info = (await self._tables.get(table_id)).info
        self._tables.check_unsealed(info)
        log = await self._tables.log_of(table_id)
        others = (each for each in info.participants if each.id != member.id and each.seat != seat)
        info = replace(info, participants=(Participant(*member, seat), *others))
        return await asyncio.to_thread(_go_over, info, log, number, seat, _)


def _go_over(
    info: TableInfo, log: Sequence[Entry], number: int, seat: int, _: Translator
) -> HandReview | None:
    deals = [at for at, entry in enumerate(log) if isinstance(entry, Deal)]
    start, end = [*deals, len(log)][number - 1 : number + 1]
    plays = {
        at: entry
        for at, entry in enumerate(log[start:end], start)
        if isinstance(entry, Play) and entry.seat == seat
    }
    if all(play.by_computer for play in plays.values()):
        return None
    after = list(islice(replay(info.options.rules, log), start, end))  # this hand's alone
    turns = [(after[at - start - 1].view(seat), play) for at, play in plays.items()]
    own = [(view, play.move) for view, play in turns if not play.by_computer]
    ending = after[-1].ending
    assert ending
    return HandReview(info, number, review(own, _), fortune(turns, ending))
