"""The one path by which a tournament changes, and the use cases that span several."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from okeybot.core.core import Core
from okeybot.core.locks import Locks
from okeybot.core.store.schema import SLOW_TABLES
from okeybot.core.subscriber import Subscriber
from okeybot.db.errors import Unreadable
from okeybot.features.tournaments.model import (
    Manager,
    Phase,
    Tournament,
    TournamentStep,
    drafting,
    entering,
    rounds,
    weekly,
)
from okeybot.features.tournaments.model.values import PLAYS_IN_IT, TournamentContest
from okeybot.features.tournaments.store import OPEN, TournamentStore
from okeybot.paging import Page, page_of
from okeybot.rules import Refusal
from okeybot.tables import Member, TableInfo
from okeybot.text import N_

MOST_A_SERVER = 3  # at a time, and as many weekly nights
PAST_A_PAGE = 4

TOURNAMENT_GONE = N_("That tournament is not on record any more: see `/okey tournament`.")
TOO_MANY_TOURNAMENTS = N_("A server can hold {most} tournaments at a time: wait for one to end.")
TOO_MANY_WEEKLY = N_("A server can have {most} weekly nights: stop one first.")
HAS_ONE = N_("You are running a tournament here already: finish or cancel it first.")


class Tournaments(Subscriber):
    def __init__(self, core: Core) -> None:
        self.store = TournamentStore(core.database)
        self._core, self._locks, self._servers = core, Locks(), Locks()
        self._listeners: list[Callable[[Tournament], None]] = []

    def subscribe(self, listener: Callable[[Tournament], None]) -> None:
        """Be told of each tournament that has changed, or may have. A listener never waits."""
        self._listeners.append(listener)

    async def get(self, tournament_id: int) -> Tournament:
        if (tournament := await self.store.load(tournament_id, self._core.now())) is None:
            raise Refusal(TOURNAMENT_GONE)
        return tournament

    async def change(self, tournament_id: int, step: TournamentStep) -> Tournament:
        """Take a step and store it, or raise its refusal."""
        async with self._locks[tournament_id]:
            before = await self.get(tournament_id)
            self._core.processes.shards.require(before.server_id)
            tournament = await asyncio.to_thread(step, before)
            if tournament != before:
                await self._save(tournament, before)
            return tournament

    async def _save(self, tournament: Tournament, before: Tournament | None = None) -> None:
        following = weekly.following(before, tournament) if before else None
        stored = before or tournament
        try:
            await self.store.save(tournament, before, following)
            stored = tournament
        finally:  # a save that reports failure may have been committed all the same
            for listener in self._listeners:
                for each in filter(None, (stored, following)):
                    listener(each)

    async def open_in(self, server_id: int) -> list[Tournament]:
        """A server's tournaments that are planned, posted or running."""
        return await self._readable(await self.store.ids(*OPEN, server_id=server_id))

    async def next_in(self, server_id: int) -> Tournament | None:
        return next(iter(await self._readable(await self.store.next_in(server_id))), None)

    async def past(self, server_id: int, number: int) -> Page[Tournament]:
        """A page of a server's finished tournaments, the latest first."""
        page = page_of(
            await self.store.ids(Phase.FINISHED, server_id=server_id), number, PAST_A_PAGE
        )
        return Page(tuple(await self._readable([*page.items])), page.number, page.pages, page.total)

    async def _readable(self, ids: list[int]) -> list[Tournament]:
        found = []
        for each in ids:
            with suppress(Unreadable, Refusal):
                found.append(await self.get(each))
        return found

    async def draft(
        self, server_id: int, channel_id: int, person_id: int, language: str, **set_up: Any
    ) -> Tournament:
        """The tournament that a person was setting up, or a new one with the server's options."""
        await self._core.admission.check_welcome(server_id, person_id)
        server = await self._core.preferences.of_server(server_id)
        set_up["language"] = server.language or language
        async with self._servers[server_id]:
            for each in await self.store.ids(
                Phase.DRAFT, server_id=server_id, organiser_id=person_id
            ):
                step = partial(
                    drafting.revise, by=Manager(person_id), channel_id=channel_id, **set_up
                )
                return await self.change(each, step)
            set_up.setdefault("options", server.options)
            draft = drafting.new_draft(server_id, channel_id, person_id, self._core.now(), **set_up)
            await self._save(draft)
        return await self.get(draft.id)

    async def same_again(
        self, past_id: int, channel_id: int, person_id: int, language: str
    ) -> Tournament:
        """A draft with a past tournament's set-up, at its hour of the week if that is free."""
        past = await self.get(past_id)
        slot = None if past.weekly else drafting.slot_of(past)
        starts_at = None if slot is None else weekly.next_slot(slot, past.clock, past.now)
        set_up = drafting.set_up_of(past) | {"starts_at": starts_at, "slot": None}
        return await self.draft(past.server_id, channel_id, person_id, language, **set_up)

    async def check_room(self, tournament: Tournament) -> None:
        """Refuse a tournament that would be one too many for its organiser or its server."""
        others = [t for t in await self.open_in(tournament.server_id) if t.id != tournament.id]
        if tournament.weekly:  # a running night has planned its next one already
            if sum(t.weekly and not t.under_way for t in others) >= MOST_A_SERVER:
                raise Refusal(TOO_MANY_WEEKLY, most=MOST_A_SERVER)
            return
        organisers = [each.organiser_id for each in others if not each.weekly]
        if tournament.organiser_id in organisers:
            raise Refusal(HAS_ONE)
        if len(organisers) >= MOST_A_SERVER:
            raise Refusal(TOO_MANY_TOURNAMENTS, most=MOST_A_SERVER)

    async def post(self, draft_id: int, by: Manager, channel_id: int) -> Tournament:
        step = partial(drafting.post, by=by, channel_id=channel_id)
        posted = step(await self.get(draft_id))
        await self._core.admission.check_welcome(posted.server_id, by.id)
        async with self._servers[posted.server_id]:
            await self.check_room(posted)
            return await self.change(draft_id, step)

    async def sign_up(
        self, tournament_id: int, member: Member, moderates: int | None = None
    ) -> Tournament:
        server_id = (await self.get(tournament_id)).server_id
        await self._core.admission.check_welcome(server_id, member.id)
        step = partial(entering.admit, member=member, moderates=moderates)
        return await self.change(tournament_id, step)

    async def is_busy(self, person_id: int, tournament: Tournament) -> bool:
        """Whether other tables leave a person no room for a seat in a tournament."""
        ours, tables = TournamentContest(tournament.id), await self._core.tables.all_of(person_id)
        others = [each.info for each in tables if each.info.contest != ours]
        if tournament.options.slow:
            return sum(each.options.slow for each in others) >= SLOW_TABLES
        return any(each.live for each in others)

    async def check_impartial(self, info: TableInfo, moderator_id: int) -> None:
        """Refuse a moderator's hand on any table of a tournament that they play in."""
        contest = info.contest
        if isinstance(contest, TournamentContest) and await self.store.plays_in(
            contest.id, moderator_id
        ):
            raise Refusal(PLAYS_IN_IT)

    async def resume(self) -> None:
        await self.voided(0)  # a crash may have come between a void and the word of it

    async def voided(self, table_id: int) -> None:
        for each in await self.store.new_voids():
            if self._core.tables.owns(each.server_id):
                await self._change_each(
                    [each.tournament_id], partial(rounds.void, table_id=each.table_id)
                )

    async def barred(self, server_id: int, person_id: int) -> None:
        ids = await self.store.ids(*OPEN, server_id=server_id)
        await self._change_each(ids, partial(entering.bar, person_id=person_id))

    async def lose_place(self, **place: int) -> None:
        await self._change_each(await self.store.ids(*OPEN, **place), rounds.call_off)

    async def forget(self, person_id: int) -> None:
        found = await self.store.naming(person_id)  # the store erases what is left
        ids = [each for each, server_id in found.items() if self._core.tables.owns(server_id)]
        await self._change_each(ids, partial(entering.forget, person_id=person_id))

    async def _change_each(self, ids: list[int], step: TournamentStep) -> None:
        for each in ids:
            with suppress(Unreadable, Refusal):
                await self.change(each, step)
