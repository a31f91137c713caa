"""The slash commands, all under /okey."""

from collections.abc import Awaitable, Callable, Mapping
from enum import Enum
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from okeybot.chat.frontend import DiscordFrontend
from okeybot.chat.handlers import (
    daily,
    forgetting,
    gathering,
    learning,
    leaving,
    moderating,
    opening,
    presets,  # noqa: F401 (it has buttons, but no command)
    rack,
    records,
    server,
    settings,
    sitting,
    tournaments,
    yuzbir,  # noqa: F401 (it has buttons, but no command)
)
from okeybot.chat.router import serve
from okeybot.chat.screens.browsing import RANKINGS
from okeybot.chat.screens.leaderboard import PERIODS
from okeybot.chat.transport.client import Client
from okeybot.rules.options import Option
from okeybot.tables import OPTIONS
from okeybot.text import N_, translator

TYPED = app_commands.Range[str, 1, 100]
GAME = OPTIONS["game"]
PRESET = Option(N_("preset"), N_("Options that this server has saved under a name"), {}, None)
START = [
    *(each for each in OPTIONS.values() if not each.house_rule),
    PRESET,
    Option(N_("invite"), N_("A member to call and keep a seat for"), {}, None),
    Option(N_("invite2"), N_("A second member to invite"), {}, None),
    Option(N_("invite3"), N_("A third member to invite"), {}, None),
    Option(N_("private"), N_("Only those whom you invite may join"), {True: "", False: ""}, None),
]
PERIOD = Option(N_("period"), N_("All time, this month or this week"), PERIODS, None)
RANKING = Option(N_("ranking"), N_("By match wins or by rating"), RANKINGS, None)
MEMBER = Option(N_("member"), N_("Whose statistics to show; yours if left out"), {}, None)
MODERATED = Option(N_("member"), N_("Whom it is about; a list if left out"), {}, None)

# A name, a summary, a handler, and the options that it gets by keyword if they are given.
COMMANDS: list[tuple[str, str, Callable[..., Awaitable[None]], *tuple[Option, ...]]] = [
    (N_("start"), N_("Open a table"), opening.start_command, *START),
    (N_("tables"), N_("Find a table to join in this server"), gathering.tables_command),
    (N_("rack"), N_("Bring your rack back"), rack.rack_command),
    (N_("table"), N_("Post the table again at the bottom"), sitting.table_command),
    (N_("leave"), N_("Give up your seat"), leaving.leave_command),
    (N_("end"), N_("Close a table"), leaving.end_command),
    (
        N_("leaderboard"),
        N_("See who leads in this server"),
        records.leaderboard_command,
        *(GAME, PERIOD, RANKING),
    ),
    (N_("stats"), N_("See your statistics, or a member's"), records.stats_command, MEMBER),
    (N_("history"), N_("See your past matches"), records.history_command),
    (N_("daily"), N_("Today's three hands, the same for everyone here"), daily.daily_command),
    (N_("tournament"), N_("Hold a tournament, or find one"), tournaments.tournament_command),
    (N_("settings"), N_("Your language, rack and reminders"), settings.settings_command),
    (N_("server"), N_("This server's options, channel and calls"), server.server_command),
    (
        N_("moderate"),
        N_("Remove or bar someone, or void a match"),
        moderating.moderate_command,
        MODERATED,
    ),
    (N_("forget"), N_("Get your data, or erase it"), forgetting.forget_command),
    (N_("rules"), N_("How to play, in a few short pages"), learning.rules_command, GAME),
    (N_("tutorial"), N_("Learn Okey in a three-minute hand"), learning.tutorial_command, GAME),
    (N_("review"), N_("What to do better than in your last hand"), learning.review_command),
]


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        translated = translator(locale.value)(string.message)
        return translated if translated != string.message else None


def okey_commands(frontend: DiscordFrontend) -> app_commands.Group:
    okey = app_commands.Group(
        name="okey",
        description=N_("Play Okey, the Turkish tile rummy"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    for name, summary, handler, *options in COMMANDS:
        okey.command(name=name, description=summary)(_callback(frontend, handler, options))
    return okey


def _callback(
    frontend: DiscordFrontend, handler: Callable[..., Awaitable[None]], options: list[Option]
) -> Any:
    """discord.py reads a command's options from its signature, so that is made from ours."""

    async def callback(interaction: discord.Interaction[Client], **values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        await serve(frontend, interaction, lambda tap: handler(tap, **given))

    async def suggest_presets(
        interaction: discord.Interaction[Client], typed: str
    ) -> list[app_commands.Choice[str]]:
        names = await frontend.app.preferences.presets_like(interaction.guild_id, typed)
        return [app_commands.Choice(name=name, value=name) for name in names]

    callback.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
        + [
            Parameter(each.name, Parameter.KEYWORD_ONLY, default=None, annotation=_kind(each))
            for each in options
        ]
    )
    app_commands.rename(**{each.name: each.name for each in options})(callback)  # to translate
    app_commands.describe(**{each.name: each.about for each in options})(callback)
    listed = {each.name: _choices(each.choices) for each in options if _kind(each) in (str, int)}
    if PRESET in options:
        app_commands.autocomplete(preset=suggest_presets)(callback)
    return app_commands.choices(**listed)(callback)


def _kind(option: Option) -> Any:
    """An option without choices is a member, but for the preset, which is typed."""
    kinds = (kind for kind in (bool, int, str) for one in option.choices if isinstance(one, kind))
    return next(kinds, TYPED if option is PRESET else discord.Member | discord.User)


def _choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[Any]]:
    return [
        app_commands.Choice(name=label, value=value.value if isinstance(value, Enum) else value)
        for value, label in labels.items()
    ]
