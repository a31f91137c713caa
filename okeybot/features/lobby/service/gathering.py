"""Finding people to play with: a server's tables, and those who want to be called."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from random import sample
from typing import NamedTuple

from cachetools import TTLCache

from okeybot.core.core import Core
from okeybot.core.server import Server
from okeybot.core.subscriber import Subscriber
from okeybot.features.lobby.store import CallerStore
from okeybot.rules import Refusal
from okeybot.tables import Member, Role, Stage, Table, TableInfo, seats
from okeybot.tables.refusals import NOBODY_TO_CALL, OUT_OF_DATE
from okeybot.text import N_

CALL_EVERY = timedelta(minutes=10)
MOST_CALLED = 100  # people in one call

NO_SEAT_TO_OFFER = N_("Only an open lobby with a free seat can call players.")
CALLED_LATELY = N_("Players were called a moment ago: try again in {minutes} min.")


class Call(NamedTuple):
    info: TableInfo
    role: int | None
    people: list[int]


class Gathering(Subscriber):
    def __init__(self, core: Core) -> None:
        self.callers = CallerStore(core.database)
        self._tables, self._preferences = core.tables, core.preferences
        self._guests: TTLCache[tuple[int, int], tuple[Member, ...]] = TTLCache(1000, 15 * 60)

    def note_guests(self, host_id: int, guests: tuple[Member, ...]) -> int:
        """A short number for them, while their host may be asked to leave another table first."""
        number = 1 + hash(guests) % 9999
        self._guests[host_id, number] = guests
        return number

    def guests(self, host_id: int, number: int) -> tuple[Member, ...]:
        if (guests := self._guests.get((host_id, number))) is None:
            raise Refusal(OUT_OF_DATE)
        return guests

    def tables_in(self, server_id: int, person_id: int) -> list[TableInfo]:
        return open_tables(self._tables.running.values(), server_id, person_id)

    async def wants_calls(self, server_id: int, person_id: int) -> bool:
        return person_id in await self.callers.of(server_id)

    async def call(self, table_id: int, person_id: int, *, role_too: bool) -> Call:
        """Whom a lobby calls: nobody who is playing already. A server hears one in ten minutes."""
        table = await self._tables.change(table_id, lambda table: seats.tap(table, person_id))
        info, now = table.info, self._tables.now()
        if table.match or info.private or not info.free_seats or info.server_id is None:
            raise Refusal(NO_SEAT_TO_OFFER)
        live = (other.info for other in self._tables.running.values() if other.info.live)
        busy = {each.id for other in live for each in other.people()}
        waiting = await self.callers.of(info.server_id)
        people = [each for each in waiting if not (each in busy or info.person(each))]

        def called(server: Server) -> Server:
            if not (people or (server.role and role_too)):
                raise Refusal(NOBODY_TO_CALL)
            if server.called_at and now < server.called_at + CALL_EVERY:
                left = server.called_at + CALL_EVERY - now
                raise Refusal(CALLED_LATELY, minutes=-(-left // timedelta(minutes=1)))
            return replace(server, called_at=now)

        server = await self._preferences.change_server(info.server_id, called)
        people = sample(people, min(len(people), MOST_CALLED))
        return Call(info, server.role if role_too else None, people)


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
