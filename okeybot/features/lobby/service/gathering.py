"""Finding people to play with: a server's tables, and who may be invited or called to one."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from random import sample
from typing import NamedTuple

from cachetools import TTLCache

from okeybot.core.core import Core
from okeybot.core.server import Server
from okeybot.core.subscriber import Subscriber
from okeybot.features.lobby.store import CallerStore, QuietStore
from okeybot.rules import Refusal
from okeybot.tables import Member, Role, Stage, Table, TableInfo, queueing, seats
from okeybot.tables.refusals import NOBODY_TO_CALL, OUT_OF_DATE
from okeybot.text import N_

CALL_EVERY = timedelta(minutes=10)  # in a server, and from one host to one person
QUIET_AFTER_NO = timedelta(days=1)
MOST_CALLED = 30  # people in one call; each is looked up, and the mentions must fit a message

NO_SEAT_TO_OFFER = N_("Only an open lobby with a free seat can call players.")
CALLED_LATELY = N_("Players were called a moment ago: try again in {minutes} min.")

FindGone = Callable[[int, Sequence[int]], Awaitable[set[int]]]
"""Gives those of some people who have left a server. It takes the server's id and theirs."""


class Call(NamedTuple):
    info: TableInfo
    host: int  # whoever calls
    role: int | None
    people: list[int]


class Gathering(Subscriber):
    def __init__(self, core: Core) -> None:
        self.callers, self._quiet = CallerStore(core.database), QuietStore(core.database)
        self._tables, self._preferences = core.tables, core.preferences
        self._admission = core.admission
        self._guests: TTLCache[tuple[int, int], tuple[Member, ...]] = TTLCache(1000, 15 * 60)

    def note_guests(self, host_id: int, guests: tuple[Member, ...]) -> int:
        """Keep guests under a short number, while their host may have to leave a table first."""
        number = 1 + hash(guests) % 9999
        self._guests[host_id, number] = guests
        return number

    def guests(self, host_id: int, number: int) -> tuple[Member, ...]:
        if (guests := self._guests.get((host_id, number))) is None:
            raise Refusal(OUT_OF_DATE)
        return guests

    async def welcome(self, server_id: int | None, person_id: int) -> bool:
        """Whether someone may play in a server."""
        try:
            await self._admission.check_welcome(server_id, person_id)
        except Refusal:
            return False
        return True

    async def unwelcome(self, server_id: int, people: Sequence[int], gone: FindGone) -> set[int]:
        """Return the people who are barred from a server or have left it.

        They come off its list to call.
        """
        found = await gone(server_id, people)
        found |= {each for each in people if not await self.welcome(server_id, each)}
        for person_id in found:
            await self.callers.set(server_id, person_id, False)
        return found

    async def willing(self, people: Sequence[int]) -> list[int]:
        """Return those of these people who have not turned invitations off."""
        return [each for each in people if (await self._preferences.of(each)).invitations]

    async def to_mention(self, host_id: int, people: Sequence[int]) -> list[int]:
        """Return the people whom this host may mention now.

        For each of them, that uses up ten minutes.
        """
        willing, now = await self.willing(people), self._tables.now()
        return await self._quiet.claim(host_id, willing, now, now + CALL_EVERY)

    async def decline(self, table_id: int, host_id: int, person_id: int) -> None:
        """Give up an invitation, never a seat, and hear nothing from its host for a day."""
        await self._quiet.set(host_id, person_id, self._tables.now() + QUIET_AFTER_NO)
        if await self._tables.find(table_id):
            await self._tables.change(table_id, partial(_uninvite, person_id))

    async def call(self, table_id: int, host_id: int, gone: FindGone, *, role_too: bool) -> Call:
        """Choose whom a lobby calls. A server hears one call in ten minutes."""
        table = await self._tables.change(table_id, lambda table: seats.tap(table, host_id))
        info, now = table.info, self._tables.now()
        if table.match or info.private or not info.free_seats or info.server_id is None:
            raise Refusal(NO_SEAT_TO_OFFER)
        _check_not_called_lately(await self._preferences.of_server(info.server_id), now)
        people = await self._drawn_to_call(info, info.server_id, host_id)
        unwelcome = await self.unwelcome(info.server_id, people, gone)
        people = [each for each in people if each not in unwelcome]

        def called(server: Server) -> Server:
            _check_not_called_lately(server, now)
            if not (people or (server.role and role_too)):
                raise Refusal(NOBODY_TO_CALL)
            return replace(server, called_at=now)

        server = await self._preferences.change_server(info.server_id, called)
        role = server.role if role_too else None
        return Call(info, host_id, role, await self.to_mention(host_id, people))

    async def barred(self, server_id: int, person_id: int) -> None:
        await self.callers.set(server_id, person_id, False)
        for table in self._tables.running.values():
            if table.info.server_id == server_id and table.has(person_id, Role.INVITED):
                await self._tables.change(table.id, partial(_uninvite, person_id))

    async def _drawn_to_call(self, info: TableInfo, server_id: int, host_id: int) -> list[int]:
        """Volunteers who are not playing, and whom this host may mention: by lot if many."""
        live = (other.info for other in self._tables.running.values() if other.info.live)
        busy = {each.id for other in live for each in other.people()}
        waiting = await self.callers.of(server_id)
        busy |= await self._quiet.among(host_id, waiting, self._tables.now())
        free = [each for each in waiting if not (each in busy or info.person(each))]
        return await self.willing(sample(free, min(len(free), MOST_CALLED)))


def _check_not_called_lately(server: Server, now: datetime) -> None:
    if server.called_at and now < server.called_at + CALL_EVERY:
        left = server.called_at + CALL_EVERY - now
        raise Refusal(CALLED_LATELY, minutes=-(-left // timedelta(minutes=1)))


def _uninvite(person_id: int, table: Table) -> Table:
    table = queueing.leave(table, person_id) if table.info.stage is Stage.LOBBY else table
    return seats.withdraw(table, person_id) if table.has(person_id, Role.INVITED) else table


def open_tables(tables: Iterable[Table], server_id: int, person_id: int = 0) -> list[TableInfo]:
    """A server's matches, after the lobbies that this person (by default, anyone) could join.

    Their own lobbies and invitations come first, and then the fullest.
    """
    here = (each.info for each in tables if each.info.server_id == server_id and not each.info.solo)
    shown = (each for each in here if each.stage is not Stage.LOBBY or _open_to(each, person_id))

    def rank(info: TableInfo) -> tuple[bool, bool, int, datetime]:
        stranger = info.person(person_id) is None
        return info.stage is not Stage.LOBBY, stranger, len(info.free_seats), info.since

    return sorted(shown, key=rank)


def _open_to(info: TableInfo, person_id: int) -> bool:
    if known := info.person(person_id):
        return known.role is not Role.REMOVED
    return bool(info.free_seats) and not info.private
