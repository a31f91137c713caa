"""Runs the tournaments. The store holds what has been decided, and the tables are made to follow.

Each part of that can be done twice without harm, so after a crash it is simply done again.
"""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from okeybot.core.core import Core
from okeybot.core.locks import Locks
from okeybot.core.scheduler import RETRY_AFTER
from okeybot.core.store.schema import SLOW_TABLES
from okeybot.core.subscriber import Subscriber
from okeybot.core.tables import WAKE_EVERY
from okeybot.db.errors import StoreError, Unreadable
from okeybot.db.shards import WrongProcess
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.tournaments.model import (
    Fixture,
    Out,
    Phase,
    Tournament,
    TournamentStep,
    entering,
    rounds,
    seating,
)
from okeybot.features.tournaments.model.values import TournamentContest
from okeybot.features.tournaments.store import TournamentStore
from okeybot.rules import Refusal
from okeybot.tables import Role, Table, TableInfo
from okeybot.text import N_

log = logging.getLogger(__name__)

LOOK_EVERY = 60  # seconds, in a round: a table that is set aside tells nobody
SHORTEST_WAIT = 0.5

TOURNAMENT_GONE = N_("That tournament is not on record any more: see `/okey tournament`.")


class TournamentNotifier:
    """Where tournaments are held. A call that returns False is made again later."""

    def changed(self, tournament: Tournament) -> None:
        """Notes what to do, and never waits."""

    async def room_for(self, tournament: Tournament, fixture: Fixture) -> int:
        """The channel for this table."""
        return tournament.channel_id

    async def remind(self, tournament: Tournament) -> bool:
        return True

    async def call(self, tournament: Tournament, fixture: Fixture, info: TableInfo) -> bool:
        return True


class Director(Subscriber):
    def __init__(self, core: Core, lobbies: Lobbies) -> None:
        self.notifier = TournamentNotifier()
        self._store, self._tables, self._lobbies = (
            TournamentStore(core.database),
            core.tables,
            lobbies,
        )
        self._admission, self._scheduler, self._locks = core.admission, core.scheduler, Locks()
        self._again: dict[int, bool] = {}  # those being worked on, and whether there is news since

    async def resume(self) -> None:
        found = await self._store.with_work()
        for place, each in enumerate(n for n in found if self._tables.owns(found[n])):
            self._scheduler.after(("resume", each), place * WAKE_EVERY, partial(self._resume, each))

    async def get(self, tournament_id: int) -> Tournament:
        if (tournament := await self._store.load(tournament_id, self._tables.now())) is None:
            raise Refusal(TOURNAMENT_GONE)
        return tournament

    async def change(self, tournament_id: int, step: TournamentStep) -> Tournament:
        """Take a step, or raise its refusal. The tables follow a moment later."""
        try:
            tournament = await self._change(tournament_id, step)
        except WrongProcess:
            raise
        except StoreError:  # it may have been committed all the same
            self._wake_in(tournament_id, RETRY_AFTER)
            raise
        self.wake(tournament_id)
        return tournament

    async def is_busy(self, person_id: int, tournament: Tournament) -> bool:
        """Whether other tables leave them no room for a seat in it."""
        ours = TournamentContest(tournament.id)
        others = [t.info for t in await self._tables.all_of(person_id) if t.info.contest != ours]
        if tournament.options.slow:
            return sum(each.options.slow for each in others) >= SLOW_TABLES
        return any(each.live for each in others)

    def changed(self, table: Table, before: Table | None) -> None:
        info = table.info
        if isinstance(info.contest, TournamentContest):
            left = before and len(before.info.people(Role.LEFT)) != len(info.people(Role.LEFT))
            if left or table.closed:
                self.wake(info.contest.id)

    async def forget(self, person_id: int) -> None:
        for each in await self._store.naming(person_id):
            with suppress(WrongProcess, Unreadable, Refusal):  # the store erases what is left
                await self.change(each, partial(entering.forget, person_id=person_id))

    def wake(self, tournament_id: int) -> None:
        if tournament_id not in self._again:
            self._scheduler.start(self._work(tournament_id))
        self._again[tournament_id] = True

    async def _change(self, tournament_id: int, step: TournamentStep) -> Tournament:
        async with self._locks[tournament_id]:
            before = await self.get(tournament_id)
            self._store.check_owned(before)
            tournament = await asyncio.to_thread(lambda: rounds.run_due(step(before)))
            if tournament != before:
                await self._store.save(tournament, before)
            self.notifier.changed(tournament)
            return tournament

    async def _resume(self, tournament_id: int) -> None:
        await self._attempt(tournament_id, self.change(tournament_id, rounds.after_outage))

    async def _work(self, tournament_id: int) -> None:
        """One worker for each tournament, so that nothing is seated or called twice at once."""
        try:
            while self._again[tournament_id]:
                self._again[tournament_id] = False
                await self._attempt(tournament_id, self._advance(tournament_id))
        finally:
            del self._again[tournament_id]

    async def _attempt(self, tournament_id: int, work: Awaitable[object]) -> None:
        try:
            await work
        except Unreadable:
            log.error("Tournament %s is unreadable, and stays as it is", tournament_id)
        except StoreError as error:
            log.warning("Tournament %s waits for the database: %s", tournament_id, error)
            self._wake_in(tournament_id, RETRY_AFTER)
        except Refusal as refusal:  # by a table that has just closed
            if refusal.sentence is not TOURNAMENT_GONE:
                self._wake_in(tournament_id, RETRY_AFTER)

    def _wake_in(self, tournament_id: int, seconds: float | None) -> None:
        key = "tournament", tournament_id
        self._scheduler.cancel(key)
        if seconds is not None:
            self._scheduler.after(key, seconds, partial(self.wake, tournament_id))

    async def _advance(self, tournament_id: int) -> None:
        tournament = await self._change(tournament_id, lambda same: same)
        self._wake_in(tournament_id, _wait(tournament))
        if tournament.phase is Phase.CHECK_IN and not tournament.reminded:
            await self._tell(tournament, self.notifier.remind(tournament), _reminded)
        # Side by side, so that a thread that is slow to open holds up no other table.
        tending = (self._tend(tournament, fixture) for fixture in tournament.unplayed)
        for outcome in await asyncio.gather(*tending, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome

    async def _tell(
        self, tournament: Tournament, telling: Awaitable[bool], told: TournamentStep
    ) -> None:
        if await telling:
            await self._change(tournament.id, told)
        else:
            self._wake_in(tournament.id, RETRY_AFTER)

    async def _tend(self, tournament: Tournament, fixture: Fixture) -> None:
        table_id, note = fixture.table_id, partial(self._change, tournament.id)
        table = await self._tables.find(table_id)
        if table is None and not (fixture.channel_id or seating.stopped(tournament)):
            table = await self._seat(tournament, fixture)
        if table is None:
            await self.change(tournament.id, partial(seating.note_lost, table_id=table_id))
            return
        if seating.directed(table, tournament) is not table:
            table = await self._tables.change(table_id, lambda t: seating.directed(t, tournament))
        info = table.info
        if fixture.channel_id is None:
            await note(lambda t: t.with_fixture(table_id, channel_id=info.channel_id))
        if seating.note_leavers(tournament, info) is not tournament:
            await note(partial(seating.note_leavers, info=info))
        if table.closed:
            entries = await self._tables.log_of(table_id)
            await self.change(tournament.id, partial(seating.note_result, table=table, log=entries))
        elif not fixture.called:
            calling = self.notifier.call(tournament, fixture, info)
            await self._tell(tournament, calling, lambda t: t.with_fixture(table_id, called=True))

    async def _seat(self, tournament: Tournament, fixture: Fixture) -> Table:
        channel_id = await self.notifier.room_for(tournament, fixture)
        for person in seating.players(tournament, fixture):
            try:
                await self._admission.check_welcome(tournament.server_id, person.id)
            except Refusal:
                await self._change(tournament.id, partial(_barred, person.id))
        tournament = await self.get(tournament.id)
        people = seating.players(tournament, fixture)
        busy = [each.id for each in people if await self.is_busy(each.id, tournament)]
        # If someone sits down elsewhere just now, the store refuses this, and it is tried again.
        return await self._lobbies.seat(seating.table_info(tournament, fixture, channel_id, busy))


def _wait(tournament: Tournament) -> float | None:
    if tournament.deadline is None:
        return None
    left = max(SHORTEST_WAIT, (tournament.deadline - tournament.now).total_seconds())
    return min(left, LOOK_EVERY) if tournament.unplayed else left


def _reminded(tournament: Tournament) -> Tournament:
    return replace(tournament, reminded=True)


def _barred(person_id: int, tournament: Tournament) -> Tournament:
    entrant = tournament.entrant(person_id)
    return tournament.with_entrant(entrant, out=Out.REMOVED) if entrant else tournament
