"""Looking back: leaderboards, statistics, history and a hand's record."""

import asyncio
import logging
from dataclasses import replace
from itertools import product

from cachetools import TTLCache

from okeybot.rules import GAMES, Deal
from okeybot.rules.record import hand_record
from okeybot.service.tables import TableService
from okeybot.store import Store, StoreError
from okeybot.tables import Member, Reason, Refused
from okeybot.tables.records import BoardQuery, Leaderboard, PastHand, PastMatch, Period, Ranking

log = logging.getLogger(__name__)

CHECKED_NAMES, CHECKED_FOR = 10_000, 300  # seconds


class Records:
    """A `server_id` of None means everywhere: show that only to the person themselves."""

    def __init__(self, store: Store, tables: TableService) -> None:
        self._store, self._tables = store, tables
        self.stats = store.records.stats
        self.head_to_head = store.records.head_to_head
        self.history = store.records.history
        self._checked: TTLCache[tuple[int, int | None], int] = TTLCache(CHECKED_NAMES, CHECKED_FOR)

    async def rename(self, member: Member, server_id: int | None) -> None:
        """Refresh a name that is on record. It is cheap enough for every tap, and stops none."""
        key, mark = (member.id, server_id), hash(member.name)  # no name outlives its erasure here
        if self._checked.get(key) != mark:
            self._checked[key] = mark
            try:
                await self._store.records.rename(member, server_id)
            except StoreError as error:
                log.warning("A name was not refreshed: %s", error)

    async def leaderboard(self, server_id: int, query: BoardQuery, person_id: int) -> Leaderboard:
        return await self._store.records.leaderboard(
            server_id, **vars(query), person_id=person_id, now=self._tables.now()
        )

    async def first_board(
        self, server_id: int, game: str | None, period: Period, by: Ranking
    ) -> BoardQuery:
        """The first with anyone on it: the server's own game, and people before computers."""
        usual = game or (await self._store.servers.get(server_id)).options.game
        first = BoardQuery(usual, True, period, by)
        for each, with_people in product([game] if game else [usual, *GAMES], (True, False)):
            query = replace(first, game=each, with_people=with_people)
            if (await self.leaderboard(server_id, query, 0)).total:
                return query
        return first

    async def has_played(self, person_id: int, server_id: int | None) -> bool:
        stats = await self.stats(person_id, server_id)
        return bool(stats.hands or stats.matches)

    async def score_sheet(
        self, table_id: int, person_id: int
    ) -> tuple[PastMatch, tuple[PastHand, ...]]:
        match = await self._store.records.match(table_id)
        if match is None or all(each.id != person_id for each in match.participants):
            raise Refused(Reason.NOT_IN_HISTORY)
        return match, await self._store.records.score_sheet(table_id)

    async def hand_record(self, table_id: int, hand: int) -> tuple[bytes, str]:
        """The file and its wall's fingerprint. For anyone: a finished hand has no secrets."""
        if (table := await self._tables.find(table_id)) is None:
            raise Refused(Reason.NO_RECORD)
        if not 0 < hand < table.hand_number + bool(table.dealt.ending):
            raise Refused(Reason.HAND_NOT_OVER)
        entries = await self._tables.log_of(table_id)
        file = await asyncio.to_thread(hand_record, table.info.options.rules, entries, hand)
        return file, [each for each in entries if isinstance(each, Deal)][hand - 1].fingerprint
