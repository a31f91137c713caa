"""Follows the tables, and keeps each one's messages."""

import asyncio

from okeybot.chat.emojis import TileEmojis
from okeybot.chat.messages.calls import LobbyWarnings
from okeybot.chat.messages.live import Shared
from okeybot.chat.messages.table import TableMessages
from okeybot.chat.messages.tournaments import TournamentMessages
from okeybot.chat.relay import Relay
from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import Fault
from okeybot.service.app import App
from okeybot.service.tables import Subscriber
from okeybot.service.tasks import BackgroundTasks
from okeybot.store.share import Share
from okeybot.tables import Table
from okeybot.tables.play import awaited

LINGER = 60  # seconds that messages outlive their table, for its last screens to get through


class DiscordFrontend(Subscriber):
    def __init__(self, client: Client, app: App) -> None:
        self.app, self.api = app, MessageApi(client, app.share.part)
        self.relay = Relay(app.store)
        self.emojis, self.tasks = TileEmojis(), BackgroundTasks()
        self.tables: dict[int, TableMessages] = {}
        self.offline_shards: set[int] = set()
        self.closing = False
        self._shared = Shared(app, self.api, self.emojis, self.tasks)
        self.tournaments = TournamentMessages(self._shared)
        app.tables.subscribers += self, LobbyWarnings(self._shared)

    def messages(self, table: Table) -> TableMessages:
        if table.id not in self.tables:
            self.app.share.require(table.info.server_id)
            self.changed(table, None)
        return self.tables[table.id]

    def changed(self, table: Table, before: Table | None) -> None:
        if table.id not in self.tables:
            self.tables[table.id] = TableMessages(self._shared, before or table)
        self.tables[table.id].show(table)
        if not table.running:
            asyncio.get_running_loop().call_later(LINGER, self._let_go, table)

    def cut_off(self, table: Table) -> bool:
        """Taps in a server arrive on its shard, and taps in DMs on shard 0."""
        shard = Share(self.api.client.shard_count or 1).shard_of(table.info.server_id)
        return any(
            rack.failing or (0 if rack.inbox.wants_dm else shard) in self.offline_shards
            for rack in map(self.messages(table).rack, awaited(table))
        )

    def warn(self, table: Table) -> None:
        for person_id in awaited(table):
            self.messages(table).rack(person_id).reminder.ring(table, again=table.info.options.slow)

    async def forget(self, person_id: int) -> None:
        for messages in list(self.tables.values()):
            if rack := messages.racks.pop(person_id, None):
                rack.reminder.clear()
                await rack.reminder.retire()
                await rack.retire()

    def _let_go(self, table: Table) -> None:
        if (messages := self.tables.get(table.id)) is None or messages.table is not table:
            return
        if any(each.failing for each in (messages.public, *messages.racks.values())):
            asyncio.get_running_loop().call_later(LINGER, self._let_go, table)
        else:
            del self.tables[table.id]

    async def lose(self, **place: int) -> None:
        """A `channel_id` or a whole `server_id` is gone."""
        for messages in self.tables.values():
            if place.items() <= vars(messages.table.info).items():
                messages.channel.shut = Fault.CHANNEL_GONE
        await self.app.tournaments.lose_place(**place)
        await self.app.matches.lose_place(**place)

    def messages_deleted(self, message_ids: set[int]) -> None:
        self.tournaments.deleted(message_ids)
        for messages in self.tables.values():
            ref = messages.public.ref
            if ref and ref.address.message_id in message_ids and messages.table.running:
                messages.public.deleted()

    async def close(self) -> None:
        """Stop the clocks, let moves and screens in flight land, and close the store."""
        self.closing = True
        await self.app.tables.close()
        for messages in self.tables.values():
            for rack in messages.racks.values():
                rack.reminder.clear()
        await self.tasks.drain(8)
        await self.app.store.close()
