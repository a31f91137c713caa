"""Opening a table: where it goes, and who is called to it."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord

from okeybot.chat import permissions
from okeybot.chat.actions import Rematch
from okeybot.chat.feature import command, handles
from okeybot.chat.messages.calls import gone_from, notify
from okeybot.chat.places import channel_for, may_write, permissions_of, tell_no_threads
from okeybot.chat.tap import Tap
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.ui.parts import escape_markdown, lines
from okeybot.chat.ui.words import list_names
from okeybot.core.core import Core
from okeybot.features.lobby.actions import OpenFor, OpenTable, StartTable
from okeybot.features.lobby.handlers.sitting import add_to_thread
from okeybot.features.lobby.messages import LobbyPosts
from okeybot.features.lobby.model import LobbyPostKind
from okeybot.features.lobby.screens.calls import invitation_notice, thread_notice
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.lobby.service.lobbies import Lobbies, NewTable
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.rules import GAMES, Refusal
from okeybot.rules.options import Option
from okeybot.tables import OPTIONS, Member, Place, Role, Table
from okeybot.text import N_, translator

Guest = discord.Member | discord.User


PRESET = Option(N_("preset"), N_("Options that this server has saved under a name"), {}, None)
START = [
    *(each for each in OPTIONS.values() if not each.house_rule),
    PRESET,
    Option(N_("invite"), N_("A member to call and keep a seat for"), {}, None),
    Option(N_("invite2"), N_("A second member to invite"), {}, None),
    Option(N_("invite3"), N_("A third member to invite"), {}, None),
    Option(N_("private"), N_("Only those whom you invite may join"), {True: "", False: ""}, None),
]


class OpeningHandlers:
    def __init__(
        self,
        core: Core,
        lobbies: Lobbies,
        gathering: Gathering,
        messages: PlayMessages,
        posts: LobbyPosts,
    ) -> None:
        self._preferences = core.preferences
        self._lobbies = lobbies
        self._gathering = gathering
        self._messages = messages
        self._posts = posts

    @command(N_("start"), N_("Open a table"), *START)
    async def start_command(
        self,
        tap: Tap,
        invite: Guest | None = None,
        invite2: Guest | None = None,
        invite3: Guest | None = None,
        private: bool = False,
        **given: Any,
    ) -> None:
        options = await self._lobbies.options_for(tap.who, tap.server_id, **given)
        invited = [each for each in (invite, invite2, invite3) if each and each.id != tap.who]
        if not (invited or private):
            return await tap.route(OpenTable(options))
        channel_id, _trouble = channel_for(await self._preferences.of_server(tap.server_id), tap)
        guests = tuple([await self._guest(each, channel_id, tap) for each in invited])
        number = self._gathering.note_guests(tap.who, guests) if guests else 0
        await tap.route(OpenFor(options, private=private, guests=number))

    @handles
    async def open_table(self, action: OpenTable, tap: Tap) -> None:
        await tap.check_may_write(tap.server_id, tap.channel_id)
        server = await self._preferences.of_server(tap.server_id)
        channel_id, trouble = channel_for(server, tap)
        place = Place(tap.server_id, channel_id, solo=tap.in_dm)
        new = NewTable(tap.member, place, action.options, tap.translator.language)
        if isinstance(action, OpenFor):
            guests = self._gathering.guests(tap.who, action.guests) if action.guests else ()
            new = replace(new, invited=guests, private=action.private)
        start, thread_id = None, None
        if server.threads and _may_have_thread(channel_id, tap):
            if missing := permissions.lacking_for_threads(tap.interaction.client, channel_id):
                trouble = lines(trouble, tell_no_threads(missing, channel_id, tap.translator))
            else:
                start, thread_id = await self._open_thread(new, action.leaving, tap)
                new = replace(new, place=Place(tap.server_id, thread_id or channel_id))
        try:
            table = await self._lobbies.open(new, action.leaving)
        except Exception:
            if start and thread_id:
                tap.chat.scheduler.start(tap.chat.api.delete(start))
                tap.chat.scheduler.start(tap.chat.api.archive_thread(thread_id))
            raise
        if tap.in_dm or tap.clicked or table.info.channel_id != tap.channel_id:
            await self._messages.bring_rack(tap, table)
        else:
            await self._messages.of(table).public.post_again(tap)
            # So that their rack appears if someone else starts.
            self._messages.rack(tap, table).inbox.saw(tap)
        if trouble:
            await tap.send_text(trouble)
        if start:
            await self._posts.start_thread(table.info, start)
        await add_to_thread(table, tap)
        await self._call_guests(table, tap)

    @handles
    async def start_table(self, action: StartTable, tap: Tap) -> None:
        given = {"game": action.game} if action.game in GAMES else {}
        options = await self._lobbies.options_for(tap.who, tap.server_id, **given)
        await tap.route(OpenTable(options))

    @handles
    async def rematch(self, action: Rematch, tap: Tap) -> None:
        tap.check_permissions()
        unwelcome = partial(self._gathering.unwelcome, gone=partial(gone_from, tap.chat.api))
        table, opened = await self._lobbies.rematch(
            action.table, tap.member, tap.translator.language, action.leaving, unwelcome
        )
        await self._messages.bring_rack(tap, table, keep=True)
        if opened:
            await self._call_guests(table, tap)

    async def _open_thread(
        self, new: NewTable, leaving: int, tap: Tap
    ) -> tuple[MessageRef, int] | tuple[None, None]:
        """Post a short message and open a thread from it. Give both, or leave neither."""
        api, parent = tap.chat.api, new.place.channel_id
        info = await self._lobbies.check_open(replace(new, place=Place(tap.server_id, 0)), leaving)
        _ = translator(info.language)
        if start := await notify(api, parent, thread_notice(info, _), ()):
            name = f"{_(GAMES[new.options.game].title)} · {new.host.name}"
            if thread_id := await api.open_thread(
                parent, name, message_id=start.address.message_id, for_days=new.options.slow
            ):
                return start, thread_id
            tap.chat.scheduler.start(api.delete(start))
        return None, None

    async def _call_guests(self, table: Table, tap: Tap) -> None:
        """Mention a lobby's guests below it, and tell the host of those who were not called."""
        if not table.info.people(Role.INVITED):
            return
        messages = self._messages.of(table)
        await messages.public.settled()
        _, info = tap.translator, messages.table.info
        guests = info.people(Role.INVITED)  # some may have found the lobby by now
        wanted = [each.id for each in guests] + [each.id for each in info.queue]
        called = await self._gathering.to_mention(tap.who, wanted)
        notice = invitation_notice(info, tap.who, called, translator(info.language))
        if not (
            called
            and messages.channel.can_post
            and await self._posts.post(
                info, LobbyPostKind.INVITATION, info.channel_id, notice, called
            )
        ):
            called = []
        if missed := list_names(info, (each for each in guests if each.id not in called)):
            await tap.send_text(
                _("I could not call {names} this time, but I keep their seats.", names=missed)
            )

    async def _guest(self, guest: Guest, channel_id: int, tap: Tap) -> Member:
        """An invited user as a member, or a refusal that names them."""
        name = escape_markdown(guest.display_name)
        if tap.in_dm:
            raise Refusal(N_("To invite someone, use `/okey start` in a server that you share."))
        if guest.bot:
            raise Refusal(N_("{name} is a bot: leave a seat empty for a computer."), name=name)
        if not (
            isinstance(guest, discord.Member)
            and may_write(tap.interaction.client, channel_id, guest)
            and await self._gathering.welcome(tap.server_id, guest.id)
        ):
            raise Refusal(
                N_("{name} cannot play in {channel}: invite someone else."),
                name=name,
                channel=f"<#{channel_id}>",
            )
        return Member(guest.id, guest.display_name)


def _may_have_thread(channel_id: int, tap: Tap) -> bool:
    """Whether a channel can have threads, and this person could write in them."""
    client = tap.interaction.client
    granted = permissions_of(client, channel_id, tap.interaction.user)
    channel = client.get_channel(channel_id)
    return isinstance(channel, discord.TextChannel) and granted.send_messages_in_threads
