"""Keeps each tournament's own message up to date."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from okeybot.chat.context import Chat
from okeybot.chat.messages.public import PublicMessage
from okeybot.chat.permissions import Lacking, lacking_for_threads
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.transport.transports import ChannelTransport
from okeybot.chat.ui.parts import Screen
from okeybot.db.errors import StoreError
from okeybot.features.tournaments.actions import Manage
from okeybot.features.tournaments.messages.history import find_message
from okeybot.features.tournaments.model import Phase, Tournament
from okeybot.features.tournaments.screens.public import public_screen
from okeybot.features.tournaments.screens.results import (
    TABLES_A_PAGE,
    TableScore,
    TournamentView,
    page_of_standings,
)
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.rules import Refusal
from okeybot.tables import Address
from okeybot.text import Translator, translator


def parent_of(client: discord.Client, channel_id: int) -> int:
    """The channel in which a tournament's threads open, since a thread can have none."""
    channel = client.get_channel(channel_id)
    return channel.parent_id if isinstance(channel, discord.Thread) else channel_id


def lacking_for_tables(client: discord.Client, channel_id: int) -> Lacking:
    return lacking_for_threads(client, parent_of(client, channel_id))


def live_view(chat: Chat, tournament: Tournament, number: int = 0) -> TournamentView:
    """A page of a tournament, with its people's pictures and its tables' present scores."""
    page, running = page_of_standings(tournament, number), chat.core.tables.running
    tables = {
        each: TableScore(table.hand_number, table.dealt.scores)
        for each in tournament.unplayed[page.number * TABLES_A_PAGE :][:TABLES_A_PAGE]
        if (table := running.get(each.table_id))
    }
    faces = chat.faces.of(one.id for each in page.items for one in each.people)
    return TournamentView(tournament, page, tables, faces)


class TournamentMessage(PublicMessage):
    stays = True

    def __init__(self, chat: Chat, tournaments: Tournaments, tournament: Tournament) -> None:
        super().__init__(chat, ChannelTransport(chat.api, tournament.channel_id))
        self._tournaments, self.tournament = tournaments, tournament
        self._shown: object = None
        # An earlier process may have posted it, and died before it could store where.
        self._in_doubt = (tournament.posted_at or tournament.now) < chat.api.client.started
        if tournament.message_id:
            self.move_to(MessageRef(Address(tournament.channel_id, tournament.message_id)))
        else:
            self._nonce = tournament.id

    @property
    def translator(self) -> Translator:
        return translator(self.tournament.language)

    @property
    def current(self) -> bool:
        return not self.tournament.over

    def screen(self) -> Callable[[], Screen]:
        missing = lacking_for_tables(self.chat.api.client, self.tournament.channel_id)
        return partial(
            public_screen, live_view(self.chat, self.tournament), missing, self.translator
        )

    def show(self, tournament: Tournament) -> None:
        """Follow a change that can be seen. Each new phase tries a shut channel again."""
        before, self.tournament = self.tournament, tournament
        if tournament.phase is not before.phase:
            self.channel.shut = None
        facts = replace(tournament, posts={}, message_id=None, deadline=None, fixtures=())
        scores = [(each.scores, each.void) for each in tournament.fixtures]
        shown = facts, scores, live_view(self.chat, tournament).tables
        if shown != self._shown:
            self._shown = shown
            self.refresh()

    async def deliver(self, click: Click | None) -> None:
        if _unnoticed(self.tournament):
            return self.move_to(None)
        await super().deliver(click)

    async def post(self, click: Click | None) -> None:
        tournament, here = self.tournament, self.tournament.channel_id
        if self._in_doubt and self.channel.can_post:
            since, button = tournament.posted_at or tournament.since, Manage(tournament.id)
            found = await find_message(self.chat.api, here, since, button, notice=False)
            self._in_doubt = False
            if found:
                self.ref, self.afresh = None, False
                self.move_to(MessageRef(Address(here, found)))
                return self.refresh()
        if tournament.phase is Phase.FINISHED or not tournament.over:
            await super().post(click)

    async def remember(self, ref: MessageRef) -> None:
        if (message_id := ref.address.message_id) != self.tournament.message_id:
            with suppress(StoreError, Refusal):  # a restart finds it in the channel
                await self._tournaments.change(
                    self.tournament.id, lambda t: replace(t, message_id=message_id)
                )


def _unnoticed(tournament: Tournament) -> bool:
    """Whether a tournament was cancelled before anyone else signed up, so its message can go."""
    alone = all(each.id == tournament.organiser_id for each in tournament.entrants)
    return tournament.phase is Phase.CANCELLED and alone


class TournamentMessages:
    def __init__(self, chat: Chat, tournaments: Tournaments) -> None:
        self._chat, self._tournaments = chat, tournaments
        self._messages: dict[int, TournamentMessage] = {}
        tournaments.subscribe(self.show)

    def show(self, tournament: Tournament) -> None:
        """Bring a tournament's message up to date, and archive the threads of a past round."""
        message = self._messages.get(tournament.id)
        if tournament.deadline is None:
            if self._messages.pop(tournament.id, None):
                self._archive(tournament, tournament.round)
        elif tournament.posted_at:
            message = message or TournamentMessage(self._chat, self._tournaments, tournament)
            self._messages[tournament.id] = message
            if tournament.round > message.tournament.round:
                self._archive(tournament, tournament.round - 1)
            message.show(tournament)

    async def settled(self, tournament_id: int) -> None:
        """Wait a moment for a tournament's message, so that a link can lead to it."""
        if message := self._messages.get(tournament_id):
            await message.settled(5)

    def _archive(self, tournament: Tournament, number: int) -> None:
        for each in tournament.fixtures:
            if each.round == number and each.channel_id not in (None, tournament.channel_id):
                self._chat.scheduler.start(self._chat.api.archive_thread(each.channel_id or 0))
