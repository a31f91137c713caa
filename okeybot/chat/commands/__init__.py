"""The slash commands, all under /okey."""

import discord
from discord import app_commands

from okeybot.chat.club import Club
from okeybot.chat.commands import learning, records, tables
from okeybot.text import N_, translator


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        translated = translator(locale.value)(string.message)
        return translated if translated != string.message else None


def okey_commands(club: Club) -> app_commands.Group:
    okey = app_commands.Group(
        name="okey",
        description=N_("Play Okey, the Turkish tile rummy"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    for commands in (tables, records, learning):
        commands.add_to(okey, club)
    return okey
