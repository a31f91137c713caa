"""A weekly night among its server's scheduled events."""

import discord

from okeybot.chat.transport.api import MessageApi
from okeybot.features.tournaments.messages.history import CLOCKS_DIFFER
from okeybot.features.tournaments.model import Tournament
from okeybot.features.tournaments.screens.words import raw_title, url_to
from okeybot.text import translator


async def create_event(api: MessageApi, tournament: Tournament) -> int:
    """Create the event where the bot may, and return its id or else 0.

    Everyone in a server sees such an event, so a night in a private channel gets none.
    """
    server, _ = api.client.get_guild(tournament.server_id), translator(tournament.language)
    channel = server and server.get_channel_or_thread(tournament.channel_id)
    starts_at = tournament.starts_at
    if not (server and channel and starts_at and starts_at > tournament.now):
        return 0
    private = isinstance(channel, discord.Thread) and channel.is_private()
    seen = channel.permissions_for(server.default_role).view_channel and not private
    if not (seen and server.me.guild_permissions.create_events):
        return 0
    async with api.call(urgent=False):
        event = await server.create_scheduled_event(
            name=raw_title(tournament, _),
            description=_("To play, press **Sign up** in {channel}.", channel=channel.mention),
            start_time=starts_at,
            end_time=starts_at + tournament.length,
            entity_type=discord.EntityType.external,
            privacy_level=discord.PrivacyLevel.guild_only,
            location=url_to(tournament),
        )
    return event.id


async def find_event(api: MessageApi, tournament: Tournament) -> int | None:
    """The id of an event that the bot has made for a tournament, and not noted."""
    if (server := api.client.get_guild(tournament.server_id)) is None:
        return None
    async with api.call(urgent=False):
        events = await server.fetch_scheduled_events(with_counts=False)
    for event in events:
        here = str(tournament.channel_id) in (event.location or "")
        apart = abs(event.start_time - (tournament.starts_at or tournament.now))
        noted = any(each.id == event.id for each in tournament.posts.values())
        if event.creator_id == server.me.id and here and apart < CLOCKS_DIFFER and not noted:
            return event.id
    return None


async def delete_event(api: MessageApi, server_id: int, event_id: int) -> None:
    if server := api.client.get_guild(server_id):
        async with api.call(urgent=False):
            event = await server.fetch_scheduled_event(event_id, with_counts=False)
        async with api.call(urgent=False):
            await event.delete()
