"""Going over a finished hand with the coach."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from okeybot.players import Lesson, review
from okeybot.rules import Entry, Move, Play, Rules, SeatView, replay
from okeybot.service.tables import TableService
from okeybot.store import Store
from okeybot.tables import Member, Participant, Reason, Refused, TableInfo
from okeybot.text import Translator


@dataclass(frozen=True, repr=False)
class HandReview:
    info: TableInfo  # with the person in their seat, even if they have left it since
    number: int
    lessons: list[Lesson]


class Reviews:
    """The coach gives its reasons through the translator."""

    def __init__(self, store: Store, tables: TableService) -> None:
        self._store, self._tables = store, tables

    async def last_hand(self, member: Member, _: Translator) -> HandReview:
        if (last := await self._store.records.last_hand(member.id)) is None:
            raise Refused(Reason.NOTHING_TO_REVIEW)
        return await self.hand(*last[:2], member, _)

    async def hand(self, table_id: int, number: int, member: Member, _: Translator) -> HandReview:
        seat = await self._store.records.seat_in_hand(table_id, number, member.id)
        if seat is None:
            raise Refused(Reason.NOT_MY_HAND)
        info, log = (await self._tables.look(table_id)).info, await self._tables.log_of(table_id)
        decisions = await asyncio.to_thread(list, _decisions(info.options.rules, log, number, seat))
        if not decisions:
            raise Refused(Reason.NO_OWN_MOVE)
        info = replace(info, participants=(Participant(*member, seat), *info.participants))
        return HandReview(info, number, await asyncio.to_thread(review, decisions, _))


def _decisions(
    rules: Rules, log: Sequence[Entry], number: int, seat: int
) -> Iterator[tuple[SeatView, Move]]:
    for match, entry in zip(replay(rules, log), log[1:], strict=False):
        if match.hand_number > number:
            break
        on_turn = (match.hand_number, match.turn) == (number, seat)
        if on_turn and isinstance(entry, Play) and not entry.by_computer:
            yield match.view(seat), entry.move
