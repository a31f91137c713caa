"""The commands that open, find and close a table."""

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Choice

from okeybot.chat.actions import leaving, opening, rack
from okeybot.chat.club import Club
from okeybot.chat.commands.plain import add
from okeybot.chat.router import serve
from okeybot.chat.screens.options import CHOICES
from okeybot.text import N_


def choices(name: str) -> list[Choice[Any]]:
    return [Choice(name=label, value=value) for value, label in CHOICES[name].items()]


def add_to(okey: app_commands.Group, club: Club) -> None:
    @okey.command(name=N_("start"), description=N_("Open a table"))
    @app_commands.rename(
        game=N_("game"),
        scoring=N_("scoring"),
        bots=N_("bots"),
        timer=N_("timer"),
        partners=N_("partners"),
        hints=N_("hints"),
        hands=N_("hands"),
        rising=N_("rising"),
    )
    @app_commands.describe(
        game=N_("Classic Okey or 101"),
        scoring=N_("Classic: how the match is won"),
        bots=N_("How well the computers play"),
        timer=N_("Time for a turn, with two or more people"),
        partners=N_("Opposite seats play as one side"),
        hints=N_("Offer a Hint button; such a match is not rated"),
        hands=N_("101: how many hands to play"),
        rising=N_("101: each opening must beat the opponents' best"),
    )
    @app_commands.choices(
        **{name: choices(name) for name in ("game", "scoring", "bots", "timer", "hands")}
    )
    async def start(
        interaction: Interaction,
        game: str | None = None,
        scoring: str | None = None,
        bots: str | None = None,
        timer: int | None = None,
        partners: bool | None = None,
        hints: bool | None = None,
        hands: int | None = None,
        rising: bool | None = None,
    ) -> None:
        given = dict(iter(interaction.namespace))
        await serve(club, interaction, opening.start_command, **given)

    add(okey, club, N_("rack"), N_("Bring your rack back"), rack.rack_command)
    add(okey, club, N_("table"), N_("Post the table again at the bottom"), opening.table_command)
    add(okey, club, N_("leave"), N_("Give up your seat"), leaving.leave_command)
    add(okey, club, N_("end"), N_("Close a table"), leaving.end_command)
