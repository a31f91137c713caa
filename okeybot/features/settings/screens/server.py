"""A server's settings: its tables' options, and where and how its people gather."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord import ui

from okeybot.chat.actions import SetUpBoard, ShowSeasons
from okeybot.chat.ui.options import house_rule_menus, option_menus, summary
from okeybot.chat.ui.parts import Screen, beside, button, choice, escape_markdown, lines, menu, row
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
from okeybot.features.settings.screens.zone import zone_menu
from okeybot.text import N_, Translator

THREADS = (N_("Threads: none"), N_("Threads: one for each table"))


def server_screen(server: Server, now: datetime, _: Translator) -> Screen:
    games = f"<#{server.games_channel}>" if server.games_channel else _("any channel")
    preset, options = server.default_preset, summary(server.options, _)
    time = f"{now.astimezone(ZoneInfo(server.zone)):%H:%M}"
    return Screen(
        "### ⚙️ " + _("Server settings"),
        beside(
            lines(
                _("New tables: **{options}**", options=escape_markdown(preset or "") or options),
                f"-# {options}" if preset else None,
            ),
            button(_("Options"), EditPreset(key_of(preset)) if preset else ServerOptions()),
        ),
        beside(
            lines(
                _("Tables open in {channel}.", channel=games),
                "-# " + _("A games channel, threads, and a role to call."),
            ),
            button(_("Gathering"), ShowGathering()),
        ),
        language_menu(ServerLanguage, server.language, _("same as the table's host"), _),
        zone_menu(server, now, ShowServer(), _),
        beside(
            "-# " + _("It is {time} there. For another place, type it.", time=time),
            button(_("Time zone"), TypeZone(ShowServer())),
        ),
        row(
            button(_("The board"), SetUpBoard()),
            button(_("Presets"), ShowPresets()),
            button(_("Seasons"), ShowSeasons()),
        ),
    )


def server_options_screen(server: Server, house_rules: bool, _: Translator) -> Screen:
    heading = lines(
        "### ⚙️ " + _("New tables"),
        "-# " + _("What you set comes before a host's last options. They can still change it."),
    )
    if house_rules:
        menus = house_rule_menus(server.options, ServerOption, _)
        return Screen(heading, *menus, row(button(_("Back"), ServerOptions())))
    return Screen(
        heading,
        *option_menus(server.options, ServerOption, _),
        row(
            button(_("House rules"), ServerOptions(house_rules=True)),
            button(_("Back"), ShowServer()),
        ),
        row(button(_("Reset the options"), ServerReset())) if server.has_options else None,
    )


def gathering_screen(server: Server, troubles: Sequence[str], _: Translator) -> Screen:
    """Where tables open and whom they call, with what the bot lacks for that."""
    channel = ui.ChannelSelect[ui.LayoutView](
        custom_id=str(SetChannel()),
        placeholder=_("Games channel: any"),
        channel_types=[discord.ChannelType.text],
        min_values=0,
        default_values=[discord.Object(server.games_channel)] if server.games_channel else [],
    )
    role = ui.RoleSelect[ui.LayoutView](
        custom_id=str(SetRole()),
        placeholder=_("Role to call: none"),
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
