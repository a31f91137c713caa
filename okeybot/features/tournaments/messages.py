"""Tournaments in Discord: each one's message, its threads, its reminder and its calls."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

import discord

from okeybot.chat.context import Chat
from okeybot.chat.messages.public import PublicMessage
from okeybot.chat.permissions import Lacking, lacking_for_threads
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.transport.transports import ChannelTransport
from okeybot.chat.ui.parts import Screen
from okeybot.db.errors import StoreError
from okeybot.features.tournaments.model import Fixture, Phase, Tournament
from okeybot.features.tournaments.screens.public import (
    call_screen,
    public_screen,
    reminder_screen,
    thread_name,
)
from okeybot.features.tournaments.service.director import TournamentNotifier
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.rules import Refusal
from okeybot.tables import Address, Role, TableInfo
from okeybot.text import Translator, translator

log = logging.getLogger(__name__)

THREAD_WITHIN = 30  # seconds, or the table opens in the channel
CLOCKS_DIFFER = timedelta(seconds=5)  # ours and Discord's, at most


def parent_of(client: discord.Client, channel_id: int) -> int:
    """Where its tables' threads open, since a thread can have none."""
    channel = client.get_channel(channel_id)
    return channel.parent_id if isinstance(channel, discord.Thread) else channel_id


def lacking_for_tables(client: discord.Client, channel_id: int) -> Lacking:
    return lacking_for_threads(client, parent_of(client, channel_id))


def _moment(tournament: Tournament) -> Hashable:
    """The message follows when this changes. Threads are listed once all of them are open."""
    seated = all(each.channel_id for each in tournament.unplayed)
    facts = replace(tournament, fixtures=(), message_id=None, reminded=False, deadline=None)
    return facts, seated, len(tournament.unplayed), None if facts.over else tournament.deadline


class TournamentMessage(PublicMessage):
    stays = True

    def __init__(self, chat: Chat, tournaments: Tournaments, tournament: Tournament) -> None:
        super().__init__(chat, ChannelTransport(chat.api, tournament.channel_id))
        self._tournaments, self.tournament = tournaments, tournament
        self._shown: Hashable = None
        if tournament.message_id:
            self.move_to(MessageRef(Address(tournament.channel_id, tournament.message_id)))
        else:  # if it was posted just before a crash, this brings it back
            self._nonce = tournament.id

    @property
    def translator(self) -> Translator:
        return translator(self.tournament.language)

    def screen(self) -> Callable[[], Screen]:
        missing = lacking_for_tables(self.chat.api.client, self.tournament.channel_id)
        return partial(public_screen, self.tournament, missing, self.translator)

    def show(self, tournament: Tournament) -> None:
        """Each phase tries the channel again. The podium comes to the bottom if it is buried."""
        before, self.tournament = self.tournament, tournament
        if new_phase := tournament.phase is not before.phase:
            self.channel.shut = None
        if (moment := _moment(tournament)) != self._shown:
            self._shown, won = moment, new_phase and tournament.phase is Phase.FINISHED
            self.refresh(afresh=won and self.buried)

    @property
    def current(self) -> bool:
        return not self.tournament.over

    async def remember(self, ref: MessageRef) -> None:
        if ref.address.message_id != self.tournament.message_id:
            with suppress(StoreError, Refusal):  # a restart merely posts it again
                await self._tournaments.note_message(self.tournament.id, ref.address.message_id)


class TournamentMessages(TournamentNotifier):
    def __init__(self, chat: Chat, tournaments: Tournaments) -> None:
        self.messages: dict[int, TournamentMessage] = {}
        self._chat, self._api = chat, chat.api
        self._tournaments = tournaments

    def changed(self, tournament: Tournament) -> None:
        message = self.messages.get(tournament.id)
        if tournament.deadline is None:
            self.messages.pop(tournament.id, None)
            self._archive(tournament, tournament.round if message else 0)
        elif tournament.phase is not Phase.DRAFT:
            message = message or TournamentMessage(self._chat, self._tournaments, tournament)
            self.messages[tournament.id] = message
            if tournament.round > message.tournament.round:
                self._archive(tournament, tournament.round - 1)
            message.show(tournament)

    async def room_for(self, tournament: Tournament, fixture: Fixture) -> int:
        client = self._api.client
        name = thread_name(tournament, fixture, translator(tournament.language))
        parent = client.get_channel(parent_id := parent_of(client, tournament.channel_id))
        for thread in parent.threads if isinstance(parent, discord.TextChannel) else ():
            ours = client.user and thread.owner_id == client.user.id and thread.name == name
            if ours and discord.utils.snowflake_time(thread.id) > tournament.since - CLOCKS_DIFFER:
                return thread.id  # opened just before a crash
        opening = asyncio.ensure_future(self._api.open_thread(parent_id, name))
        await asyncio.wait([opening], timeout=THREAD_WITHIN)
        return (opening.done() and opening.result()) or tournament.channel_id

    async def remind(self, tournament: Tournament) -> bool:
        people = [each.id for each in tournament.remaining if each.id and not each.checked_in]
        screen = reminder_screen(tournament, people, translator(tournament.language))
        return await self._announce(tournament.channel_id, screen, tournament.id + 1, people)

    async def call(self, tournament: Tournament, fixture: Fixture, info: TableInfo) -> bool:
        people = [each.id for each in info.people(Role.SEATED, Role.INVITED)]
        screen = call_screen(tournament, info, translator(tournament.language))
        return await self._announce(info.channel_id, screen, info.id, people)

    async def _announce(
        self, channel_id: int, screen: Screen, nonce: int, people: Sequence[int]
    ) -> bool:
        """The nonce is the same after a restart, so Discord drops a second sending."""
        try:
            if people:
                await self._api.announce(channel_id, screen, nonce, people=people)
        except Exception as error:
            fault = fault_of(error)
            level = logging.ERROR if fault in (Fault.BUG, Fault.MALFORMED) else logging.INFO
            log.log(level, "A tournament's call failed: %s", describe(error))
            return fault is not Fault.PASSING
        return True

    def _archive(self, tournament: Tournament, number: int) -> None:
        for each in tournament.fixtures:
            if each.round == number and each.channel_id not in (None, tournament.channel_id):
                self._chat.scheduler.start(self._api.archive_thread(each.channel_id or 0))
