"""A server's settings: its tables' options, and where and how its people gather."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord import ui

from okeybot.chat.actions import ShowSeasons
from okeybot.chat.codec import Action
from okeybot.chat.ui.options import house_rule_menus, option_menus, summary
from okeybot.chat.ui.parts import Screen, beside, button, choice, escape_markdown, lines, menu, row
from okeybot.core.server import Server
from okeybot.features.settings.actions import ServerLanguage, ServerOption, ServerReset
from okeybot.features.settings.screens.personal import language_menu, language_name
from okeybot.features.settings.screens.presets import ShowPresets
from okeybot.features.settings.zones import zone_label
from okeybot.text import N_, Translator

THREADS = (N_("No threads"), N_("A thread for each table"))


class ShowServer(Action, word="server"):
    house_rules: bool = False


class ShowGathering(Action, word="server-gathering"): ...


class SetChannel(Action, word="server-channel"): ...


class SetThreads(Action, word="server-threads"):
    wanted: bool


class SetRole(Action, word="server-role"): ...


class AskZone(Action, word="ask-zone"): ...


class SetZone(Action, word="server-zone"): ...


def server_screen(server: Server, now: datetime, _: Translator) -> Screen:
    automatic = _("Same as the table's host")
    zone = _(
        "Time zone: **{zone}**, where it is {time}.",
        zone=escape_markdown(zone_label(server.zone)),
        time=now.astimezone(ZoneInfo(server.zone)).strftime("%H:%M"),
    )
    games = f"<#{server.games_channel}>" if server.games_channel else _("any channel")
    preset = f"{escape_markdown(server.default_preset)}: " if server.default_preset else ""
    return Screen(
        "### ⚙️ " + _("Server settings"),
        beside(
            lines(
                _("Tables open in {channel}.", channel=games),
                "-# " + _("A games channel, threads, and a role to call."),
            ),
            button(_("Gathering"), ShowGathering()),
        ),
        beside(zone, button(_("Time zone"), AskZone())),
        _("Public messages: **{language}**", language=language_name(server.language, automatic)),
        language_menu(ServerLanguage, server.language, automatic, _),
        lines(
            _("New tables: **{options}**", options=preset + summary(server.options, _)),
            "-# " + _("What you set comes before a host's last options. They can still change it."),
        ),
        *option_menus(server.options, ServerOption, _),
        row(
            button(_("House rules"), ShowServer(house_rules=True)),
            button(_("Presets"), ShowPresets()),
        ),
        row(button(_("Reset the options"), ServerReset())),
        beside(
            "-# " + _("Closing a season keeps its podium, and starts the boards afresh."),
            button(_("Seasons"), ShowSeasons()),
        ),
    )


def server_rules_screen(server: Server, _: Translator) -> Screen:
    return Screen(
        lines("### ⚙️ " + _("House rules"), "-# " + _("They apply to tables opened from now on.")),
        *house_rule_menus(server.options, ServerOption, _),
        row(button(_("Back"), ShowServer())),
    )


def gathering_screen(server: Server, troubles: Sequence[str], _: Translator) -> Screen:
    """Either picker can be emptied again."""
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
