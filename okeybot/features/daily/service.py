"""The daily deal: dealing a server's day, seating each person once, and closing it at midnight."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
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
    CalendarDay,
    DailyBoard,
    DailyContest,
    Day,
    Try,
    next_day,
    ranked,
    winnable_day,
)
from okeybot.features.daily.store import DailyStore
from okeybot.paging import page_of
from okeybot.rules import Refusal
from okeybot.rules.record import hand_record
from okeybot.tables import Closing, Member, Participant, Stage, Table, TableInfo, play
from okeybot.tables.ending import close
from okeybot.tables.refusals import NO_RECORD, SEALED
from okeybot.text import ENGLISH, N_

PAGE = 5

TRIED = N_("You have had your try at today's deal: there is a new one tomorrow.")
DAY_OVER = N_("That day is over: `/okey daily` has today's deal.")
NOTHING_TO_SHARE = N_("You have no result to share: play it with `/okey daily`.")
SHARED_ALREADY = N_("You have shared that result already.")


class Daily(Subscriber):
    def __init__(self, core: Core) -> None:
        self.store = DailyStore(core.database)
        self._tables, self._admission = core.tables, core.admission
        self._preferences, self._scheduler = core.preferences, core.scheduler
        self._locks = Locks()

    async def resume(self) -> None:
        """Close the days that ended during an outage, and the others when they do."""
        for day in await self.store.unclosed():
            if self._tables.owns(day.server_id):
                self._close_at_end(day)

    async def today(self, server_id: int) -> Day:
        """A server's present day, which is dealt when someone first asks for it."""
        async with self._locks[server_id]:
            day = await self.calendar_day(server_id)
            return day if isinstance(day, Day) else await self._deal(server_id, day)

    async def calendar_day(self, server_id: int) -> CalendarDay:
        """A server's present day, without dealing it."""
        if (last := await self.store.latest(server_id)) and not self._over(last):
            return last
        zone = (await self._preferences.of_server(server_id)).zone
        return next_day(self._tables.now(), zone, last.date if last else None)

    async def day(self, day_id: int) -> Day:
        if (day := await self.store.day(day_id)) is None:
            raise Refusal(DAY_OVER)
        return day

    async def board(self, day_id: int, person_id: int, page_number: int = 0) -> DailyBoard:
        day = await self.day(day_id)
        tries, server_id = await self.store.tries(day), day.server_id
        placed = await self._placed(server_id, tries)
        page = page_of(placed, page_number, PAGE)
        people = {person_id, *(each.person_id for each in page.items)}
        streaks = await self.store.streaks(server_id, day, people)
        return DailyBoard(
            day=day,
            over=self._over(day),
            page=page,
            own=next((each for each in (*placed, *tries) if each.person_id == person_id), None),
            streaks={each: streak.days for each, streak in streaks.items()},
            streak=streaks[person_id],
            may_play=not self._over(day) and await self.store.may_play(day, person_id),
            reminded=bool(await self.store.reminders(server_id=server_id, person_id=person_id)),
            earlier=await self.store.latest(server_id, before=day.date),
        )

    async def yesterdays_winners(self, server_id: int, today: CalendarDay) -> list[Try]:
        day = await self.store.latest(server_id, before=today.date)
        tries = await self.store.tries(day) if day and today.follows(day) else []
        return [each for each in await self._placed(server_id, tries) if each.medal]

    async def is_welcome(self, server_id: int, person_id: int) -> bool:
        with suppress(Refusal):
            await self._admission.check_welcome(server_id, person_id)
            return True
        return False

    @asynccontextmanager
    async def sharing(self, day_id: int, person_id: int) -> AsyncIterator[DailyBoard]:
        """Yield a person's board for posting their result, which may be done once.

        If posting it fails, it can be shared again.
        """
        board = await self.board(day_id, person_id)
        await self._admission.check_welcome(board.day.server_id, person_id)
        if board.may_play or not (board.own and board.own.place):
            raise Refusal(NOTHING_TO_SHARE)
        if not await self.store.set_shared(board.day, person_id, True):
            raise Refusal(SHARED_ALREADY)
        try:
            yield board
        except Exception:
            await self.store.set_shared(board.day, person_id, False)
            raise

    async def play(self, day_id: int, member: Member, channel_id: int, language: str) -> Table:
        """Open someone's one table of a day, or give the one that they have begun."""
        async with self._locks[member.id]:
            day = await self.day(day_id)
            if self._over(day):
                raise Refusal(DAY_OVER)
            if not await self.store.may_play(day, member.id):
                raise Refusal(TRIED)
            for begun in await self._tables.all_of(member.id):
                if begun.info.contest == DailyContest(day_id, day.ends):
                    return begun
            await self._admission.wait_for_room()
            if self._over(day):
                raise Refusal(DAY_OVER)
            now = self._tables.now()
            info = replace(
                self._info(day_id, day.server_id, day.ends),
                channel_id=channel_id,
                language=language,
                participants=(Participant(*member, SEAT, host=True),),
            )
            await self._admission.check_opening(info, member.id, 0)
            # The try is stored first: if its table is then lost, no tile has been seen.
            if (table_id := await self.store.claim(day, member, info.id, now)) is None:
                raise Refusal(TRIED)
            walls = (await self.store.log(day_id)).walls
            table = play.deal(Table(replace(info, id=table_id), walls, now))
            return await self._admission.open(table, member.id, 0)

    async def fill_in(self, table: Table) -> Table:
        """Give a try's table the day's walls."""
        if table.closed or not isinstance(contest := table.info.contest, DailyContest):
            return table
        return replace(table, walls=(await self.store.log(contest.id)).walls)

    async def par_record(self, day_id: int, hand: int) -> tuple[bytes, str]:
        """The record of the par's hand and its wall's fingerprint, once the day is over."""
        day = await self.day(day_id)
        if not self._over(day):
            raise Refusal(SEALED)
        if not 1 <= hand <= HANDS:
            raise Refusal(NO_RECORD)
        entries = (await self.store.log(day_id)).entries
        file = await asyncio.to_thread(hand_record, DAILY_OPTIONS.rules, entries, hand)
        return file, day.fingerprints[hand - 1]

    async def _placed(self, server_id: int, tries: list[Try]) -> list[Try]:
        """Rank the tries, leaving out anyone barred who would have a medal."""
        checked: set[int] = set()
        while True:
            placed = ranked(tries)
            if not (medallists := {each.person_id for each in placed if each.medal} - checked):
                return placed
            checked |= medallists
            barred = [each for each in medallists if not await self.is_welcome(server_id, each)]
            tries = [each for each in tries if each.person_id not in barred]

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

    async def _deal(self, server_id: int, today: CalendarDay) -> Day:
        day_id, ends = secrets.randbits(52), today.midnight(1)
        shuffle = partial(self._tables.walls, self._info(day_id, server_id, ends))
        played = await asyncio.to_thread(winnable_day, shuffle)
        fingerprints = tuple(each.fingerprint for each in played.deals)
        day = Day(today.date, today.zone, day_id, server_id, ends, fingerprints, played.score)
        if self._tables.owns(server_id):
            self._close_at_end(day)  # first, since a save that reports failure may yet have landed
        await self.store.add(day, played)
        return day

    def _close_at_end(self, day: Day) -> None:
        self._scheduler.at(("day", day.id), day.ends, partial(self._close_day, day))

    async def _close_day(self, day: Day) -> None:
        for table_id in await self.store.unclosed_tables(day.id):
            with suppress(Refusal):  # it was set aside
                await self._tables.change(table_id, _end_of_day)
        await self.store.close(day.id)


def _end_of_day(table: Table) -> Table:
    return table if table.closed else close(table, Closing.DAY_OVER)
