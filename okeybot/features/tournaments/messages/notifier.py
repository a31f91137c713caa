"""What the director asks of Discord: threads, calls, and who is still in the server."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from random import sample
from zlib import crc32

import discord
from cachetools import TTLCache

from okeybot.chat.context import Chat
from okeybot.chat.messages.calls import gone_from
from okeybot.chat.messages.history import NONCE_LASTS, may_read_back
from okeybot.chat.permissions import lacking_in, lacking_to_call
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.ui.parts import Notice
from okeybot.features.board.channels import board_channel
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.messages import events
from okeybot.features.tournaments.messages.history import CLOCKS_DIFFER, find_message
from okeybot.features.tournaments.messages.public import TournamentMessages, parent_of
from okeybot.features.tournaments.model import Fixture, Post, PostKind, Tournament
from okeybot.features.tournaments.screens import notices
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.tables import Address, Role
from okeybot.text import translator

log = logging.getLogger(__name__)

MOST_CALLED = 75  # people, whose mentions fill a message


@contextmanager
def _unless_passing() -> Iterator[None]:
    """Log a failed call and go on, but raise one that is worth trying again."""
    try:
        yield
    except Exception as error:
        if (fault := fault_of(error)) is Fault.PASSING:
            raise ConnectionError from None
        ours = fault is Fault.MALFORMED or (
            fault is Fault.BUG and not isinstance(error, discord.HTTPException)
        )
        log.log(
            logging.ERROR if ours else logging.INFO,
            "A tournament's call failed: %s",
            describe(error),
        )


class DiscordNotifier:
    def __init__(
        self,
        chat: Chat,
        tournaments: Tournaments,
        gathering: Gathering,
        messages: TournamentMessages,
    ) -> None:
        self._api, self._core, self._tasks = chat.api, chat.core, chat.scheduler
        self._tournaments, self._gathering, self._messages = tournaments, gathering, messages
        self._rooms: TTLCache[int, int] = TTLCache(10_000, 3600)  # by table, for a second try

    def show(self, tournament: Tournament) -> None:
        self._messages.show(tournament)

    async def room_for(self, tournament: Tournament, fixture: Fixture) -> int:
        name = notices.thread_name(tournament, fixture, translator(tournament.language))
        parent_id = parent_of(self._api.client, tournament.channel_id)
        thread_id = (
            self._rooms.get(fixture.table_id)
            or self._empty_thread(parent_id, name, tournament.since)
            or await self._api.open_thread(parent_id, name, for_days=True)
        )
        self._rooms[fixture.table_id] = room = thread_id or tournament.channel_id
        return room

    def _empty_thread(self, parent_id: int, name: str, since: datetime) -> int | None:
        """A thread that was opened just before a crash. Two tournaments may share a name."""
        client, tables = self._api.client, self._core.tables.running.values()
        parent = client.get_channel(parent_id)
        taken = {*self._rooms.values(), *(each.info.channel_id for each in tables)}
        for thread in parent.threads if isinstance(parent, discord.TextChannel) else ():
            ours = client.user and thread.owner_id == client.user.id and thread.name == name
            opened = discord.utils.snowflake_time(thread.id)
            if ours and thread.id not in taken and since - CLOCKS_DIFFER < opened <= client.started:
                return thread.id
        return None

    async def channel_for(self, night: Tournament) -> int:
        server = await self._core.preferences.of_server(night.server_id)
        return board_channel(self._api.client, server, night.channel_id)

    async def gone(self, server_id: int, people: Sequence[int]) -> set[int]:
        return await gone_from(self._api, server_id, people)

    async def send(self, tournament: Tournament, post: Post) -> int | None:
        try:
            with _unless_passing():
                return await self._send(tournament, post)
        except ConnectionError:
            return None
        return 0

    async def remove(self, tournament: Tournament, post: Post) -> None:
        with suppress(ConnectionError), _unless_passing():
            if not (found := tournament.posts[post].id or await self._find(tournament, post)):
                return
            if post.kind is PostKind.EVENT:
                await events.delete_event(self._api, tournament.server_id, found)
            else:
                await self._api.delete(MessageRef(Address(post.channel_id, found)))

    async def _send(self, tournament: Tournament, post: Post) -> int:
        client, tried = self._api.client, tournament.posts.get(post)
        if tried and (found := await self._find(tournament, post)):
            return found
        if tournament.message_id is None:  # the others follow it, and link to it
            await self._messages.settled(tournament.id)
            tournament = await self._tournaments.get(tournament.id)
        if post.kind is PostKind.EVENT:
            return await events.create_event(self._api, tournament)
        stale = tried and tournament.now > tried.at + NONCE_LASTS
        in_doubt = stale and not may_read_back(client, post.channel_id, if_unknown=True)
        if in_doubt or lacking_in(client, post.channel_id):
            return 0  # rather never than twice
        notice, people, role = await self._notice(tournament, post)
        if post.kind is PostKind.REMINDER and not people:
            return 0
        nonce = tournament.id ^ crc32(f"{post.kind} {post.number}".encode())
        sent = await self._api.announce(post.channel_id, notice, nonce, people=people, role=role)
        if post.kind is PostKind.TABLE_CALL and post.channel_id != tournament.channel_id:
            for each in people:
                self._tasks.start(self._api.add_to_thread(post.channel_id, each))
        return sent.address.message_id

    async def _find(self, tournament: Tournament, post: Post) -> int | None:
        """The id of a post that may have been sent, though that was never noted."""
        if post.kind is PostKind.EVENT:
            return await events.find_event(self._api, tournament)
        button = {
            PostKind.TABLE_CALL: actions.TakeSeat(post.number),
            PostKind.WINNER: actions.ShowTournament(tournament.id),
            PostKind.STOPPED: actions.NewTournament(),
        }.get(post.kind, actions.SignUp(tournament.id))
        since = tournament.posts[post].at
        return await find_message(self._api, post.channel_id, since, button, notice=True)

    async def _notice(
        self, tournament: Tournament, post: Post
    ) -> tuple[Notice, list[int], int | None]:
        """A post's message, and the people and the role that it notifies."""
        _ = translator(tournament.language)
        match post.kind:
            case PostKind.SIGN_UP_CALL:
                people, role = await self._whom_to_call(tournament)
                return notices.sign_up_call(tournament, people, role, _), people, role
            case PostKind.REMINDER:
                people = [e.id for e in tournament.remaining if e.id and not e.checked_in]
                return notices.reminder(tournament, people, _), people, None
            case PostKind.TABLE_CALL:
                info = (await self._core.tables.get(post.number)).info
                fixture = tournament.fixture(post.number)
                seated, busy = ([p.id for p in info.people(r)] for r in (Role.SEATED, Role.INVITED))
                return notices.table_call(tournament, fixture, seated, busy, _), seated + busy, None
            case PostKind.STOPPED:
                people = [tournament.organiser_id] if tournament.organiser_id else []
                return notices.stopped_notice(tournament, people, _), people, None
        return notices.winner_notice(tournament, _), [], None

    async def _whom_to_call(self, tournament: Tournament) -> tuple[list[int], int | None]:
        """Return the people who have asked to be called to this server's games, and its role."""
        client, server_id = self._api.client, tournament.server_id
        asked = await self._gathering.callers.of(server_id)
        willing = await self._gathering.willing(sample(asked, min(len(asked), MOST_CALLED)))
        unwelcome = await self._gathering.unwelcome(server_id, willing, self.gone)
        settings = await self._core.preferences.of_server(server_id)
        server = client.get_guild(server_id)
        role = server and server.get_role(settings.role or 0)
        may_call = role and not lacking_to_call(client, tournament.channel_id, role)
        return [e for e in willing if e not in unwelcome], role.id if role and may_call else None
