"""Changing a server's settings."""

from dataclasses import replace

import discord

from okeybot.chat import actions, permissions
from okeybot.chat.places import tell_no_channel, tell_no_role, tell_no_threads
from okeybot.chat.router import handle
from okeybot.chat.screens import server as screens
from okeybot.chat.screens.forms import FIELD, form
from okeybot.chat.screens.options import is_house_rule, value_of
from okeybot.chat.screens.settings import language_chosen
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.tables import Server
from okeybot.text import N_

LONGEST_ZONE = 64


def managed(tap: Tap) -> int:
    """The server. Asked on every click, since a message can outlast its reader's role."""
    if tap.server_id is None:
        raise Refusal(N_("Use `/okey server` in a server; your own are in `/okey settings`."))
    if not tap.interaction.permissions.manage_guild:
        raise Refusal(N_("That takes the Manage Server permission: ask someone who has it."))
    return tap.server_id


async def server_command(tap: Tap) -> None:
    await show_server(screens.ShowServer(), tap)


@handle.register
async def show_server(action: screens.ShowServer, tap: Tap) -> None:
    await _show(await tap.app.preferences.of_server(managed(tap)), tap, action.house_rules)


@handle.register
async def server_language(action: actions.ServerLanguage, tap: Tap) -> None:
    language = language_chosen(action.language)
    await _show(await tap.app.preferences.set_server(managed(tap), language=language), tap)


@handle.register
async def server_option(action: actions.ServerOption, tap: Tap) -> None:
    value = value_of(action.name, action.value)
    server = await tap.app.preferences.set_server_option(managed(tap), action.name, value)
    await _show(server, tap, is_house_rule(action.name))


@handle.register
async def server_reset(action: actions.ServerReset, tap: Tap) -> None:
    await _show(await tap.app.preferences.reset_server_options(managed(tap)), tap)


@handle.register
async def ask_zone(action: screens.AskZone, tap: Tap) -> None:
    managed(tap)
    _ = tap.translator
    label, about = _("A country, a city, or an offset"), _("Such as Türkiye, Berlin or UTC+3.")
    await tap.ask(form(screens.SetZone(), _("Time zone"), label, about, LONGEST_ZONE))


@handle.register
async def set_zone(action: screens.SetZone, tap: Tap) -> None:
    await _show(await tap.app.preferences.set_zone(managed(tap), tap.typed.get(FIELD, "")), tap)


@handle.register
async def show_gathering(action: screens.ShowGathering, tap: Tap) -> None:
    await _show_gathering(await tap.app.preferences.of_server(managed(tap)), tap)


@handle.register
async def set_channel(action: screens.SetChannel, tap: Tap) -> None:
    server = await tap.app.preferences.set_server(managed(tap), games_channel=_picked(tap))
    await _show_gathering(server, tap)


@handle.register
async def set_threads(action: screens.SetThreads, tap: Tap) -> None:
    server = await tap.app.preferences.set_server(managed(tap), threads=action.wanted)
    await _show_gathering(server, tap)


@handle.register
async def set_role(action: screens.SetRole, tap: Tap) -> None:
    if managed(tap) == (role := _picked(tap)):  # @everyone has the server's id
        raise Refusal(N_("A lobby may not call everyone: pick a role that people can leave."))
    await _show_gathering(await tap.app.preferences.set_server(managed(tap), role=role), tap)


def _picked(tap: Tap) -> int | None:
    values = dict(tap.interaction.data or {}).get("values")
    return int(values[0]) if isinstance(values, list) and values else None


def _as_it_stands(server: Server, tap: Tap) -> tuple[Server, discord.Role | None]:
    """Without a channel or a role that has been deleted since."""
    guild = tap.interaction.guild
    games = server.games_channel if guild and guild.get_channel(server.games_channel or 0) else None
    role = guild.get_role(server.role or 0) if guild else None
    return replace(server, games_channel=games, role=role.id if role else None), role


async def _show(server: Server, tap: Tap, house_rules: bool = False) -> None:
    if house_rules:
        return await tap.show(screens.server_rules_screen, server)
    await tap.show(screens.server_screen, _as_it_stands(server, tap)[0], tap.app.tables.now())


async def _show_gathering(server: Server, tap: Tap) -> None:
    _, client, troubles = tap.translator, tap.interaction.client, []
    server, role = _as_it_stands(server, tap)
    channel_id = server.games_channel or tap.channel_id
    if server.games_channel and (missing := permissions.lacking_in(client, channel_id)):
        troubles.append(tell_no_channel(missing, channel_id, _))
    if server.threads and (missing := permissions.lacking_for_threads(client, channel_id)):
        troubles.append(tell_no_threads(missing, channel_id, _))
    if role and (missing := permissions.lacking_to_call(client, channel_id, role)):
        troubles.append(tell_no_role(missing, role, _))
    await tap.show(screens.gathering_screen, server, troubles)
