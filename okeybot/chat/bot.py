"""The Discord client: start-up, shutdown, and the events that matter to a table."""

import logging
from typing import Any

import discord
from discord import app_commands

from okeybot.chat.club import Club
from okeybot.chat.commands import CommandTranslator, okey_commands
from okeybot.chat.connection import find_gateway, point_at_api
from okeybot.chat.delivery.faults import Fault, describe, fault_of
from okeybot.chat.router import route, serve
from okeybot.pictures import warm_up
from okeybot.settings import Settings
from okeybot.tables.clock import Pace

log = logging.getLogger(__name__)


class OkeyBot(discord.Client):
    def __init__(self, settings: Settings, pace: Pace | None = None, **options: Any) -> None:
        point_at_api(settings)
        super().__init__(
            # Messages are only counted, to know when a rack is buried; their text never arrives.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.club = Club(self, settings, pace or Pace(computer=settings.computer_delay))
        self.store, self.hall = self.club.store, self.club.hall
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(okey_commands(self.club))
        self._api_base = settings.api_base
        self._resumed = False

    async def setup_hook(self) -> None:
        await self.store.open()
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
        self.club.chores.start(self.club.marks.upload(self))

    async def on_ready(self) -> None:
        # Clocks start only once clicks can arrive. A reconnect brings this event again.
        if not self._resumed:
            self._resumed = True
            await self.hall.resume()

    async def on_disconnect(self) -> None:
        self.club.offline = True

    async def on_connect(self) -> None:
        self.club.offline = False

    async def on_resumed(self) -> None:
        self.club.offline = False

    async def close(self) -> None:
        if not self.club.closing:
            await self.club.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.custom_id:
            await serve(self.club, interaction, route, interaction.custom_id)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.club.post.heard(message.channel.id, message.id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.club.messages_deleted({event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.club.messages_deleted(event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.club.lose(channel_id=channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.club.lose(channel_id=event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.club.lose(server_id=guild.id)


class ShardedOkeyBot(OkeyBot, discord.AutoShardedClient):
    """All shards in one process, so a click in a DM, which reaches shard 0, finds any table."""

    def __init__(self, settings: Settings, pace: Pace | None = None) -> None:
        super().__init__(settings, pace, shard_count=settings.shards)
