"""A command without options, in one line."""

from discord import Interaction, app_commands

from okeybot.chat.club import Club
from okeybot.chat.router import Handler, serve


def add(okey: app_commands.Group, club: Club, name: str, summary: str, handler: Handler) -> None:
    @okey.command(name=name, description=summary)
    async def command(interaction: Interaction) -> None:
        await serve(club, interaction, handler)
