"""Finding a table in a server, and calling players to one."""

import discord

from okeybot.chat import actions, permissions
from okeybot.chat.handlers.opening import start_command
from okeybot.chat.messages.calls import notify
from okeybot.chat.parts import lines
from okeybot.chat.places import may_write, permissions_of, tell_no_role
from okeybot.chat.router import handle, route
from okeybot.chat.screens.calls import call_screen
from okeybot.chat.screens.gathering import (
    CallMe,
    Listed,
    QuickJoin,
    ShowTables,
    StartTable,
    tables_screen,
)
from okeybot.chat.screens.lobby import CallPlayers
from okeybot.chat.screens.words import url_of
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.tables import Reason, Refused, Stage, TableInfo
from okeybot.text import N_, translator


async def tables_command(tap: Tap) -> None:
    await show_tables(ShowTables(), tap)


@handle.register
async def show_tables(action: ShowTables, tap: Tap) -> None:
    tables = [Listed(info, _url(info, tap)) for info in _in_sight(tap)]
    called = await tap.app.gathering.wants_calls(_server(tap), tap.who)
    await tap.show(tables_screen, tables, action.first, called)


@handle.register
async def quick_join(action: QuickJoin, tap: Tap) -> None:
    """A lobby that is about to play, or else a new one. Nobody is put in a game by the day."""
    for info in _in_sight(tap):
        if info.stage is Stage.LOBBY and info.live:
            return await route(actions.Join(info.id), tap)
    await start_command(tap)


@handle.register
async def start_table(action: StartTable, tap: Tap) -> None:
    await start_command(tap)


@handle.register
async def call_me(action: CallMe, tap: Tap) -> None:
    await tap.app.gathering.set_call_me(_server(tap), tap.who, action.wanted)
    await tables_command(tap)


@handle.register
async def call_players(action: CallPlayers, tap: Tap) -> None:
    _, client, guild = tap.translator, tap.interaction.client, tap.interaction.guild
    channel_id = _heard_in(tap)
    if missing := permissions.lacking_in(client, channel_id):
        raise Refusal("{text}", text=permissions.ask_for(missing, _))
    role_id = (await tap.app.preferences.of_server(tap.server_id)).role
    role = guild.get_role(role_id) if guild and role_id else None
    trouble = ""
    if role and (missing := permissions.lacking_to_call(client, channel_id, role)):
        trouble, role = tell_no_role(missing, role, _), None
    try:
        call = await tap.app.gathering.call(action.table, tap.who, role_too=role is not None)
    except Refused as refusal:
        if trouble and refusal.reason is Reason.NOBODY_TO_CALL:
            return await tap.say(trouble)
        raise
    screen = call_screen(call, _url(call.info, tap), translator(call.info.language))
    if await notify(tap.frontend.api, channel_id, screen, call.people, call.role):
        return await tap.say(lines(_("I have called for players."), trouble))
    await tap.say(_("The call may not have got through: try again in ten minutes."))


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


def _in_sight(tap: Tap) -> list[TableInfo]:
    """Nothing of a channel that they cannot see, and no lobby where they could not play."""
    client, user = tap.interaction.client, tap.interaction.user

    def seen(info: TableInfo) -> bool:
        channel = client.get_channel(info.channel_id)
        if channel is None or (isinstance(channel, discord.Thread) and channel.is_private()):
            return info.channel_id == tap.channel_id or info.person(tap.who) is not None
        if info.stage is Stage.LOBBY:
            return may_write(client, info.channel_id, user)
        return permissions_of(client, info.channel_id, user).view_channel

    return [*filter(seen, tap.app.gathering.tables_in(_server(tap), tap.who))]


def _url(info: TableInfo, tap: Tap) -> str:
    messages = tap.frontend.tables.get(info.id)
    ref = messages.public.ref if messages else None
    return url_of(info.server_id, ref.address if ref else info.channel_id)
