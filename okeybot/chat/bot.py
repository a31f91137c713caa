"""The Discord client: start-up, shutdown, and the events that matter to a table."""

import asyncio
import logging
from typing import Any

import discord
from discord.app_commands import CommandTree

from okeybot.chat.command_sync import sync_if_changed
from okeybot.chat.commands import CommandTranslator, okey_commands
from okeybot.chat.connection import find_gateway, refusal
from okeybot.chat.frontend import DiscordFrontend
from okeybot.chat.meters import Meters
from okeybot.chat.router import Buttons
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.pictures import warm_up
from okeybot.service.app import App
from okeybot.service.tables import shuffled
from okeybot.settings import Settings
from okeybot.tables import Walls
from okeybot.tables.clock import Pace

log = logging.getLogger(__name__)

COMMANDS_RETRY = 60  # seconds


class OkeyBot(Client):
    def __init__(
        self, settings: Settings, pace: Pace | None = None, walls: Walls = shuffled, **options: Any
    ) -> None:
        super().__init__(settings, **options)
        self.app = App(settings, pace=pace, walls=walls, now=lambda: discord.utils.utcnow())
        self.frontend = DiscordFrontend(self, self.app)
        self.tree = CommandTree(self)
        self.tree.add_command(okey_commands(self.frontend))
        self._buttons = Buttons(self.frontend)
        self.meters = Meters(self, self.app)
        self._api_base = settings.api_base
        self._connected = self._resumed = False

    async def setup_hook(self) -> None:
        await self.app.store.open()
        self.started = discord.utils.utcnow()
        warm_up()
        if self._api_base:
            await find_gateway(self, 1)
        await self.tree.set_translator(CommandTranslator())

    async def _set_up_application(self) -> None:
        """Load the commands and emojis. Only shard 0's process writes them, as all share them."""
        first = self.app.share.owns(None)
        try:
            self.know_commands(
                await (sync_if_changed(self.tree) if first else self.tree.fetch_commands())
            )
        except Exception as error:
            if fault_of(error) is Fault.PASSING:
                log.warning("The commands stay as Discord last had them: %s", describe(error))
                asyncio.get_running_loop().call_later(COMMANDS_RETRY, self._start_setting_up)
            elif isinstance(error, discord.HTTPException):
                # To exit would stop running games, and spend a login at each restart.
                log.error("%s", refusal(error, "the commands"))
            else:
                raise
        await self._load_emojis(upload=first)

    def _start_setting_up(self) -> None:
        if not self.frontend.closing:
            self.frontend.tasks.start(self._set_up_application())

    async def _load_emojis(self, *, upload: bool) -> None:
        await self.frontend.emojis.load(self, upload=upload)

    async def on_ready(self) -> None:
        # Clocks start only once clicks can arrive. A reconnect brings this event again.
        if not self._resumed:
            self._resumed = True
            await self.app.tables.resume()

    async def on_disconnect(self) -> None:
        self._is_online(False)

    async def on_connect(self) -> None:
        self._is_online(True)
        if not self._connected:  # only now, so that a rate limit cannot keep the bot offline
            self._connected = True
            self._start_setting_up()

    async def on_resumed(self) -> None:
        self._is_online(True)

    def _is_online(self, online: bool) -> None:
        self.frontend.offline_shards = set() if online else {0}

    async def close(self) -> None:
        if not self.frontend.closing:
            await self.frontend.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction[Client]) -> None:
        self.meters.tapped(interaction)
        if interaction.custom_id:  # a button, a menu or a modal
            await self._buttons.tapped(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.frontend.api.heard(message.channel.id, message.id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.frontend.messages_deleted({event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.frontend.messages_deleted(event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.frontend.lose(channel_id=channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.frontend.lose(channel_id=event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.frontend.lose(server_id=guild.id)


class ShardedOkeyBot(OkeyBot, discord.AutoShardedClient):
    """The bot with all shards in one process, so a tap in a DM, on shard 0, finds any table."""

    def __init__(self, settings: Settings, walls: Walls = shuffled, **options: Any) -> None:
        super().__init__(settings, walls=walls, shard_count=settings.shards, **options)

    def _is_online(self, online: bool) -> None:
        """Do nothing: the events below say which shard it is."""

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.frontend.offline_shards.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.frontend.offline_shards.discard(shard_id)

    on_shard_resumed = on_shard_connect
