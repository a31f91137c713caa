"""Which channel a board or a hello goes in, and what it may show of other channels."""

from datetime import datetime, timedelta

import discord

from okeybot.chat import permissions
from okeybot.chat.messages.history import actions_of, own_messages
from okeybot.chat.transport.api import MessageApi
from okeybot.core.server import Server
from okeybot.features.board.actions import JoinFromBoard

CLOCK_SKEW = timedelta(minutes=2)  # that is allowed for, between Discord's clock and ours


def may_post_in(client: discord.Client, channel_id: int) -> bool:
    known = client.get_channel(channel_id) is not None
    return known and not permissions.lacking_in(client, channel_id)


def board_channel(client: discord.Client, server: Server, otherwise: int) -> int:
    """The games channel, if there is one and the bot may post in it."""
    games = server.games_channel
    return games if games and may_post_in(client, games) else otherwise


def hello_channel(client: discord.Client, guild: discord.Guild) -> int | None:
    """A channel that the bot may post in: one where all may write, and the system channel first."""

    def rank(channel: discord.TextChannel) -> tuple[bool, bool]:
        open_to_all = channel.permissions_for(guild.default_role).send_messages
        return not open_to_all, channel != guild.system_channel

    usable = (each for each in guild.text_channels if may_post_in(client, each.id))
    return best.id if (best := min(usable, key=rank, default=None)) else None


def in_sight(client: discord.Client, channel_id: int, board_channel_id: int) -> bool:
    """Whether whoever sees the board can see that channel too."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if not isinstance(channel, discord.abc.GuildChannel):
        return False
    everyone = channel.permissions_for(channel.guild.default_role)
    return channel.id == board_channel_id or everyone.view_channel


async def find_board(api: MessageApi, channel_id: int, since: datetime) -> int | None:
    """The id of a board that was posted at about this time."""
    ours = await own_messages(api, channel_id, after=since - CLOCK_SKEW)
    return max((each.id for each in ours if JoinFromBoard() in actions_of(each)), default=None)
