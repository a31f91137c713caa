"""Where a server wants its tables, and what becomes of that when a permission is missing."""

from contextlib import suppress

import discord

from okeybot.chat import permissions
from okeybot.chat.permissions import Lacking, to_write_in
from okeybot.chat.tap import Tap
from okeybot.core.server import Server
from okeybot.rules import Refusal
from okeybot.text import N_, Translator


def permissions_of(
    client: discord.Client, channel_id: int, member: discord.Member | discord.User
) -> discord.Permissions:
    """A member's permissions in a channel. In doubt they have them all: each tap is checked."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        with suppress(discord.ClientException):  # a thread whose parent is not known
            if isinstance(member, discord.Member) and not permissions.hidden(client, channel_id):
                return channel.permissions_for(member)
    return discord.Permissions.all()


def may_write(
    client: discord.Client, channel_id: int, member: discord.Member | discord.User
) -> bool:
    granted = permissions_of(client, channel_id, member)
    return all(getattr(granted, name) for name in to_write_in(client.get_channel(channel_id)))


def channel_mention(channel_id: int) -> str:
    return f"<#{channel_id}>"


def tell_no_channel(missing: Lacking, channel_id: int, _: Translator) -> str:
    return _(
        "Tables open where they are started until I have {permissions} in {channel}.",
        permissions=missing.spelled(_),
        channel=channel_mention(channel_id),
    )


def tell_no_threads(missing: Lacking, channel_id: int, _: Translator) -> str:
    return _(
        "Tables get no thread until I have {permissions} in {channel}.",
        permissions=missing.spelled(_),
        channel=channel_mention(channel_id),
    )


def tell_no_role(missing: Lacking, role: discord.Role, _: Translator) -> str:
    return _(
        "I cannot call {role} until anyone may mention it, or I have {permissions}.",
        permissions=missing.spelled(_),
        role=role.mention,
    )


def channel_for(server: Server, tap: Tap) -> tuple[int, str]:
    """The channel for this person's new table, and why not the games channel if it cannot be."""
    client, games, trouble = tap.interaction.client, server.games_channel, ""
    here = (tap.channel_id, getattr(tap.interaction.channel, "parent_id", None))
    if games and games not in here and client.get_channel(games):
        if not may_write(client, games, tap.interaction.user):
            raise Refusal(
                N_("Tables open in {channel}, where you cannot write: ask a moderator."),
                channel=f"<#{games}>",
            )
        if not (missing := permissions.lacking_in(client, games)):
            return games, ""
        trouble = tell_no_channel(missing, games, tap.translator)
    tap.check_permissions()
    return tap.channel_id, trouble
