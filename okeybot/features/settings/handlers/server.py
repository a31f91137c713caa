"""Changing a server's settings."""

from dataclasses import replace

import discord

from okeybot.chat import permissions
from okeybot.chat.feature import command, handles
from okeybot.chat.places import tell_no_channel, tell_no_role, tell_no_threads
from okeybot.chat.tap import Tap
from okeybot.chat.ui.forms import FIELD, form
from okeybot.chat.ui.options import is_house_rule, value_of
from okeybot.core.core import Core
from okeybot.core.server import Server
from okeybot.features.settings.actions import ServerLanguage, ServerOption, ServerReset
from okeybot.features.settings.screens import server as screens
from okeybot.features.settings.screens.personal import language_chosen
from okeybot.features.settings.service import ServerSettings
from okeybot.rules import Refusal
from okeybot.text import N_

LONGEST_ZONE = 64


class ServerHandlers:
    def __init__(self, core: Core, server_settings: ServerSettings) -> None:
        self._preferences = core.preferences
        self._tables = core.tables
        self._server_settings = server_settings

    @command(N_("server"), N_("This server's options, channel and calls"))
    async def server_command(self, tap: Tap) -> None:
        await self.show_server(screens.ShowServer(), tap)

    @handles
    async def show_server(self, action: screens.ShowServer, tap: Tap) -> None:
        await self._show(
            await self._preferences.of_server(tap.managed_server()), tap, action.house_rules
        )

    @handles
    async def server_language(self, action: ServerLanguage, tap: Tap) -> None:
        language = language_chosen(action.language)
        await self._show(
            await self._preferences.set_server(tap.managed_server(), language=language), tap
        )

    @handles
    async def server_option(self, action: ServerOption, tap: Tap) -> None:
        value = value_of(action.name, action.value)
        server = await self._server_settings.set_server_option(
            tap.managed_server(), action.name, value
        )
        await self._show(server, tap, is_house_rule(action.name))

    @handles
    async def server_reset(self, action: ServerReset, tap: Tap) -> None:
        await self._show(
            await self._server_settings.reset_server_options(tap.managed_server()), tap
        )

    @handles
    async def ask_zone(self, action: screens.AskZone, tap: Tap) -> None:
        tap.managed_server()
        _ = tap.translator
        label, about = _("A country, a city, or an offset"), _("Such as Türkiye, Berlin or UTC+3.")
        await tap.ask(form(screens.SetZone(), _("Time zone"), label, about, LONGEST_ZONE))

    @handles
    async def set_zone(self, action: screens.SetZone, tap: Tap) -> None:
        await self._show(
            await self._server_settings.set_zone(tap.managed_server(), tap.typed.get(FIELD, "")),
            tap,
        )

    @handles
    async def show_gathering(self, action: screens.ShowGathering, tap: Tap) -> None:
        await _show_gathering(await self._preferences.of_server(tap.managed_server()), tap)

    @handles
    async def set_channel(self, action: screens.SetChannel, tap: Tap) -> None:
        server = await self._preferences.set_server(
            tap.managed_server(), games_channel=_picked(tap)
        )
        await _show_gathering(server, tap)

    @handles
    async def set_threads(self, action: screens.SetThreads, tap: Tap) -> None:
        server = await self._preferences.set_server(tap.managed_server(), threads=action.wanted)
        await _show_gathering(server, tap)

    @handles
    async def set_role(self, action: screens.SetRole, tap: Tap) -> None:
        if tap.managed_server() == (role := _picked(tap)):  # @everyone has the server's id
            raise Refusal(N_("A lobby may not call everyone: pick a role that people can leave."))
        await _show_gathering(
            await self._preferences.set_server(tap.managed_server(), role=role), tap
        )

    async def _show(self, server: Server, tap: Tap, house_rules: bool = False) -> None:
        if house_rules:
            return await tap.edit_screen(screens.server_rules_screen, server)
        await tap.edit_screen(
            screens.server_screen, _as_it_stands(server, tap)[0], self._tables.now()
        )


def _picked(tap: Tap) -> int | None:
    return int(tap.values[0]) if tap.values else None


def _as_it_stands(server: Server, tap: Tap) -> tuple[Server, discord.Role | None]:
    """Without a channel or a role that has been deleted since."""
    guild = tap.interaction.guild
    games = server.games_channel if guild and guild.get_channel(server.games_channel or 0) else None
    role = guild.get_role(server.role or 0) if guild else None
    return replace(server, games_channel=games, role=role.id if role else None), role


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
    await tap.edit_screen(screens.gathering_screen, server, troubles)
