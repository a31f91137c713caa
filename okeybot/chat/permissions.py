"""What the bot must be allowed in a channel."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from okeybot.text import N_, Translator

NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "connect": N_("Connect"),  # a voice channel's chat is behind it
}
NEEDED = discord.Permissions(**dict.fromkeys(NAMES, True))
# Play needs none of these. They open threads, call a role, and find a message lost in a crash.
EXTRAS = {
    "create_public_threads": N_("Create Public Threads"),
    "mention_everyone": N_("Mention @everyone, @here, and All Roles"),
    "read_message_history": N_("Read Message History"),
}
# The invite link leaves out Mention Everyone, which only an unmentionable role needs.
WANTED = discord.Permissions(
    create_public_threads=True, read_message_history=True, embed_links=True, create_events=True
)
_IN_THREADS = {"view_channel", "send_messages_in_threads", "attach_files"}


@dataclass(frozen=True)
class Lacking:
    """Why the bot cannot post somewhere; false if it can."""

    names: tuple[str, ...] = ()
    invite: str = ""  # if the server has the commands, but not the bot itself

    def __bool__(self) -> bool:
        return bool(self.names or self.invite)

    def spelled(self, _: Translator) -> str:
        return ", ".join(f"**{_((NAMES | EXTRAS)[name])}**" for name in self.names)


def invite_link(client: discord.Client) -> str:
    assert client.application_id, "known once logged in"
    return discord.utils.oauth_url(client.application_id, permissions=NEEDED | WANTED)


def to_write_in(channel: object) -> set[str]:
    """The permissions that anyone needs to see a channel and write there."""
    if isinstance(channel, discord.Thread):
        return {"view_channel", "send_messages_in_threads"}
    voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return {"view_channel", "send_messages", *["connect"] * voice}


def lacking(granted: discord.Permissions, channel: object) -> Lacking:
    return _lacking(granted, to_write_in(channel) | {"attach_files"})


def _lacking(granted: discord.Permissions | None, needed: set[str]) -> Lacking:
    names = (name for name in NAMES | EXTRAS if name in needed and granted is not None)
    return Lacking(tuple(name for name in names if not getattr(granted, name)))


def granted_in(client: discord.Client, channel_id: int) -> discord.Permissions | None:
    """The bot's own permissions, if the gateway has told of that channel."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # a thread whose parent is not known
            return channel.permissions_for(channel.guild.me)
    return None


def hidden(client: discord.Client, channel_id: int) -> bool:
    """Whether the bot cannot see a channel, so that anyone else's permissions there are unknown.

    Discord sends such a channel obfuscated, with one overwrite that shuts everyone out.
    """
    granted = granted_in(client, channel_id)
    return granted is not None and not granted.view_channel


def lacking_in(client: discord.Client, channel_id: int) -> Lacking:
    granted = granted_in(client, channel_id)
    return Lacking() if granted is None else lacking(granted, client.get_channel(channel_id))


def lacking_for_threads(client: discord.Client, channel_id: int) -> Lacking:
    return _lacking(granted_in(client, channel_id), _IN_THREADS | {"create_public_threads"})


def lacking_to_call(client: discord.Client, channel_id: int, role: discord.Role) -> Lacking:
    needed = set() if role.mentionable else {"mention_everyone"}
    return _lacking(granted_in(client, channel_id), needed)


def lacking_for(interaction: discord.Interaction) -> Lacking:
    if interaction.guild_id is None:
        return Lacking()
    if not has_bot(interaction.client, interaction.guild_id):
        return Lacking(invite=invite_link(interaction.client))
    return lacking(interaction.app_permissions, interaction.channel)


def has_bot(client: discord.Client, server_id: int) -> bool:
    """Whether the bot is in a server. For another process's server, that process will check."""
    shards = client.shard_ids if isinstance(client, discord.AutoShardedClient) else None
    elsewhere = shards and (server_id >> 22) % (client.shard_count or 1) not in shards
    return bool(elsewhere or client.get_guild(server_id))


def ask_for(missing: Lacking, _: Translator) -> str:
    if missing.invite:
        link = f"<{missing.invite}>"  # the brackets keep Discord from previewing it
        return _(
            "This server has my commands, but not me, so I cannot post a table: "
            "ask someone who manages it to [add the bot]({link}).",
            link=link,
        )
    return _(
        "I cannot post in the table's channel: ask a moderator to give me {permissions}.",
        permissions=missing.spelled(_),
    )
