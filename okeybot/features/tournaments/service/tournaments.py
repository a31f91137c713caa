"""What people do with tournaments: setting one up, entering it, running it, looking back."""

import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from okeybot.core.core import Core
from okeybot.core.locks import Locks
from okeybot.core.subscriber import Subscriber
from okeybot.db.errors import Unreadable
from okeybot.features.tournaments.model import Manager, Phase, Tournament, entering, rounds, seating
from okeybot.features.tournaments.model.times import start_from
from okeybot.features.tournaments.service.director import Director
from okeybot.features.tournaments.store import TournamentStore
from okeybot.rules import Refusal
from okeybot.tables import Member, Table
from okeybot.text import N_

MOST_A_SERVER = 3  # at a time, and one for each organiser
PAGE = 5
OPEN = (Phase.SIGN_UP, Phase.CHECK_IN, Phase.PLAYING, Phase.BREAK)

TOO_MANY_TOURNAMENTS = N_("A server can hold {most} tournaments at a time: wait for one to end.")
HAS_ONE = N_("You are running a tournament here already: finish or cancel it first.")


class Tournaments(Subscriber):
    def __init__(self, core: Core, director: Director) -> None:
        self._store, self._servers = TournamentStore(core.database), Locks()
        self._tables, self._admission, self._preferences = (
            core.tables,
            core.admission,
            core.preferences,
        )
        self._director, self._ids = director, self._store.ids
        self.get, self.is_busy, self._change = director.get, director.is_busy, director.change

    async def open_in(self, server_id: int) -> list[Tournament]:
        return await self._readable(await self._ids(*OPEN, server_id=server_id))

    async def past(self, server_id: int, page: int) -> tuple[list[Tournament], bool]:
        """A page of those that ended on a podium, the latest first, and whether there are more."""
        ids = await self._ids(Phase.FINISHED, server_id=server_id, skip=page * PAGE, most=PAGE + 1)
        return await self._readable(ids[:PAGE]), len(ids) > PAGE

    async def _readable(self, ids: list[int]) -> list[Tournament]:
        found = []
        for each in ids:
            with suppress(Unreadable):
                found.append(await self.get(each))
        return found

    async def draft(
        self, server_id: int, channel_id: int, person_id: int, language: str
    ) -> Tournament:
        """The one that they were setting up, or a new one with the server's options."""
        await self._admission.check_welcome(server_id, person_id)
        server, now = await self._preferences.of_server(server_id), self._tables.now()
        language = server.language or language
        async with self._servers[server_id]:
            for each in await self._ids(Phase.DRAFT, server_id=server_id, organiser_id=person_id):
                return await self.revise(each, person_id, channel_id=channel_id, language=language)
            where = secrets.randbits(52), server_id, channel_id, person_id, language
            draft = Tournament(*where, server.options, now, now, now + entering.DRAFT_LASTS)
            await self._store.save(draft)
        self._director.wake(draft.id)
        return draft

    async def revise(self, draft_id: int, person_id: int, **changes: Any) -> Tournament:
        return await self._change(draft_id, lambda t: entering.revise(t, person_id, **changes))

    async def set_option(self, draft_id: int, person_id: int, name: str, value: Any) -> Tournament:
        def step(draft: Tournament) -> Tournament:
            options = draft.options.choosing(**{name: value})
            return entering.revise(draft, person_id, options=options)

        return await self._change(draft_id, step)

    async def use_preset(self, draft_id: int, person_id: int, name: str) -> Tournament:
        server = await self._preferences.of_server((await self.get(draft_id)).server_id)
        return await self.revise(draft_id, person_id, options=server.preset(name))

    async def describe(self, draft_id: int, person_id: int, name: str, when: str) -> Tournament:
        """Its name and starting time, as they were typed. A bad time does not lose the name."""
        draft = await self.revise(draft_id, person_id, name=entering.name_from(name))
        zone = (await self._preferences.of_server(draft.server_id)).zone
        return await self.revise(draft_id, person_id, starts_at=start_from(when, draft.now, zone))

    async def post(self, draft_id: int, person_id: int, channel_id: int) -> Tournament:
        server_id = entering.post(await self.get(draft_id), person_id, channel_id).server_id
        await self._admission.check_welcome(server_id, person_id)
        async with self._servers[server_id]:
            others = [each for each in await self.open_in(server_id) if each.id != draft_id]
            if any(each.organiser_id == person_id for each in others):
                raise Refusal(HAS_ONE)
            if len(others) >= MOST_A_SERVER:
                raise Refusal(TOO_MANY_TOURNAMENTS, most=MOST_A_SERVER)
            return await self._change(draft_id, lambda t: entering.post(t, person_id, channel_id))

    async def sign_up(self, tournament_id: int, member: Member) -> Tournament:
        await self._admission.check_welcome((await self.get(tournament_id)).server_id, member.id)
        return await self._change(tournament_id, partial(entering.sign_up, member=member))

    async def wish_for(self, tournament_id: int, person_id: int, partner: int | None) -> Tournament:
        return await self._change(tournament_id, lambda t: entering.wish_for(t, person_id, partner))

    async def withdraw(self, tournament_id: int, person_id: int, *, sure: bool) -> Tournament:
        """Once it has begun there is no way back in, so they stay until they are sure."""

        def step(tournament: Tournament) -> Tournament:
            without = entering.withdraw(tournament, person_id)
            return without if sure or tournament.gathering else tournament

        return await self._change(tournament_id, step)

    async def mark_active(self, tournament_id: int, person_id: int) -> Tournament:
        """A look that also shows that they are back, so that their next table waits for them."""

        def back(tournament: Tournament) -> Tournament:
            return tournament.with_entrant(tournament.entered(person_id), away=False)

        found = await self.get(tournament_id)
        away = any(each.id == person_id and each.away for each in found.remaining)
        return await self._change(tournament_id, back) if away and found.under_way else found

    async def take_seat(self, table_id: int, person_id: int, leaving: int = 0) -> Table:
        step = partial(seating.take_seat, person_id=person_id)
        return await self._admission.enter(table_id, person_id, step, leaving)

    async def managed(self, tournament_id: int, by: Manager) -> Tournament:
        tournament = await self.get(tournament_id)
        tournament.check_manager(by)
        return tournament

    async def begin(self, tournament_id: int, by: Manager, seen: Phase) -> Tournament:
        return await self._change(tournament_id, lambda t: rounds.begin(t, by, seen))

    async def remove(self, tournament_id: int, by: Manager, person_id: int) -> Tournament:
        return await self._change(tournament_id, lambda t: rounds.remove(t, by, person_id))

    async def end_round(self, tournament_id: int, by: Manager, number: int) -> Tournament:
        return await self._change(tournament_id, lambda t: rounds.end_round(t, by, number))

    async def cancel(self, tournament_id: int, by: Manager) -> Tournament:
        return await self._change(tournament_id, lambda t: rounds.cancel(t, by))

    async def note_message(self, tournament_id: int, message_id: int) -> None:
        await self._change(tournament_id, lambda t: replace(t, message_id=message_id))

    async def lose_place(self, **place: int) -> None:
        for each in await self._ids(*OPEN, skip=0, most=None, **place):
            await self._change(each, rounds.call_off)
