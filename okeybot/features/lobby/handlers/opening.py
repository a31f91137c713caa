"""Opening a table: where it goes, and who is called to it."""

from dataclasses import replace
from typing import Any

import discord

from okeybot.chat import permissions
from okeybot.chat.actions import Rematch
from okeybot.chat.feature import command, handles, suggests
from okeybot.chat.messages.calls import notify
from okeybot.chat.places import channel_for, may_write, permissions_of, tell_no_threads
from okeybot.chat.tap import Tap
from okeybot.chat.ui.parts import escape_markdown, lines
from okeybot.core.core import Core
from okeybot.core.server import Server
from okeybot.features.lobby.actions import OpenTable, StartTable
from okeybot.features.lobby.screens.calls import invitation_screen
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.lobby.service.lobbies import Lobbies, NewTable
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.settings.service import ServerSettings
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


class OpenFor(OpenTable, word="invite"):
    private: bool = False
    guests: int = 0  # their ids would not fit in a button


class OpeningHandlers:
    def __init__(
        self,
        core: Core,
        lobbies: Lobbies,
        gathering: Gathering,
        messages: PlayMessages,
        server_settings: ServerSettings,
    ) -> None:
        self._preferences = core.preferences
        self._lobbies = lobbies
        self._gathering = gathering
        self._messages = messages
        self._server_settings = server_settings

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
        guests = tuple(_guest(each, channel_id, tap) for each in invited)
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
        if server.threads:
            new, no_thread = await self._in_a_thread(new, server, action.leaving, tap)
            trouble = lines(trouble, no_thread)
        try:
            table = await self._lobbies.open(new, action.leaving)
        except Exception:
            if new.place != place:
                tap.chat.scheduler.start(tap.chat.api.archive_thread(new.place.channel_id))
            raise
        if tap.in_dm or tap.clicked or table.info.channel_id != tap.channel_id:
            await self._messages.bring_rack(tap, table)
        else:
            await self._messages.of(table).public.post_again(tap)
            self._messages.rack(tap, table).inbox.saw(
                tap
            )  # so that their rack appears if someone else starts
        if trouble:
            await tap.send_text(trouble)
        await self._call_guests(table, tap)

    async def _in_a_thread(
        self, new: NewTable, server: Server, leaving: int, tap: Tap
    ) -> tuple[NewTable, str]:
        """If there can be none, it stays where it is. A permission that is missing is named."""
        client, parent = tap.interaction.client, new.place.channel_id
        may_follow = permissions_of(client, parent, tap.interaction.user).send_messages_in_threads
        if not (isinstance(client.get_channel(parent), discord.TextChannel) and may_follow):
            return new, ""
        if missing := permissions.lacking_for_threads(client, parent):
            return new, tell_no_threads(missing, parent, tap.translator)
        await self._lobbies.check_open(replace(new, place=Place(tap.server_id, 0)), leaving)
        _ = translator(server.language or new.language)
        name = f"{_(GAMES[new.options.game].title)} · {new.host.name}"
        thread = await tap.chat.api.open_thread(parent, name)
        return replace(new, place=Place(tap.server_id, thread or parent)), ""

    @handles
    async def rematch(self, action: Rematch, tap: Tap) -> None:
        tap.check_permissions()
        language = tap.translator.language
        table, opened = await self._lobbies.rematch(
            action.table, tap.member, language, action.leaving
        )
        await self._messages.bring_rack(tap, table, keep=True)
        if opened:
            await self._call_guests(table, tap)

    async def _call_guests(self, table: Table, tap: Tap) -> None:
        """Below the lobby, and only those who have not found it by then."""
        if not table.info.people(Role.INVITED):
            return
        messages = self._messages.of(table)
        await messages.public.settled()
        _, info = tap.translator, messages.table.info
        if guests := [each.id for each in info.people(Role.INVITED)]:
            screen = invitation_screen(info, translator(info.language))
            api = tap.chat.api
            if not (
                messages.channel.can_post and await notify(api, info.channel_id, screen, guests)
            ):
                await tap.send_text(
                    _("I could not call the others, but their seats are kept: tell them.")
                )

    @handles
    async def start_table(self, action: StartTable, tap: Tap) -> None:
        given = {"game": action.game} if action.game in GAMES else {}
        options = await self._lobbies.options_for(tap.who, tap.server_id, **given)
        await tap.route(OpenTable(options))

    @suggests("preset")
    async def presets(self, server_id: int | None, typed: str) -> list[str]:
        return await self._server_settings.presets_like(server_id, typed)


def _guest(guest: Guest, channel_id: int, tap: Tap) -> Member:
    name = escape_markdown(guest.display_name)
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
