"""What the bot must be allowed in a channel."""

import discord

from okeybot.text import N_, Translator

NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}
NEEDED = discord.Permissions(**dict.fromkeys(NAMES, True))


def lacking(granted: discord.Permissions, channel: object) -> tuple[str, ...]:
    spare = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    return tuple(name for name in NAMES if name != spare and not getattr(granted, name))


def lacking_for(interaction: discord.Interaction) -> tuple[str, ...]:
    if interaction.guild_id is None:
        return ()
    return lacking(interaction.app_permissions, interaction.channel)


def ask_for(missing: tuple[str, ...], _: Translator) -> str:
    return _(
        "I cannot post in the table's channel: ask a moderator to give me {permissions}.",
        permissions=", ".join(f"**{_(NAMES[name])}**" for name in missing),
    )
