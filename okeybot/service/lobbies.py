"""Opening a table, finding a seat at one, and starting it."""

import secrets
from hashlib import sha256
from typing import Any

from okeybot.service.admission import Admission
from okeybot.service.locks import Locks
from okeybot.service.preferences import Preferences
from okeybot.service.tables import TableService
from okeybot.tables import (
    Member,
    Options,
    Participant,
    Place,
    Reason,
    Refused,
    Stage,
    Table,
    TableInfo,
    lobby,
    play,
    seats,
)


class Lobbies:
    """`language` is the person's own. `leaving` is a table that they agree to give up."""

    def __init__(self, tables: TableService, admission: Admission, preferences: Preferences):
        self._tables, self._admission, self._preferences = tables, admission, preferences
        self._known_ids = Locks()

    async def options_for(self, server_id: int | None, **given: Any) -> Options:
        """What a host asked for, on top of the server's defaults."""
        return (await self._preferences.of_server(server_id)).options.asking(**given)

    async def usual_game(self, person_id: int, server_id: int | None) -> str:
        """The one that they are playing, or else the server's."""
        table = await self._tables.of(person_id)
        return (table.info.options if table else await self.options_for(server_id)).game

    async def open(
        self, host: Member, place: Place, options: Options, language: str, leaving: int = 0
    ) -> Table:
        # A random id, so that buttons left over from another database find no table here.
        return await self._open(secrets.randbits(52), host, place, options, language, leaving)

    async def rematch(self, old_id: int, member: Member, language: str, leaving: int = 0) -> Table:
        """Open it, or join it. Its id follows from the old table's, so all find the same lobby."""
        old, table_id = (await self._tables.look(old_id)).info, old_id
        if old.contest:
            raise Refused(Reason.IN_CONTEST)
        async with self._known_ids[old_id]:
            while True:
                table_id = int(sha256(str(table_id).encode()).hexdigest()[:13], 16)
                if (found := await self._tables.find(table_id)) is None:
                    place, options = old.place, old.options
                    return await self._open(table_id, member, place, options, language, leaving)
                if found.info.stage is Stage.LOBBY or (found.running and found.has(member.id)):
                    return await self.join(table_id, member, leaving)

    async def _open(
        self, table_id: int, host: Member, at: Place, options: Options, language: str, leaving: int
    ) -> Table:
        language = (await self._preferences.of_server(at.server_id)).language or language
        now, people = self._tables.now(), (Participant(*host, seat=0, host=True),)
        info = TableInfo(
            table_id, at.server_id, at.channel_id, language, options, Stage.LOBBY, now, people
        )
        table = Table(info, self._tables.walls, now).with_info(solo=at.solo)
        return await self._admission.open(
            lobby.start(table, host.id) if at.solo else table, leaving
        )

    async def seat(self, info: TableInfo) -> Table:
        """Deal at a table whose people are settled, as a contest's are, unless it is there already.

        No limit is checked: the contest sees to it that nobody gets a second live seat.
        """
        async with self._known_ids[info.id]:
            if found := await self._tables.find(info.id):
                return found
            table = Table(info, self._tables.walls, self._tables.now()).with_stage(Stage.PLAYING)
            return await self._tables.add(play.deal(table))

    async def join(
        self, table_id: int, member: Member, leaving: int = 0, *, side: int | None = None
    ) -> Table:
        def step(table: Table) -> Table:
            table = seats.tap(lobby.join(table, member), member.id)
            return table if side is None else lobby.choose_side(table, member.id, side)

        return await self._admission.enter(table_id, member.id, step, leaving)

    async def ask_for_seat(self, table_id: int, member: Member, leaving: int = 0) -> Table:
        return await self._admission.enter(
            table_id, member.id, lambda table: seats.ask_for_seat(table, member), leaving
        )

    async def hosted(self, table_id: int, host_id: int) -> Table:
        table = await self._tables.look(table_id)
        lobby.check_hosting(table, host_id)
        return table

    async def set_option(self, table_id: int, host_id: int, name: str, value: Any) -> Table:
        return await self._tables.change(
            table_id, lambda table: lobby.set_options(table, host_id, **{name: value})
        )

    async def remove(self, table_id: int, host_id: int, person_id: int) -> Table:
        return await self._tables.change(
            table_id, lambda table: lobby.remove(table, host_id, person_id)
        )

    async def start(self, table_id: int, host_id: int) -> Table:
        return await self._tables.change(table_id, lambda table: lobby.start(table, host_id))
