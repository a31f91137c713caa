"""A server's settings: its tables' options, and where and how its people gather."""

from collections.abc import Sequence
from datetime import datetime

import discord
from discord import ui

from okeybot.chat.actions import SetUpBoard, ShowSeasons
from okeybot.chat.ui.options import PAGE_TITLES, OptionsPage, option_menus, option_pages, summary
from okeybot.chat.ui.parts import (
    Screen,
    button,
    choice,
    dotted,
    escape_markdown,
    lines,
    menu,
    row,
)
from okeybot.core.server import Server
from okeybot.features.settings.actions import (
    EditPreset,
    ServerLanguage,
    ServerOption,
    ServerOptions,
    ServerReset,
    SetChannel,
    SetRole,
    SetThreads,
    ShowGathering,
    ShowPresets,
    ShowServer,
    TypeZone,
)
from okeybot.features.settings.screens.personal import language_menu
from okeybot.features.settings.screens.presets import key_of
from okeybot.features.settings.screens.zone import time_in, zone_menu
from okeybot.text import N_, Translator

THREADS = (N_("Threads: none"), N_("Threads: one for each table"))


def server_screen(server: Server, now: datetime, _: Translator) -> Screen:
    games = f"<#{server.games_channel}>" if server.games_channel else _("any channel")
    preset, options = server.default_preset, summary(server.options, _)
    return Screen(
        lines(
            "### ⚙️ " + _("Server settings"),
            _("New tables: **{options}**", options=escape_markdown(preset) if preset else options),
            f"-# {options}" if preset else None,
            _("Tables open in {channel}.", channel=games),
        ),
        row(
            button(_("Options"), EditPreset(key_of(preset)) if preset else ServerOptions()),
            button(_("Gathering"), ShowGathering()),
        ),
        "-# " + _("The language of public messages:"),
        language_menu(ServerLanguage, server.language, _("the host's"), _),
        "-# " + _("The server's clock, which now says {time}:", time=time_in(server.zone, now)),
        zone_menu(server, now, ShowServer(), _),
        row(button(_("Time zone"), TypeZone(ShowServer())), button(_("The board"), SetUpBoard())),
        row(button(_("Presets"), ShowPresets()), button(_("Seasons"), ShowSeasons())),
    )


def server_options_screen(server: Server, page: OptionsPage, _: Translator) -> Screen:
    reset = button(_("Reset the options"), ServerReset()) if server.has_options else None
    return Screen(
        lines(
            "### ⚙️ " + dotted(_("New tables"), _(PAGE_TITLES[page])),
            "-# " + _("What you set comes before a host's last options. They can still change it."),
        ),
        *option_menus(server.options, ServerOption, _, page),
        row(*option_pages(page, ServerOptions, _)),
        row(reset, button(_("Back"), ShowServer())) if page is OptionsPage.MAIN else None,
    )


def gathering_screen(server: Server, troubles: Sequence[str], _: Translator) -> Screen:
    """Where tables open and whom they call, with what the bot lacks for that."""
    channel = ui.ChannelSelect[ui.LayoutView](
        custom_id=str(SetChannel()),
        placeholder=_("Any channel"),
        channel_types=[discord.ChannelType.text],
        min_values=0,
        default_values=[discord.Object(server.games_channel)] if server.games_channel else [],
    )
    role = ui.RoleSelect[ui.LayoutView](
        custom_id=str(SetRole()),
        placeholder=_("No role"),
        min_values=0,
        default_values=[discord.Object(server.role)] if server.role else [],
    )
    threads = (
        choice(_(label), SetThreads(bool(wanted)), chosen=wanted == server.threads)
        for wanted, label in enumerate(THREADS)
    )
    return Screen(
        "### ⚙️ " + _("Gathering"),
        lines(
            "**" + _("Games channel") + "**",
            "-# " + _("Tables open there, wherever `/okey start` is used."),
        ),
        row(channel),
        menu("threads", _(THREADS[server.threads]), threads),
        lines(
            "**" + _("Role to call") + "**",
            "-# " + _("A lobby's **Call players** mentions it, at most once in ten minutes."),
        ),
        row(role),
        lines(*(f"⚠️ {trouble}" for trouble in troubles)),
        row(button(_("Back"), ShowServer())),
    )
