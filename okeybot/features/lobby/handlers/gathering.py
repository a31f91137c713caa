"""Finding a table in a server, and calling players to one."""

import discord

from okeybot.chat import permissions
from okeybot.chat.feature import command, handles
from okeybot.chat.messages.calls import notify
from okeybot.chat.places import may_write, permissions_of, tell_no_role
from okeybot.chat.tap import Tap
from okeybot.chat.ui.parts import lines
from okeybot.chat.ui.words import url_of
from okeybot.core.core import Core
from okeybot.features.lobby.actions import Join, StartTable
from okeybot.features.lobby.screens.calls import call_screen
from okeybot.features.lobby.screens.gathering import (
    CallMe,
    Listed,
    QuickJoin,
    ShowTables,
    tables_screen,
)
from okeybot.features.lobby.screens.lobby import CallPlayers
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.rules import Refusal
from okeybot.tables import Stage, TableInfo
from okeybot.tables.refusals import NOBODY_TO_CALL
from okeybot.text import N_, translator


class GatheringHandlers:
    def __init__(self, core: Core, gathering: Gathering, messages: PlayMessages) -> None:
        self._preferences = core.preferences
        self._gathering = gathering
        self._messages = messages

    @command(N_("tables"), N_("Find a table to join in this server"))
    async def tables_command(self, tap: Tap) -> None:
        await self.show_tables(ShowTables(), tap)

    @handles
    async def show_tables(self, action: ShowTables, tap: Tap) -> None:
        tables = [Listed(info, self._url(info, tap)) for info in self._in_sight(tap)]
        called = await self._gathering.wants_calls(_server(tap), tap.who)
        await tap.edit_screen(tables_screen, tables, action.page, called)

    @handles
    async def quick_join(self, action: QuickJoin, tap: Tap) -> None:
        """A lobby that is about to play, or else a new one. Nobody is put in a game by the day."""
        for info in self._in_sight(tap):
            if info.stage is Stage.LOBBY and info.live:
                return await tap.route(Join(info.id))
        await tap.route(StartTable())

    @handles
    async def call_me(self, action: CallMe, tap: Tap) -> None:
        await self._gathering.callers.set(_server(tap), tap.who, action.wanted)
        await self.tables_command(tap)

    @handles
    async def call_players(self, action: CallPlayers, tap: Tap) -> None:
        _, client, guild = tap.translator, tap.interaction.client, tap.interaction.guild
        channel_id = _heard_in(tap)
        if missing := permissions.lacking_in(client, channel_id):
            raise Refusal("{text}", text=permissions.ask_for(missing, _))
        role_id = (await self._preferences.of_server(tap.server_id)).role
        role = guild.get_role(role_id) if guild and role_id else None
        trouble = ""
        if role and (missing := permissions.lacking_to_call(client, channel_id, role)):
            trouble, role = tell_no_role(missing, role, _), None
        try:
            call = await self._gathering.call(action.table, tap.who, role_too=role is not None)
        except Refusal as refusal:
            if trouble and refusal.sentence is NOBODY_TO_CALL:
                return await tap.send_text(trouble)
            raise
        screen = call_screen(call, self._url(call.info, tap), translator(call.info.language))
        if await notify(tap.chat.api, channel_id, screen, call.people, call.role):
            return await tap.send_text(lines(_("I have called for players."), trouble))
        await tap.send_text(_("The call may not have got through: try again in ten minutes."))

    def _in_sight(self, tap: Tap) -> list[TableInfo]:
        """Nothing of a channel that they cannot see, and no lobby where they could not play."""
        client, user = tap.interaction.client, tap.interaction.user

        def seen(info: TableInfo) -> bool:
            channel = client.get_channel(info.channel_id)
            if channel is None or (isinstance(channel, discord.Thread) and channel.is_private()):
                return info.channel_id == tap.channel_id or info.person(tap.who) is not None
            if info.stage is Stage.LOBBY:
                return may_write(client, info.channel_id, user)
            return permissions_of(client, info.channel_id, user).view_channel

        return [*filter(seen, self._gathering.tables_in(_server(tap), tap.who))]

    def _url(self, info: TableInfo, tap: Tap) -> str:
        messages = self._messages.tables.get(info.id)
        ref = messages.public.ref if messages else None
        return url_of(info.server_id, ref.address if ref else info.channel_id)


def _heard_in(tap: Tap) -> int:
    """A table's own thread calls in its channel: in the thread, a mention would pull people in."""
    channel, client = tap.interaction.channel, tap.interaction.client
    if isinstance(channel, discord.Thread) and client.user and channel.owner_id == client.user.id:
        return channel.parent_id
    return tap.channel_id


def _server(tap: Tap) -> int:
    if tap.server_id is None:
        raise Refusal(N_("Use `/okey tables` in a server. Here, `/okey start` deals at once."))
    return tap.server_id
