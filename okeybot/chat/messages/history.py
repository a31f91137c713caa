"""Reading a channel back, to find a message that was posted just before a crash."""

from datetime import datetime, timedelta

import discord

from okeybot.chat.codec import Action, decode
from okeybot.chat.permissions import granted_in
from okeybot.chat.transport.api import MessageApi

# Until then, sending again only brings back the first post. Discord says "a few minutes".
NONCE_LASTS = timedelta(minutes=2)


def may_read_back(client: discord.Client, channel_id: int, *, if_unknown: bool = False) -> bool:
    """Whether the bot may read a channel's history."""
    granted = granted_in(client, channel_id)
    return if_unknown if granted is None else granted.read_message_history


async def own_messages(
    api: MessageApi,
    channel_id: int,
    *,
    after: datetime | None = None,
    limit: int = 100,
    urgent: bool = False,
) -> list[discord.Message]:
    """Return the bot's messages among a channel's latest, or among the first after a moment."""
    history = api.client.get_partial_messageable(channel_id).history(limit=limit, after=after)
    async with api.call(urgent=urgent):
        return [message async for message in history if message.author == api.client.user]


def actions_of(message: discord.Message) -> list[Action | None]:
    """Return what the buttons and menus in a message's rows ask for."""
    rows = (part for part in message.components if isinstance(part, discord.ActionRow))
    return [decode(child.custom_id or "") for row in rows for child in row.children]
