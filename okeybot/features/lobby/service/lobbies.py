"""Opening a table, finding a seat at one, and starting it."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from okeybot.core.core import Core
from okeybot.core.locks import Locks
from okeybot.features.scores.model.ratings import why_unrated
from okeybot.rules import Refusal
from okeybot.tables import (
    Member,
    Options,
    Participant,
    Place,
    Role,
    Stage,
    Table,
    TableInfo,
    lobby,
    play,
    seats,
)
from okeybot.tables.refusals import IN_CONTEST


@dataclass(frozen=True)
class NewTable:
    host: Member
    place: Place
    options: Options
    language: str  # the host's, which serves unless the server has one
    invited: Sequence[Member] = ()
    private: bool = False
    # Random, so that buttons left over from another database find no table here.
    id: int = field(default_factory=lambda: secrets.randbits(52))


class Lobbies:
    """Opens tables and seats people. `leaving` is a table that the person agrees to give up."""

    def __init__(self, core: Core) -> None:
        self._tables, self._admission, self._preferences = (
            core.tables,
            core.admission,
            core.preferences,
        )
        self._known_ids = Locks()

    async def options_for(
        self, person_id: int, server_id: int | None, preset: str | None = None, **given: Any
    ) -> Options:
        """A new table's options: those given, over a preset or the server's and host's usual."""
        server = await self._preferences.of_server(server_id)
        usual = server.options_for(await self._preferences.of(person_id))
        return (server.preset(preset) if preset else usual).asking(**given)

    async def at_hand(self, person_id: int, channel_id: int) -> Table | None:
        """The table that someone means here: their own, or else the one that they are watching."""
        own = await self._tables.all_of(person_id)
        own.sort(key=lambda table: (table.info.channel_id != channel_id, not table.info.live))
        running = self._tables.running.values()
        here = [t for t in running if t.info.channel_id == channel_id and not t.info.solo]
        return own[0] if own else here[0] if len(here) == 1 else None

    async def usual_game(self, person_id: int, server_id: int | None) -> str:
        """The game that someone is playing, or else the one that they would open."""
        tables = await self._tables.all_of(person_id)
        return (
            tables[0].info.options if tables else await self.options_for(person_id, server_id)
        ).game

    async def check_open(self, new: NewTable, leaving: int = 0) -> TableInfo:
        """Refuse as `open` would, or else give the lobby as it would be."""
        info = (await self._lobby(new)).info
        await self._admission.check_opening(info, new.host.id, leaving)
        return info

    async def open(self, new: NewTable, leaving: int = 0) -> Table:
        # Opening comes last, so that the caller can claim the lobby as their answer.
        await self._preferences.remember_options(new.host.id, await self.check_open(new, leaving))
        return await self._open(await self._lobby(new), new.host, leaving)

    async def change_game(self, old_id: int, member: Member, options: Options) -> Table:
        """Deal another game in place of a table in the bot's DM, which leaves no result."""
        old = await self._tables.get(old_id)
        lobby.call_off(old, member.id)  # be refused before anything changes
        new = NewTable(member, old.info.place, options, old.info.language)
        await self.check_open(new, old_id)
        await self._tables.change(old_id, lambda table: lobby.call_off(table, member.id))
        return await self.open(new)

    async def rematch(
        self,
        old_id: int,
        member: Member,
        language: str,
        leaving: int = 0,
        unwelcome: Callable[[int, list[int]], Awaitable[set[int]]] | None = None,
    ) -> tuple[Table, bool]:
        """Open a table's rematch or join it, and say whether it was opened.

        Its id follows from the old one's, for all to find. `unwelcome` picks, from a server's id
        and the others' ids, those for whom no seat is kept.
        """
        before = await self._tables.get(old_id)
        old, table_id = before.info, old_id
        if old.contest:
            raise Refusal(IN_CONTEST)
        async with self._known_ids[old_id]:
            while found := await self._tables.find(table_id := _following(table_id)):
                if found.info.stage is Stage.LOBBY or (found.running and found.has(member.id)):
                    return await self.join(table_id, member, leaving), False
            table = await self._lobby(
                NewTable(member, old.place, lobby.chosen_options(old), language)
            )
            # An onlooker gets a table of their own, and leaves the players theirs.
            if any(each.id == member.id for each in old.people()):
                others = [each.id for each in old.people() if each.id != member.id]
                others += (each.id for each in lobby.next_up(old))
                out = await unwelcome(old.server_id, others) if unwelcome and old.server_id else ()
                table = lobby.as_rematch(table.with_info(id=table_id), before, out)
            return await self._open(table, member, leaving), True

    async def _lobby(self, new: NewTable) -> Table:
        (server_id, channel_id, solo), now = new.place, self._tables.now()
        language = (await self._preferences.of_server(server_id)).language or new.language
        people = (Participant(*new.host, seat=0, host=True),)
        info = TableInfo(
            new.id, server_id, channel_id, language, new.options, Stage.LOBBY, now, people
        )
        table = Table(replace(info, solo=solo, private=new.private), self._tables.walls, now)
        return lobby.invite(table, () if solo else new.invited)

    async def _open(self, table: Table, host: Member, leaving: int) -> Table:
        if table.info.solo and not table.match:
            table = lobby.start(table, host.id)
        return await self._admission.open(table, host.id, leaving)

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

        table = await self._admission.enter(table_id, member.id, step, leaving)
        if table.info.rematch and not table.info.people(Role.INVITED):
            return await self._tables.change(table_id, lobby.start_if_agreed)
        return table

    async def ask_for_seat(self, table_id: int, member: Member, leaving: int = 0) -> Table:
        def step(table: Table) -> Table:
            return seats.ask_for_seat(table, member, rated=why_unrated(table.info) is None)

        return await self._admission.enter(table_id, member.id, step, leaving)

    async def hosted(self, table_id: int, host_id: int) -> Table:
        """A lobby, or a refusal unless this person hosts it or may take it over."""
        return await self._tables.change(table_id, lambda table: lobby.hosting(table, host_id))

    async def set_options(self, table_id: int, host_id: int, **values: Any) -> Table:
        table = await self._admission.change_options(
            table_id, lambda table: lobby.set_options(table, host_id, **values)
        )
        await self._preferences.remember_options(host_id, table.info)
        return table

    async def remove(self, table_id: int, host_id: int, person_id: int) -> Table:
        return await self._tables.change(
            table_id, lambda table: lobby.remove(table, host_id, person_id)
        )

    async def unseat_last(self, table_id: int, host_id: int) -> Table:
        return await self._tables.change(table_id, lambda table: lobby.unseat_last(table, host_id))

    async def start(self, table_id: int, host_id: int) -> Table:
        return await self._tables.change(table_id, lambda table: lobby.start(table, host_id))


def _following(table_id: int) -> int:
    return int(sha256(str(table_id).encode()).hexdigest()[:13], 16)
