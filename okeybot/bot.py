"""The Discord client: start-up, shutdown, and the events that matter to a table."""

import logging
from collections.abc import Callable
from typing import Any

import discord
from discord.app_commands import CommandTree

from okeybot.app import App
from okeybot.chat.command_sync import sync_if_changed
from okeybot.chat.commands import CommandTranslator, okey_commands
from okeybot.chat.connection import find_gateway, refusal
from okeybot.chat.context import Chat
from okeybot.chat.meters import Meters
from okeybot.chat.router import Relay, Router
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.emoji_upload import load_emojis
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.core.core import Core
from okeybot.core.processes import Processes
from okeybot.core.tables import shuffled
from okeybot.db.backends import Backend
from okeybot.pictures import warm_up
from okeybot.settings import Settings
from okeybot.tables import Walls
from okeybot.tables.clock import Pace

log = logging.getLogger(__name__)

COMMANDS_RETRY = 60  # seconds


class OkeyBot(Client):
    def __init__(
        self,
        settings: Settings,
        pace: Pace | None = None,
        walls: Walls = shuffled,
        *,
        processes: Callable[[Backend], Processes] = Processes,
        relay: Callable[[Core], Relay] = lambda _core: Relay(),
        **options: Any,
    ) -> None:
        super().__init__(settings, **options)
        self.app = App(
            settings,
            pace=pace,
            walls=walls,
            now=lambda: discord.utils.utcnow(),
            processes=processes,
        )
        self.core = self.app.core
        self.chat = Chat(self, self.core)
        features = self.app.features(self.chat)
        self.core.tables.subscribe(
            self.chat.faces, *(each for one in features for each in one.subscribers)
        )
        self.router = Router(self.chat, features, relay(self.core))
        self.tree = CommandTree(self)
        self.tree.add_command(okey_commands(features, self.router))
        self.meters = Meters(self, self.core)
        self._api_base = settings.api_base
        self._connected = self._resumed = False

    async def setup_hook(self) -> None:
        await self.core.open()
        self.started = discord.utils.utcnow()
        warm_up()
        if self._api_base:
            await find_gateway(self, 1)
        await self.tree.set_translator(CommandTranslator())

    async def _set_up_application(self) -> None:
        """Load the commands and emojis. Only shard 0's process writes them, as all share them."""
        first = self.core.tables.owns(None)
        try:
            self.know_commands(
                await (sync_if_changed(self.tree) if first else self.tree.fetch_commands())
            )
        except Exception as error:
            if fault_of(error) is Fault.PASSING:
                log.warning("The commands stay as Discord last had them: %s", describe(error))
                self.chat.scheduler.after("commands", COMMANDS_RETRY, self._set_up_application)
            elif isinstance(error, discord.HTTPException):
                # To exit would stop running games, and spend a login at each restart.
                log.error("%s", refusal(error, "the commands"))
            else:
                raise
        await self._load_emojis(upload=first)

    async def _load_emojis(self, *, upload: bool) -> None:
        await load_emojis(self.chat.emojis, self, upload=upload)

    async def on_ready(self) -> None:
        # Clocks start only once clicks can arrive. A reconnect brings this event again.
        if not self._resumed:
            self._resumed = True
            await self.core.tables.resume()

    async def on_disconnect(self) -> None:
        self._is_online(False)

    async def on_connect(self) -> None:
        self._is_online(True)
        if not self._connected:  # only now, so that a rate limit cannot keep the bot offline
            self._connected = True
            self.chat.scheduler.start(self._set_up_application())

    async def on_resumed(self) -> None:
        self._is_online(True)

    def _is_online(self, online: bool) -> None:
        self.chat.offline_shards = set() if online else {0}

    async def close(self) -> None:
        """Stop the clocks, let moves and screens in flight land, and close the database."""
        if not self.chat.closing:
            self.chat.closing = True
            await self.core.tables.close()
            await self.chat.scheduler.drain(8)
            await self.core.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction[Client]) -> None:
        self.meters.tapped(interaction)
        if interaction.custom_id:  # a button, a menu or a modal
            await self.router.tapped(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.chat.api.heard(message.channel.id, message.id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.chat.messages_deleted({event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.chat.messages_deleted(event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.core.tables.lose_place(channel_id=channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.core.tables.lose_place(channel_id=event.thread_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        for subscriber in self.core.tables.subscribers:
            await subscriber.joined_server(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.core.tables.lose_place(server_id=guild.id)


class ShardedOkeyBot(OkeyBot, discord.AutoShardedClient):
    """The bot with all shards in one process, so a tap in a DM, on shard 0, finds any table."""

    def __init__(self, settings: Settings, walls: Walls = shuffled, **options: Any) -> None:
        super().__init__(settings, walls=walls, shard_count=settings.shards, **options)

    def _is_online(self, online: bool) -> None:
        """Do nothing: the events below say which shard it is."""

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.chat.offline_shards.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.chat.offline_shards.discard(shard_id)

    on_shard_resumed = on_shard_connect
