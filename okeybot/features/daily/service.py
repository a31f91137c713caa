"""The daily deal: dealing a server's day, seating each person once, and closing it at midnight."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from okeybot.core.core import Core
from okeybot.core.locks import Locks
from okeybot.core.subscriber import Subscriber
from okeybot.features.daily.model import (
    DAILY_OPTIONS,
    HANDS,
    SEAT,
    DailyBoard,
    DailyContest,
    Day,
    next_day,
    play_day,
)
from okeybot.features.daily.store import DailyStore
from okeybot.rules import Refusal
from okeybot.rules.record import hand_record
from okeybot.tables import Closing, Member, Participant, Stage, Table, TableInfo, play
from okeybot.tables.ending import close
from okeybot.tables.refusals import NO_RECORD, SEALED
from okeybot.text import ENGLISH, N_

TRIED = N_("You have had your try at today's deal: there is a new one tomorrow.")
DAY_OVER = N_("That day is over: `/okey daily` has today's deal.")
NOTHING_TO_SHARE = N_("You have no result to share: play it with `/okey daily`.")


class Daily(Subscriber):
    def __init__(self, core: Core) -> None:
        self._store, self._scheduler, self._locks = (
            DailyStore(core.database),
            core.scheduler,
            Locks(),
        )
        self._tables, self._admission, self._preferences = (
            core.tables,
            core.admission,
            core.preferences,
        )

    async def resume(self) -> None:
        """Close the days that ended during an outage, and the others when they do."""
        for day in await self._store.unclosed():
            if self._tables.owns(day.server_id):
                self._close_at_end(day)

    async def today(self, server_id: int) -> Day:
        """It is dealt when someone first asks for it."""
        async with self._locks[server_id]:
            last = await self._store.latest(server_id)
            return last if last and not self._over(last) else await self._deal(server_id, last)

    async def board(self, day_id: int, person_id: int, page: int = 0) -> DailyBoard:
        day = await self._day(day_id)
        return await self._store.board(day, person_id, page, self._tables.now())

    async def to_share(self, day_id: int, person_id: int) -> DailyBoard:
        board = await self.board(day_id, person_id)
        if board.may_play or not (board.own and board.own.place):
            raise Refusal(NOTHING_TO_SHARE)
        return board

    async def play(self, day_id: int, member: Member, channel_id: int, language: str) -> Table:
        """Their one table of that day: a new one, or the one that they have begun."""
        async with self._locks[member.id]:
            day = await self._day(day_id)
            if self._over(day):
                raise Refusal(DAY_OVER)
            board = await self._store.board(day, member.id, 0, now := self._tables.now())
            if not board.may_play:
                raise Refusal(TRIED)
            if board.own and (begun := await self._tables.find(board.own.table_id)):
                return begun
            info = replace(
                self._info(day_id, day.server_id, day.ends),
                channel_id=channel_id,
                language=language,
                participants=(Participant(*member, SEAT, host=True),),
            )
            await self._admission.check_opening(info, member.id, 0)
            # The try is stored first: if its table is then lost, no tile has been seen.
            if (table_id := await self._store.claim(day, member, info.id, now)) is None:
                raise Refusal(TRIED)
            walls = (await self._store.log(day_id)).walls
            table = play.deal(Table(replace(info, id=table_id), walls, now))
            return await self._admission.open(table, member.id, 0)

    async def fill_in(self, table: Table) -> Table:
        """Give a try's table the day's walls."""
        if table.closed or not isinstance(contest := table.info.contest, DailyContest):
            return table
        return replace(table, walls=(await self._store.log(contest.id)).walls)

    async def par_record(self, day_id: int, hand: int) -> tuple[bytes, str]:
        """The file and its wall's fingerprint, so that anyone can check a day that is over."""
        day = await self._day(day_id)
        if not self._over(day):
            raise Refusal(SEALED)
        if not 1 <= hand <= HANDS:
            raise Refusal(NO_RECORD)
        entries = (await self._store.log(day_id)).entries
        file = await asyncio.to_thread(hand_record, DAILY_OPTIONS.rules, entries, hand)
        return file, day.fingerprints[hand - 1]

    async def _day(self, day_id: int) -> Day:
        if (day := await self._store.day(day_id)) is None:
            raise Refusal(DAY_OVER)
        return day

    def _over(self, day: Day) -> bool:
        return self._tables.now() >= day.ends

    def _info(self, day_id: int, server_id: int, ends: datetime) -> TableInfo:
        """A table of that day, with no place or person yet."""
        return TableInfo(
            id=secrets.randbits(52),
            server_id=server_id,
            channel_id=0,
            language=ENGLISH,
            options=DAILY_OPTIONS,
            stage=Stage.PLAYING,
            since=self._tables.now(),
            participants=(),
            solo=True,
            contest=DailyContest(day_id, secret_until=ends),
        )

    async def _deal(self, server_id: int, last: Day | None) -> Day:
        server, day_id = await self._preferences.of_server(server_id), secrets.randbits(52)
        date, ends = next_day(self._tables.now(), server.zone, last.date if last else None)
        info = self._info(day_id, server_id, ends)
        deals = [self._tables.walls(info, number + 1) for number in range(HANDS)]
        played = await asyncio.to_thread(play_day, deals)
        score = await asyncio.to_thread(lambda: played.score)
        day = Day(day_id, server_id, date, ends, tuple(each.fingerprint for each in deals), score)
        self._close_at_end(day)  # first, since a save that reports failure may yet have landed
        await self._store.add(day, played)
        return day

    def _close_at_end(self, day: Day) -> None:
        self._scheduler.at(("day", day.id), day.ends, partial(self._close_day, day))

    async def _close_day(self, day: Day) -> None:
        for table_id in await self._store.unclosed_tables(day.id):
            with suppress(Refusal):  # it was set aside
                await self._tables.change(table_id, _end_of_day)
        await self._store.close(day.id)


def _end_of_day(table: Table) -> Table:
    return table if table.closed else close(table, Closing.DAY_OVER)
