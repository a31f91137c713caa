"""Looking back: leaderboards, seasons, statistics, history and a hand's record."""

import asyncio
from dataclasses import replace
from functools import partial
from itertools import product

from okeybot.core.core import Core
from okeybot.core.subscriber import Subscriber
from okeybot.features.scores.model.records import (
    BoardQuery,
    PastHand,
    PastMatch,
    PastParticipant,
    Period,
    Ranking,
    ScoreSheet,
)
from okeybot.features.scores.store.awards import AwardStore, BestStreak, TournamentPlaces
from okeybot.features.scores.store.records import ScoreStore
from okeybot.rules import GAMES, Deal, Refusal
from okeybot.rules.record import hand_record
from okeybot.tables import Role, Table
from okeybot.tables.refusals import HAND_NOT_OVER, NO_RECORD
from okeybot.text import N_

NOT_IN_HISTORY = N_("That match is not in your history any more.")
BETWEEN_WRITES = 0.02  # seconds, which leave the writer free for moves


class Records(Subscriber):
    """The use cases that need both the stored results and the tables. Plain reads are `store`'s."""

    def __init__(
        self,
        core: Core,
        tournament_places: TournamentPlaces | None = None,
        best_streak: BestStreak | None = None,
    ) -> None:
        self.store = ScoreStore(core.database)
        self.awards = AwardStore(core.database, tournament_places, best_streak)
        self._tables, self._preferences = core.tables, core.preferences
        self._scheduler = core.scheduler

    async def resume(self) -> None:
        """Carry on working out the ratings that followed a void match."""
        for server_id in filter(self._tables.owns, await self.store.servers_to_rate_again()):
            self._rate_soon(server_id)

    async def voided(self, table_id: int) -> None:
        await self._scheduler.run("find ratings", self.resume)

    def _rate_soon(self, server_id: int) -> None:
        job = partial(self._rate_again, server_id)
        self._scheduler.after(("ratings", server_id), BETWEEN_WRITES, job)

    async def _rate_again(self, server_id: int) -> None:
        if await self.store.rate_again(server_id):
            self._rate_soon(server_id)

    async def fill_in(self, table: Table) -> Table:
        """Give a closed table the ratings and the evening's wins for its podium."""
        if not (table.closed and table.match and table.match.winners):
            return table
        ratings = await self.store.rating_changes(table.id, early_falls=False)
        return replace(table, ratings=ratings, tally=await self.store.tally(table.info))

    async def first_board(
        self, server_id: int, game: str | None, period: Period, by: Ranking
    ) -> BoardQuery:
        """The first board with anyone on it: the server's own game, and people before computers."""
        usual = game or (await self._preferences.of_server(server_id)).options.game
        first, now = BoardQuery(usual, True, period, by), self._tables.now()
        for each, with_people in product([game] if game else [usual, *GAMES], (True, False)):
            query = replace(first, game=each, with_people=with_people)
            if (await self.store.leaderboard(server_id, **vars(query), now=now)).total:
                return query
        return first

    async def close_season(self, server_id: int, number: int) -> None:
        await self.store.close_season(server_id, number, self._tables.now())

    async def own_sheet(self, table_id: int, person_id: int) -> ScoreSheet:
        """The score sheet of a match in this person's history, or a refusal."""
        match = await self.store.match(table_id)
        if match is None or not match.person(person_id):
            raise Refusal(NOT_IN_HISTORY)
        return await self.score_sheet(table_id)

    async def score_sheet(self, table_id: int) -> ScoreSheet:
        """A match's score sheet, with what the hand in play has scored so far."""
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
        sealed = match.contest is not None and match.contest.keeps_secret(self._tables.now())
        return ScoreSheet(match, hands, sealed)

    async def hand_record(self, table_id: int, hand: int) -> tuple[bytes, str]:
        """A finished hand's record and its wall's fingerprint. Anyone may have them."""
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
