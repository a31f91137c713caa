"""The daily deal: dealing a server's day, seating each person once, and closing it at midnight."""

import asyncio
import logging
import secrets
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from okeybot.rules.record import hand_record
from okeybot.service.admission import Admission
from okeybot.service.locks import Locks
from okeybot.service.tables import RETRY_AFTER, Subscriber, TableService
from okeybot.service.tasks import BackgroundTasks
from okeybot.store import Store, StoreError
from okeybot.store.share import Share
from okeybot.tables import (
    Closing,
    Contest,
    ContestKind,
    Member,
    Participant,
    Reason,
    Refused,
    Stage,
    Table,
    TableInfo,
    Walls,
    play,
)
from okeybot.tables.daily import HANDS, OPTIONS, SEAT, Board, Day, next_day, play_day
from okeybot.tables.ending import close
from okeybot.text import ENGLISH

log = logging.getLogger(__name__)


class DailyReason(Enum):
    TRIED = auto()
    DAY_OVER = auto()
    NOTHING_TO_SHARE = auto()


class Daily(Subscriber):
    def __init__(
        self, store: Store, tables: TableService, admission: Admission, share: Share
    ) -> None:
        self._store, self._tables, self._admission, self._share = store, tables, admission, share
        self._locks, self._tasks = Locks(), BackgroundTasks()
        tables.subscribers.append(self)

    async def resume(self) -> None:
        """After a restart: close the days that ended meanwhile, and the others when they do."""
        try:
            unclosed = await self._store.dailies.unclosed()
        except StoreError as error:
            log.warning("Daily deals wait for the database: %s", error)
            self._tasks.later(RETRY_AFTER, self.resume)
            return
        for day in unclosed:
            if self._share.owns(day.server_id):
                self._close_at_end(day)

    async def stop(self) -> None:
        await self._tasks.drain(5)

    async def today(self, server_id: int) -> Day:
        """It is dealt when someone first asks for it."""
        async with self._locks[server_id]:
            last = await self._store.dailies.latest(server_id)
            return last if last and not self._over(last) else await self._deal(server_id, last)

    async def board(self, day_id: int, person_id: int, page: int = 0) -> Board:
        day = await self._day(day_id)
        return await self._store.dailies.board(day, person_id, page, self._tables.now())

    async def to_share(self, day_id: int, person_id: int) -> Board:
        board = await self.board(day_id, person_id)
        if board.may_play or not (board.own and board.own.place):
            raise Refused(DailyReason.NOTHING_TO_SHARE)
        return board

    async def play(self, day_id: int, member: Member, channel_id: int, language: str) -> Table:
        """Their one table of that day: a new one, or the one that they have begun."""
        async with self._locks[member.id]:
            day = await self._day(day_id)
            self._share.require(day.server_id)
            if self._over(day):
                raise Refused(DailyReason.DAY_OVER)
            board = await self._store.dailies.board(day, member.id, 0, now := self._tables.now())
            if not board.may_play:
                raise Refused(DailyReason.TRIED)
            if board.own and (begun := await self._tables.find(board.own.table_id)):
                return begun
            info = replace(
                self._info(day_id, day.server_id),
                channel_id=channel_id,
                language=language,
                participants=(Participant(*member, SEAT, host=True),),
            )
            await self._admission.check_opening(info, member.id, 0)
            # The try is stored first: if its table is then lost, no tile has been seen.
            if (table_id := await self._store.dailies.claim(day, member, info.id, now)) is None:
                raise Refused(DailyReason.TRIED)
            walls = (await self._store.dailies.log(day_id)).walls
            table = play.deal(Table(replace(info, id=table_id), walls, now))
            return await self._admission.open(table, member.id, 0)

    async def walls_of(self, info: TableInfo) -> Walls | None:
        if info.contest and info.part_of(ContestKind.DAILY):
            return (await self._store.dailies.log(info.contest.id)).walls
        return None

    async def sealed(self, contest: Contest) -> bool:
        """Whether people have yet to play its walls."""
        if contest.kind is not ContestKind.DAILY:
            return False
        day = await self._store.dailies.day(contest.id)
        return day is None or not self._over(day)

    async def yardstick_record(self, day_id: int, hand: int) -> tuple[bytes, str]:
        """The file and its wall's fingerprint, so that anyone can check a day that is over."""
        day = await self._day(day_id)
        if not self._over(day):
            raise Refused(Reason.SEALED)
        if not 1 <= hand <= HANDS:
            raise Refused(Reason.NO_RECORD)
        entries = (await self._store.dailies.log(day_id)).entries
        file = await asyncio.to_thread(hand_record, OPTIONS.rules, entries, hand)
        return file, day.fingerprints[hand - 1]

    async def _day(self, day_id: int) -> Day:
        if (day := await self._store.dailies.day(day_id)) is None:
            raise Refused(DailyReason.DAY_OVER)
        return day

    def _over(self, day: Day) -> bool:
        return self._tables.now() >= day.ends

    def _info(self, day_id: int, server_id: int) -> TableInfo:
        """A table of that day, with no place or person yet."""
        return TableInfo(
            id=secrets.randbits(52),
            server_id=server_id,
            channel_id=0,
            language=ENGLISH,
            options=OPTIONS,
            stage=Stage.PLAYING,
            since=self._tables.now(),
            participants=(),
            solo=True,
            contest=Contest(ContestKind.DAILY, day_id),
        )

    async def _deal(self, server_id: int, last: Day | None) -> Day:
        self._share.require(server_id)
        server, day_id = await self._store.servers.get(server_id), secrets.randbits(52)
        date, ends = next_day(self._tables.now(), server.zone, last.date if last else None)
        info = self._info(day_id, server_id)
        deals = [self._tables.walls(info, number + 1) for number in range(HANDS)]
        played = await asyncio.to_thread(play_day, deals)
        score = await asyncio.to_thread(lambda: played.score)
        day = Day(day_id, server_id, date, ends, tuple(each.fingerprint for each in deals), score)
        self._close_at_end(day)  # first, since a save that reports failure may yet have landed
        await self._store.dailies.add(day, played)
        return day

    def _close_at_end(self, day: Day) -> None:
        left = (day.ends - self._tables.now()).total_seconds()
        self._tasks.later(max(0, left), partial(self._close_day, day))

    async def _close_day(self, day: Day) -> None:
        if not self._over(day):  # the loop's clock is not the calendar's
            return self._close_at_end(day)
        try:
            for table_id in await self._store.dailies.unclosed_tables(day.id):
                if await self._tables.find(table_id):
                    await self._tables.change(table_id, _end_of_day)
            await self._store.dailies.close(day.id)
        except (StoreError, Refused) as error:
            log.warning("A daily deal waits to be closed: %s", error)
            self._tasks.later(RETRY_AFTER, partial(self._close_day, day))


def _end_of_day(table: Table) -> Table:
    return table if table.closed else close(table, Closing.DAY_OVER)
