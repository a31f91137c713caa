"""Finding a message that was posted just before a crash. A nonce lasts only a few minutes."""

from datetime import datetime, timedelta

import discord

from okeybot.chat.permissions import granted_in
from okeybot.chat.transport.api import MessageApi

CLOCKS_DIFFER = timedelta(seconds=5)  # ours and Discord's, at most


def may_look(client: discord.Client, channel_id: int) -> bool:
    granted = granted_in(client, channel_id)
    return granted is None or granted.read_message_history


async def find_message(
    api: MessageApi, channel_id: int, since: datetime, custom_id: str, *, notice: bool
) -> int | None:
    """The id of the bot's first notice, or other message, with this button since a moment."""
    if not may_look(api.client, channel_id):
        return None
    channel = api.client.get_partial_messageable(channel_id)
    async with api.call():
        async for message in channel.history(after=since - CLOCKS_DIFFER):
            rows = (each for each in message.components if isinstance(each, discord.ActionRow))
            ours = message.author == api.client.user and bool(message.content) == notice
            if ours and any(each.custom_id == custom_id for row in rows for each in row.children):
                return message.id
    return None
