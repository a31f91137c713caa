"""Looking back: leaderboards, seasons, statistics, history and a hand's record."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import product

from okeybot.rules import GAMES, Deal, Entry, Rules, replay
from okeybot.rules.record import hand_record
from okeybot.service.tables import TableService
from okeybot.store import Store
from okeybot.tables import Contest, ContestKind, Reason, Refused, Role, Table, TableInfo
from okeybot.tables.records import (
    BoardQuery,
    Leaderboard,
    PastHand,
    PastMatch,
    PastParticipant,
    Period,
    Ranking,
    ScoreSheet,
)


async def _always(contest: Contest) -> bool:
    return True


class Records:
    """A `server_id` of None means everywhere: show that only to the person themselves."""

    def __init__(self, store: Store, tables: TableService) -> None:
        self._store, self._tables = store, tables
        self.stats = store.records.stats
        self.head_to_head = store.records.head_to_head
        self.history = store.records.history
        self.match = store.records.match
        self.seasons = store.records.seasons
        self.rename = store.records.rename
        # Whether others may yet play a daily deal's walls.
        self.sealed: Callable[[Contest], Awaitable[bool]] = _always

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

    async def close_season(self, server_id: int, number: int) -> None:
        await self._store.records.close_season(server_id, number, self._tables.now())

    async def has_played(self, person_id: int, server_id: int | None) -> bool:
        return bool((await self.history(person_id, server_id, size=1)).total)

    async def own_sheet(self, table_id: int, person_id: int) -> ScoreSheet:
        """Of a match in this person's history."""
        match = await self._store.records.match(table_id)
        if match is None or not match.person(person_id):
            raise Refused(Reason.NOT_IN_HISTORY)
        return await self.score_sheet(table_id)

    async def score_sheet(self, table_id: int) -> ScoreSheet:
        """At any moment of a match, with what the hand in play has scored so far."""
        match = await self._store.records.match(table_id)
        hands = await self._store.records.score_sheet(table_id)
        table = await self._tables.find(table_id) if match is None or match.running else None
        if table and (match is None or not table.closed):
            match = _as_it_stands(table)
            hands = tuple(hand for hand in hands if hand.number <= table.hand_number)
            if not table.dealt.ending:
                hands = (*hands[: table.hand_number - 1], _hand_in_play(table))
        if match is None:
            raise Refused(Reason.NOT_IN_HISTORY)
        if any(hand.points is None for hand in hands):
            log = await self._tables.log_of(table_id)
            hands = await asyncio.to_thread(_with_points, hands, match.options.rules, log)
        return ScoreSheet(match, hands, await self._is_sealed(match.contest))

    async def hand_record(self, table_id: int, hand: int) -> tuple[bytes, str]:
        """The file and its wall's fingerprint. For anyone: a finished hand has no secrets."""
        if (table := await self._tables.find(table_id)) is None:
            raise Refused(Reason.NO_RECORD)
        if not 0 < hand < table.hand_number + bool(table.dealt.ending):
            raise Refused(Reason.HAND_NOT_OVER)
        await self.check_unsealed(table.info)
        entries = await self._tables.log_of(table_id)
        file = await asyncio.to_thread(hand_record, table.info.options.rules, entries, hand)
        return file, [each for each in entries if isinstance(each, Deal)][hand - 1].fingerprint

    async def check_unsealed(self, info: TableInfo) -> None:
        if await self._is_sealed(info.contest):
            raise Refused(Reason.SEALED)

    async def _is_sealed(self, contest: Contest | None) -> bool:
        return bool(contest and contest.kind is ContestKind.DAILY and await self.sealed(contest))


def _as_it_stands(table: Table) -> PastMatch:
    info = table.info
    people = tuple(map(PastParticipant.of, info.people(Role.SEATED, Role.LEFT)))
    return PastMatch(
        *(info.id, info.server_id, info.options, table.dealt.scores, (), people),
        with_people=len(people) > 1,
        at=info.since,
        running=not table.closed,
        contest=info.contest,
    )


def _hand_in_play(table: Table) -> PastHand:
    match, people = table.dealt, {each.seat: each.id for each in table.info.people()}
    hand = match.hand
    return PastHand(match.hand_number, None, hand.changes, match.scores, people, hand.points)


def _with_points(
    hands: Sequence[PastHand], rules: Rules, log: Sequence[Entry]
) -> tuple[PastHand, ...]:
    """Those that were stored without their reasons get them from the log."""
    points = {each.hand_number: each.hand.points for each in replay(rules, log) if each.ending}
    return tuple(replace(hand, points=points.get(hand.number, hand.points)) for hand in hands)
