"""Changing a server's settings."""

import asyncio
from dataclasses import replace

import discord

from okeybot.chat import permissions
from okeybot.chat.feature import command, handles
from okeybot.chat.places import tell_no_channel, tell_no_role, tell_no_threads
from okeybot.chat.tap import Tap
from okeybot.chat.ui.forms import FIELD, form
from okeybot.chat.ui.options import page_with, summary, value_of
from okeybot.core.core import Core
from okeybot.core.server import Server
from okeybot.features.settings import actions
from okeybot.features.settings.screens import server as screens
from okeybot.features.settings.screens.personal import language_chosen
from okeybot.features.settings.screens.zone import zone_screen
from okeybot.features.settings.zones import zone_named
from okeybot.rules import Refusal
from okeybot.text import N_

LONGEST_ZONE = 64


class ServerHandlers:
    def __init__(self, core: Core) -> None:
        self._preferences, self._now = core.preferences, core.now

    @command(N_("server"), N_("This server's options, channel and calls"))
    async def server_command(self, tap: Tap) -> None:
        await self.show_server(actions.ShowServer(), tap)

    @handles
    async def show_server(self, action: actions.ShowServer, tap: Tap) -> None:
        server, _role = _as_it_stands(await self._preferences.of_server(tap.managed_server()), tap)
        await tap.edit_screen(screens.server_screen, server, self._now())

    @handles
    async def set_language(self, action: actions.ServerLanguage, tap: Tap) -> None:
        language = language_chosen(action.language)
        await self._preferences.set_server(tap.managed_server(), language=language)
        await self.server_command(tap)

    @handles
    async def show_options(self, action: actions.ServerOptions, tap: Tap) -> None:
        server = await self._preferences.of_server(tap.managed_server())
        await tap.edit_screen(screens.server_options_screen, server, action.page)

    @handles
    async def set_option(self, action: actions.ServerOption, tap: Tap) -> None:
        chosen = {action.name: value_of(action.name, action.value)}
        server = await self._preferences.change_server(
            tap.managed_server(), lambda old: old.choosing(**chosen)
        )
        await tap.edit_screen(screens.server_options_screen, server, page_with(action.name))

    @handles
    async def reset_options(self, action: actions.ServerReset, tap: Tap) -> None:
        _, server = tap.translator, await self._preferences.of_server(tap.managed_server())
        question = _(
            "Reset the options? The server's choices for new tables are lost: {options}.",
            options=summary(server.options, _),
        )
        yes, back = _("Reset the options"), actions.ServerOptions()
        if await tap.confirm(question, yes, _("Keep them"), back=back):
            await self._preferences.change_server(server.id, Server.reset)
            await self.show_options(back, tap)

    @handles
    async def choose_zone(self, action: actions.ChooseZone, tap: Tap) -> None:
        server = await self._preferences.of_server(tap.managed_server())
        await tap.edit_screen(zone_screen, server, self._now(), action.then or actions.ShowServer())

    @handles
    async def type_zone(self, action: actions.TypeZone, tap: Tap) -> None:
        tap.managed_server()
        _, submit = tap.translator, actions.SetZone("", action.then or actions.ShowServer())
        label, about = _("A country, a city, or an offset"), _("Such as Türkiye, Berlin or UTC+3.")
        await tap.ask(form(submit, _("Time zone"), label, about, LONGEST_ZONE))

    @handles
    async def set_zone(self, action: actions.SetZone, tap: Tap) -> None:
        server_id = tap.managed_server()
        zone = await asyncio.to_thread(zone_named, action.zone or tap.typed.get(FIELD, ""))
        await self._preferences.set_server(server_id, zone=zone, zone_set=True)
        await tap.route(action.then)

    @handles
    async def show_gathering(self, action: actions.ShowGathering, tap: Tap) -> None:
        await _show_gathering(await self._preferences.of_server(tap.managed_server()), tap)

    @handles
    async def set_channel(self, action: actions.SetChannel, tap: Tap) -> None:
        server = await self._preferences.set_server(
            tap.managed_server(), games_channel=_picked(tap)
        )
        await _show_gathering(server, tap)

    @handles
    async def set_threads(self, action: actions.SetThreads, tap: Tap) -> None:
        server = await self._preferences.set_server(tap.managed_server(), threads=action.wanted)
        await _show_gathering(server, tap)

    @handles
    async def set_role(self, action: actions.SetRole, tap: Tap) -> None:
        if tap.managed_server() == (role := _picked(tap)):  # @everyone has the server's id
            raise Refusal(N_("A lobby may not call everyone: pick a role that people can leave."))
        await _show_gathering(
            await self._preferences.set_server(tap.managed_server(), role=role), tap
        )


def _picked(tap: Tap) -> int | None:
    return int(tap.values[0]) if tap.values else None


def _as_it_stands(server: Server, tap: Tap) -> tuple[Server, discord.Role | None]:
    """The settings less a channel or a role that has been deleted, and the role itself."""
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
