"""The parts of the bot, wired together. It listens to the hall and keeps each table's room."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from okeybot.chat.delivery.faults import Fault
from okeybot.chat.delivery.post import Post
from okeybot.chat.delivery.strain import BUSY, OVERLOADED, STRAINED, Strain
from okeybot.chat.marks import Marks
from okeybot.chat.room.room import Room
from okeybot.rules import Refusal
from okeybot.settings import Settings
from okeybot.store import Store, StoreError
from okeybot.store.values import Person
from okeybot.tables.chores import Chores
from okeybot.tables.clock import Pace
from okeybot.tables.door import Door
from okeybot.tables.hall import Hall
from okeybot.tables.play import awaited
from okeybot.tables.results import Closing, close
from okeybot.tables.table import Table, people

log = logging.getLogger(__name__)

LINGER = 60  # seconds that a room outlives its table, for its last screens to get through
FEW_TABLES = 50  # with fewer, a slow loop is a slow machine, and turning people away is no cure
MOST_BACKLOG = 6  # seconds that public pictures may lag before new tables are refused


class Club:
    def __init__(self, client: discord.Client, settings: Settings, pace: Pace) -> None:
        self.store = Store(settings.database_url)
        self.hall = Hall(self.store, self, pace, lambda: discord.utils.utcnow())
        self.door = Door(self.hall, settings.max_tables, lambda: self.overloaded)
        self.post = Post(client)
        self.marks = Marks()
        self.chores = Chores()
        self.rooms: dict[int, Room] = {}
        self.closing = False
        self.offline = False  # no click can arrive
        self._strain = Strain()

    @property
    def overloaded(self) -> bool:
        return self.post.budget.backlog > MOST_BACKLOG or self._lag > OVERLOADED

    @property
    def busy(self) -> bool:
        return len(self.hall) >= FEW_TABLES and self._strain.cpu_share > BUSY

    @property
    def strained(self) -> bool:
        return self._lag > STRAINED

    @property
    def _lag(self) -> float:
        return self._strain.lag if len(self.hall) >= FEW_TABLES else 0

    def changed(self, table: Table, before: Table | None = None) -> None:
        self._strain.probe()
        if table.id not in self.rooms:
            self.rooms[table.id] = Room(self, before or table)
        self.rooms[table.id].show(table)
        if not table.running:
            asyncio.get_running_loop().call_later(LINGER, self._clear_room, table)

    def cut_off(self, table: Table) -> bool:
        room = self.room(table)
        return self.offline or any(room.rack(person_id).failing for person_id in awaited(table))

    def half_time(self, table: Table) -> None:
        for person_id in awaited(table):
            self.room(table).rack(person_id).reminder.ring()

    def room(self, table: Table) -> Room:
        if table.id not in self.rooms:
            self.changed(table)
        return self.rooms[table.id]

    def _clear_room(self, table: Table) -> None:
        if (room := self.rooms.get(table.id)) is None or room.table is not table:
            return
        if any(sender.failing for sender in (room.board, *room.racks.values())):
            asyncio.get_running_loop().call_later(LINGER, self._clear_room, table)
        else:
            del self.rooms[table.id]

    async def prefer(self, person_id: int, **changes: Any) -> Person:
        """Change someone's settings."""
        before = await self.store.people.get(person_id)
        person = replace(before, **changes)
        if person != before:
            await self.store.people.save(person)
        return person

    async def lose_channel(self, table_id: int) -> None:
        """A match goes on if everyone plays in DMs. Any other table closes and frees its people."""
        if room := self.rooms.get(table_id):
            room.shut = Fault.CHANNEL_GONE
        try:
            table = await self.hall.look(table_id)
            racks = [await self.store.people.get(each.id) for each in people(table.sheet)]
            if table.match is None or not all(person.dm_rack for person in racks):
                await self.hall.change(table_id, lambda table: close(table, Closing.CHANNEL_GONE))
        except Refusal:
            pass  # closed already
        except StoreError as error:
            log.warning("Table %s lost its channel and will pause instead: %s", table_id, error)

    async def lose(self, **place: int) -> None:
        """A channel or a whole server is gone."""
        with suppress(StoreError):  # then each table finds out from its next edit
            for table_id in await self.store.tables.unclosed(**place):
                await self.lose_channel(table_id)

    def messages_deleted(self, message_ids: set[int]) -> None:
        for room in self.rooms.values():
            posted = room.board.posted
            if posted and posted.address.message_id in message_ids and room.table.running:
                room.board.deleted()

    async def close(self) -> None:
        """Stop the clocks, let moves and screens in flight land, and close the store."""
        self.closing = True
        await self.hall.close()
        for room in self.rooms.values():
            for rack in room.racks.values():
                rack.reminder.clear()
        await self.chores.drain(8)
        await self.store.close()
