"""The commands that teach the game."""

from discord import Interaction, app_commands

from okeybot.chat.actions import review, rulebook, tutorial
from okeybot.chat.club import Club
from okeybot.chat.commands.plain import add
from okeybot.chat.commands.tables import choices
from okeybot.chat.router import serve
from okeybot.text import N_


def add_to(okey: app_commands.Group, club: Club) -> None:
    @okey.command(name=N_("rules"), description=N_("How to play, in a few short pages"))
    @app_commands.rename(game=N_("game"))
    @app_commands.describe(game=N_("Classic Okey or 101"))
    @app_commands.choices(game=choices("game"))
    async def rules(interaction: Interaction, game: str | None = None) -> None:
        await serve(club, interaction, rulebook.rules_command, game)

    add(okey, club, N_("tutorial"), N_("Learn Okey in a three-minute hand"), tutorial.begin)
    add(okey, club, N_("review"), N_("What to do better than in your last hand"), review.last_hand)
