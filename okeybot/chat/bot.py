"""The Discord client: start-up, shutdown, and the events that matter to a table."""

import logging
from functools import partial
from typing import Any

import discord
from discord import app_commands

from okeybot.chat.codec import decode
from okeybot.chat.commands import CommandTranslator, okey_commands
from okeybot.chat.connection import find_gateway, point_at_api
from okeybot.chat.frontend import DiscordFrontend
from okeybot.chat.router import route, serve
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.pictures import warm_up
from okeybot.service.app import App
from okeybot.service.tables import shuffled
from okeybot.settings import Settings
from okeybot.tables import Walls
from okeybot.tables.clock import Pace

log = logging.getLogger(__name__)


class OkeyBot(discord.Client):
    def __init__(
        self, settings: Settings, pace: Pace | None = None, walls: Walls = shuffled, **options: Any
    ) -> None:
        point_at_api(settings)
        super().__init__(
            # Messages are only counted, to know when a rack is buried; their text never arrives.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.app = App(settings, pace=pace, walls=walls, now=lambda: discord.utils.utcnow())
        self.frontend = DiscordFrontend(self, self.app)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(okey_commands(self.frontend))
        self._api_base = settings.api_base
        self._resumed = False

    async def setup_hook(self) -> None:
        await self.app.store.open()
        warm_up()
        if self._api_base:
            await find_gateway(self, 1)
        await self.tree.set_translator(CommandTranslator())
        try:
            await self.tree.sync()
        except Exception as error:
            if fault_of(error) is not Fault.PASSING:
                raise
            log.warning("The commands stay as Discord last had them: %s", describe(error))
        self.frontend.tasks.start(self.frontend.emojis.upload(self))

    async def on_ready(self) -> None:
        # Clocks start only once clicks can arrive. A reconnect brings this event again.
        if not self._resumed:
            self._resumed = True
            await self.app.tables.resume()

    async def on_disconnect(self) -> None:
        self._is_online(False)

    async def on_connect(self) -> None:
        self._is_online(True)

    async def on_resumed(self) -> None:
        self._is_online(True)

    def _is_online(self, online: bool) -> None:
        self.frontend.offline_shards = set() if online else {0}

    async def close(self) -> None:
        if not self.frontend.closing:
            await self.frontend.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.custom_id:
            await serve(self.frontend, interaction, partial(route, decode(interaction.custom_id)))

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
    """All shards in one process, so a click in a DM, which reaches shard 0, finds any table."""

    def __init__(self, settings: Settings, walls: Walls = shuffled) -> None:
        super().__init__(settings, walls=walls, shard_count=settings.shards)

    def _is_online(self, online: bool) -> None:
        """These events name no shard."""

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.frontend.offline_shards.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.frontend.offline_shards.discard(shard_id)

    on_shard_resumed = on_shard_connect
