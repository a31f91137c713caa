"""Finding a table in a server, and calling players to one."""

from functools import partial

import discord

from okeybot.chat import permissions
from okeybot.chat.feature import command, handles
from okeybot.chat.messages.calls import gone_from
from okeybot.chat.places import may_write, permissions_of, tell_no_role
from okeybot.chat.tap import Tap
from okeybot.chat.ui.parts import lines
from okeybot.chat.ui.words import url_of
from okeybot.core.core import Core
from okeybot.features.lobby.actions import (
    CallMe,
    CallPlayers,
    Decline,
    Join,
    QuickJoin,
    ShowTables,
    StartTable,
)
from okeybot.features.lobby.messages import LobbyPosts
from okeybot.features.lobby.model import LobbyPostKind
from okeybot.features.lobby.screens.calls import call_notice
from okeybot.features.lobby.screens.gathering import TABLES_A_PAGE, Listed, tables_screen
from okeybot.features.lobby.service.gathering import Gathering, open_tables
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.paging import page_of
from okeybot.rules import Refusal
from okeybot.tables import Stage, TableInfo
from okeybot.tables.refusals import NOBODY_TO_CALL
from okeybot.text import N_, translator


class GatheringHandlers:
    def __init__(
        self, core: Core, gathering: Gathering, messages: PlayMessages, posts: LobbyPosts
    ) -> None:
        self._core, self._gathering = core, gathering
        self._messages, self._posts = messages, posts

    @command(N_("tables"), N_("Find a table to join in this server"))
    async def tables_command(self, tap: Tap) -> None:
        await self.show_tables(ShowTables(), tap)

    @handles
    async def show_tables(self, action: ShowTables, tap: Tap) -> None:
        tables = [Listed(info, self._url(info)) for info in self._in_sight(tap)]
        called = tap.who in await self._gathering.callers.of(_server(tap))
        page = page_of(tables, action.page, TABLES_A_PAGE)
        await tap.edit_screen(tables_screen, page, tap.person, called)

    @handles
    async def quick_join(self, action: QuickJoin, tap: Tap) -> None:
        """Join the best lobby, or else open one. Nobody is put in a game by the day."""
        for info in self._in_sight(tap):
            if info.stage is Stage.LOBBY and info.live:
                return await tap.route(Join(info.id))
        await tap.route(StartTable())

    @handles
    async def call_me(self, action: CallMe, tap: Tap) -> None:
        if action.wanted:
            await self._core.admission.check_welcome(_server(tap), tap.who)
        await self._gathering.callers.set(_server(tap), tap.who, action.wanted)
        await self.tables_command(tap)

    @handles
    async def call_players(self, action: CallPlayers, tap: Tap) -> None:
        _, client, guild = tap.translator, tap.interaction.client, tap.interaction.guild
        channel_id = _heard_in(tap)
        if missing := permissions.lacking_in(client, channel_id):
            raise Refusal("{text}", text=permissions.ask_for(missing, _))
        await tap.limit_costly()
        await tap.check_may_write(tap.server_id, channel_id)
        role_id = (await self._core.preferences.of_server(tap.server_id)).role
        role = guild.get_role(role_id) if guild and role_id else None
        trouble = ""
        if role and (missing := permissions.lacking_to_call(client, channel_id, role)):
            trouble, role = tell_no_role(missing, role, _), None
        try:
            gone = partial(gone_from, tap.chat.api)
            call = await self._gathering.call(action.table, tap.who, gone, role_too=bool(role))
        except Refusal as refusal:
            if trouble and refusal.sentence is NOBODY_TO_CALL:
                return await tap.send_text(trouble)
            raise
        info = call.info
        notice = call_notice(call, self._url(info), translator(info.language))
        if await self._posts.post(
            info, LobbyPostKind.CALL, channel_id, notice, call.people, call.role
        ):
            return await tap.send_text(lines(_("I have called for players."), trouble))
        await tap.send_text(_("The call may not have got through: try again in ten minutes."))

    @handles
    async def decline(self, action: Decline, tap: Tap) -> None:
        _ = tap.translator
        await self._gathering.decline(action.table, action.host, tap.who)
        await tap.send_text(
            _("This host will not call you for a day. `/okey settings` can stop all invitations.")
        )

    def _in_sight(self, tap: Tap) -> list[TableInfo]:
        """The tables in channels that this person sees, less lobbies where they cannot write."""
        client, user = tap.interaction.client, tap.interaction.user

        def seen(info: TableInfo) -> bool:
            channel = client.get_channel(info.channel_id)
            private = isinstance(channel, discord.Thread) and channel.is_private()
            if channel is None or private or permissions.hidden(client, info.channel_id):
                return info.channel_id == tap.channel_id or info.person(tap.who) is not None
            if info.stage is Stage.LOBBY:
                return may_write(client, info.channel_id, user)
            return permissions_of(client, info.channel_id, user).view_channel

        running = self._core.tables.running.values()
        return [*filter(seen, open_tables(running, _server(tap), tap.who))]

    def _url(self, info: TableInfo) -> str:
        messages = self._messages.tables.get(info.id)
        ref = messages.public.ref if messages else None
        return url_of(info.server_id, ref.address if ref else info.channel_id)


def _heard_in(tap: Tap) -> int:
    """The channel for a call. In a table's own thread, a mention would pull people in."""
    channel, client = tap.interaction.channel, tap.interaction.client
    if isinstance(channel, discord.Thread) and client.user and channel.owner_id == client.user.id:
        return channel.parent_id
    return tap.channel_id


def _server(tap: Tap) -> int:
    if tap.server_id is None:
        raise Refusal(N_("Use `/okey tables` in a server. Here, `/okey start` deals at once."))
    return tap.server_id
