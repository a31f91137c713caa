"""Opening a table: where it goes, and who is called to it."""

from dataclasses import replace
from typing import Any

import discord

from okeybot.chat import actions, permissions
from okeybot.chat.messages.calls import notify
from okeybot.chat.parts import lines, plain
from okeybot.chat.places import may_write, permissions_of, tell_no_channel, tell_no_threads
from okeybot.chat.router import handle, route
from okeybot.chat.screens.calls import invitation_screen
from okeybot.chat.tap import Tap
from okeybot.rules import GAMES, Refusal
from okeybot.service.lobbies import NewTable
from okeybot.tables import Member, Place, Role, Server, Table
from okeybot.text import N_, translator

Guest = discord.Member | discord.User


class OpenFor(actions.OpenTable, word="invite"):
    private: bool = False
    guests: int = 0  # their ids would not fit in a button


async def start_command(
    tap: Tap,
    invite: Guest | None = None,
    invite2: Guest | None = None,
    invite3: Guest | None = None,
    private: bool = False,
    **given: Any,
) -> None:
    options = await tap.app.lobbies.options_for(tap.who, tap.server_id, **given)
    invited = [each for each in (invite, invite2, invite3) if each and each.id != tap.who]
    if not (invited or private):
        return await route(actions.OpenTable(options), tap)
    channel_id, _trouble = channel_for(await tap.app.preferences.of_server(tap.server_id), tap)
    guests = tuple(_guest(each, channel_id, tap) for each in invited)
    number = tap.app.gathering.note_guests(tap.who, guests) if guests else 0
    await route(OpenFor(options, private=private, guests=number), tap)


def _guest(guest: Guest, channel_id: int, tap: Tap) -> Member:
    name = plain(guest.display_name)
    if tap.in_dm:
        raise Refusal(N_("To invite someone, use `/okey start` in a server that you share."))
    if guest.bot:
        raise Refusal(N_("{name} is a bot: leave a seat empty for a computer."), name=name)
    if not (
        isinstance(guest, discord.Member) and may_write(tap.interaction.client, channel_id, guest)
    ):
        raise Refusal(
            N_("{name} cannot write in {channel}, so cannot play there: invite someone else."),
            name=name,
            channel=f"<#{channel_id}>",
        )
    return Member(guest.id, guest.display_name)


@handle.register
async def open_table(action: actions.OpenTable, tap: Tap) -> None:
    server = await tap.app.preferences.of_server(tap.server_id)
    channel_id, trouble = channel_for(server, tap)
    place = Place(tap.server_id, channel_id, solo=tap.in_dm)
    new = NewTable(tap.member, place, action.options, tap.translator.language)
    if isinstance(action, OpenFor):
        guests = tap.app.gathering.guests(tap.who, action.guests) if action.guests else ()
        new = replace(new, invited=guests, private=action.private)
    if server.threads:
        new, no_thread = await _in_a_thread(new, server, action.leaving, tap)
        trouble = lines(trouble, no_thread)
    try:
        table = await tap.app.lobbies.open(new, action.leaving)
    except Exception:
        if new.place != place:
            tap.frontend.tasks.start(tap.frontend.api.archive_thread(new.place.channel_id))
        raise
    if tap.in_dm or tap.clicked or table.info.channel_id != tap.channel_id:
        await tap.bring_rack(table)
    else:
        await tap.frontend.messages(table).public.post_again(tap)
        tap.rack(table).inbox.saw(tap)  # so that their rack appears if someone else starts
    if trouble:
        await tap.say(trouble)
    await _call_guests(table, tap)


def channel_for(server: Server, tap: Tap) -> tuple[int, str]:
    """The games channel, unless they are in one of its threads. If it cannot be, also why."""
    client, games, trouble = tap.interaction.client, server.games_channel, ""
    here = (tap.channel_id, getattr(tap.interaction.channel, "parent_id", None))
    if games and games not in here and client.get_channel(games):
        if not may_write(client, games, tap.interaction.user):
            raise Refusal(
                N_("Tables open in {channel}, where you cannot write: ask a moderator."),
                channel=f"<#{games}>",
            )
        if not (missing := permissions.lacking_in(client, games)):
            return games, ""
        trouble = tell_no_channel(missing, games, tap.translator)
    tap.check_permissions()
    return tap.channel_id, trouble


async def _in_a_thread(
    new: NewTable, server: Server, leaving: int, tap: Tap
) -> tuple[NewTable, str]:
    """If there can be none, it stays where it is. A permission that is missing is named."""
    client, parent = tap.interaction.client, new.place.channel_id
    may_follow = permissions_of(client, parent, tap.interaction.user).send_messages_in_threads
    if not (isinstance(client.get_channel(parent), discord.TextChannel) and may_follow):
        return new, ""
    if missing := permissions.lacking_for_threads(client, parent):
        return new, tell_no_threads(missing, parent, tap.translator)
    await tap.app.lobbies.check_open(replace(new, place=Place(tap.server_id, 0)), leaving)
    _ = translator(server.language or new.language)
    name = f"{_(GAMES[new.options.game].title)} · {new.host.name}"
    thread = await tap.frontend.api.open_thread(parent, name)
    return replace(new, place=Place(tap.server_id, thread or parent)), ""


@handle.register
async def rematch(action: actions.Rematch, tap: Tap) -> None:
    tap.check_permissions()
    language = tap.translator.language
    table, opened = await tap.app.lobbies.rematch(
        action.table, tap.member, language, action.leaving
    )
    await tap.bring_rack(table, keep=True)
    if opened:
        await _call_guests(table, tap)


async def _call_guests(table: Table, tap: Tap) -> None:
    """Below the lobby, and only those who have not found it by then."""
    if not table.info.people(Role.INVITED):
        return
    messages = tap.frontend.messages(table)
    await messages.public.settled()
    _, info = tap.translator, messages.table.info
    if guests := [each.id for each in info.people(Role.INVITED)]:
        screen = invitation_screen(info, translator(info.language))
        api = tap.frontend.api
        if not (messages.channel.can_post and await notify(api, info.channel_id, screen, guests)):
            await tap.say(_("I could not call the others, but their seats are kept: tell them."))
