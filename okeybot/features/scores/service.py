"""Looking back: leaderboards, seasons, statistics, history and a hand's record."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from okeybot.core.core import Core
from okeybot.core.subscriber import Subscriber
from okeybot.features.scores.model.records import (
    BoardQuery,
    Leaderboard,
    PastHand,
    PastMatch,
    PastParticipant,
    Period,
    Ranking,
    ScoreSheet,
)
from okeybot.features.scores.store.records import ScoreStore
from okeybot.rules import GAMES, Deal, Entry, Refusal, Rules, replay
from okeybot.rules.record import hand_record
from okeybot.tables import Role, Table
from okeybot.tables.refusals import HAND_NOT_OVER, NO_RECORD
from okeybot.text import N_

NOT_IN_HISTORY = N_("That match is not in your history any more.")


class Records(Subscriber):
    """A `server_id` of None means everywhere: show that only to the person themselves."""

    def __init__(self, core: Core) -> None:
        self.store = ScoreStore(core.database)
        self._tables, self._preferences = core.tables, core.preferences

    async def fill_in(self, table: Table) -> Table:
        """Give a closed table the ratings and the evening's wins for its podium."""
        if not (table.closed and table.match and table.match.winners):
            return table
        ratings, tally = (
            await self.store.rating_changes(table.id),
            await self.store.tally(table.info),
        )
        return replace(table, ratings=ratings, tally=tally)

    async def leaderboard(self, server_id: int, query: BoardQuery, person_id: int) -> Leaderboard:
        return await self.store.leaderboard(
            server_id, **vars(query), person_id=person_id, now=self._tables.now()
        )

    async def first_board(
        self, server_id: int, game: str | None, period: Period, by: Ranking
    ) -> BoardQuery:
        """The first with anyone on it: the server's own game, and people before computers."""
        usual = game or (await self._preferences.of_server(server_id)).options.game
        first = BoardQuery(usual, True, period, by)
        for each, with_people in product([game] if game else [usual, *GAMES], (True, False)):
            query = replace(first, game=each, with_people=with_people)
            if (await self.leaderboard(server_id, query, 0)).total:
                return query
        return first

    async def close_season(self, server_id: int, number: int) -> None:
        await self.store.close_season(server_id, number, self._tables.now())

    async def has_played(self, person_id: int, server_id: int | None) -> bool:
        return bool((await self.store.history(person_id, server_id, size=1)).total)

    async def own_sheet(self, table_id: int, person_id: int) -> ScoreSheet:
        """Of a match in this person's history."""
        match = await self.store.match(table_id)
        if match is None or not match.person(person_id):
            raise Refusal(NOT_IN_HISTORY)
        return await self.score_sheet(table_id)

    async def score_sheet(self, table_id: int) -> ScoreSheet:
        """At any moment of a match, with what the hand in play has scored so far."""
        match = await self.store.match(table_id)
        hands = await self.store.score_sheet(table_id)
        table = await self._tables.find(table_id) if match is None or match.running else None
        if table and (match is None or not table.closed):
            match = _as_it_stands(table)
            hands = tuple(hand for hand in hands if hand.number <= table.hand_number)
            if not table.dealt.ending:
                hands = (*hands[: table.hand_number - 1], _hand_in_play(table))
        if match is None:
            raise Refusal(NOT_IN_HISTORY)
        if any(hand.points is None for hand in hands):
            log = await self._tables.log_of(table_id)
            hands = await asyncio.to_thread(_with_points, hands, match.options.rules, log)
        sealed = match.contest is not None and match.contest.keeps_secret(self._tables.now())
        return ScoreSheet(match, hands, sealed)

    async def hand_record(self, table_id: int, hand: int) -> tuple[bytes, str]:
        """The file and its wall's fingerprint. For anyone: a finished hand has no secrets."""
        if (table := await self._tables.find(table_id)) is None:
            raise Refusal(NO_RECORD)
        if not 0 < hand < table.hand_number + bool(table.dealt.ending):
            raise Refusal(HAND_NOT_OVER)
        self._tables.check_unsealed(table.info)
        entries = await self._tables.log_of(table_id)
        file = await asyncio.to_thread(hand_record, table.info.options.rules, entries, hand)
        return file, [each for each in entries if isinstance(each, Deal)][hand - 1].fingerprint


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
