"""One server's board in Discord. Each step is stored first, so that a crash posts nothing twice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from okeybot.chat import permissions
from okeybot.chat.context import Chat
from okeybot.chat.draw_queue import Priority
from okeybot.chat.messages.history import NONCE_LASTS, may_read_back
from okeybot.chat.messages.public import PublicMessage
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import Fault
from okeybot.chat.transport.refs import Draw, MessageRef
from okeybot.chat.transport.transports import ChannelTransport
from okeybot.chat.ui.parts import Screen
from okeybot.core.server import Server
from okeybot.features.board import channels
from okeybot.features.board.model import (
    MIDNIGHT,
    MORNING,
    MOST_RETURNS,
    Board,
    last_morning,
    next_time,
)
from okeybot.features.board.screens import board_screen
from okeybot.features.board.section import SectionReader
from okeybot.features.board.store import BoardStore
from okeybot.features.lobby.service.gathering import open_tables
from okeybot.features.scores.store.boards import week_leaders
from okeybot.tables import Address
from okeybot.text import translator

REST = timedelta(minutes=1)  # between two looks at one board, and so between two edits
PLAYED_WITHIN = timedelta(hours=1)  # how exactly the last play is stored


class _QuietChannel(ChannelTransport):
    """A channel whose posts queue behind all play, and notify nobody."""

    async def post(self, draw: Draw, click: Click | None, nonce: int) -> MessageRef:
        return await self.api.send(self.channel_id, draw, nonce, silent=True, urgent=False)


class BoardMessage(PublicMessage):
    stays = True

    def __init__(
        self,
        chat: Chat,
        store: BoardStore,
        board: Board,
        sections: Sequence[SectionReader],
        look_at: Callable[[datetime], None],
    ) -> None:
        """`look_at` is told when a clock will next change what the board shows."""
        super().__init__(chat, _QuietChannel(chat.api, board.posted_in or board.channel_id))
        self._store, self._board, self._sections, self._look_at = store, board, sections, look_at
        self._now, self._client = chat.core.now, chat.api.client
        self.played_at = board.played_at
        self.rests_until = self._now() + REST  # it may have been edited just before a restart
        self._screen = Screen()
        self._sending_since: datetime | None = None  # a post whose nonce this process holds

    @property
    def current(self) -> bool:
        return self._board.enabled

    @property
    def priority(self) -> Priority:
        return Priority.PUBLIC

    @property
    def quick_to_draw(self) -> bool:
        return True

    def screen(self) -> Callable[[], Screen]:
        return lambda: self._screen

    def deleted(self, message_ids: set[int]) -> None:
        if self._board.message_id in message_ids:
            self.refresh(afresh=True)

    async def remember(self, ref: MessageRef) -> None:
        if self._board.message_id != ref.address.message_id:
            await self._change(message_id=ref.address.message_id, sending_since=None)

    async def shut_out(self, fault: Fault) -> None:
        if self._board.sending_since and self._board.sending_since == self._sending_since:
            await self._change(sending_since=None)  # it was refused, so it has not landed
        await super().shut_out(fault)

    async def deliver(self, click: Click | None) -> None:
        try:
            self.rests_until = self._now() + REST
            if board := await self._store.get(self._board.server_id):
                self._board = board
                await self._bring_up_to_date()
        finally:
            self.rests_until, self._screen = self._now() + REST, Screen()

    async def _bring_up_to_date(self) -> None:
        await self._find_message()
        if not self._board.enabled:
            return await self._take_down()
        server, now = await self.chat.core.preferences.of_server(self._board.server_id), self._now()
        if self.played_at - self._board.played_at > PLAYED_WITHIN:
            await self._change(played_at=self.played_at)
        await self._renew_if_due(server)
        changes = [next_time(hour, now, server.zone) for hour in (MORNING, MIDNIGHT)]
        changes += await self._read(server)
        self._look_at(min(each for each in changes if each > now))
        channel_id = self.channel.channel_id
        if not self._client.get_channel(channel_id) or permissions.hidden(self._client, channel_id):
            return
        if self.ref or await self._claim_post():
            await super().deliver(None)

    async def _find_message(self) -> None:
        """Settle which message is the board, after a deletion or a post that may have landed."""
        board, channel_id = self._board, self._board.posted_in
        if self.afresh and board.message_id:
            self.ref = None
            await self._change(message_id=None, deletions=board.deletions + 1)
        elif channel_id and board.message_id:
            self.ref = MessageRef(Address(channel_id, board.message_id))
        elif self.ref and board.sending_since:
            await self.remember(self.ref)
        elif (
            channel_id
            and board.sending_since
            and self.channel.can_post
            and not (self._nonce_holds and board.enabled)
            and may_read_back(self._client, channel_id)
        ):
            found = await channels.find_board(self.chat.api, channel_id, board.sending_since)
            await self._change(message_id=found, sending_since=None)
            self.ref = MessageRef(Address(channel_id, found)) if found else None
        else:
            self.ref = None
        self.afresh = False

    async def _renew_if_due(self, server: Server) -> None:
        """Make way for a new message: in the morning, at a manager's word, or in a new channel."""
        board, morning = self._board, last_morning(self._now(), server.zone)
        channel_id = channels.board_channel(self._client, server, board.channel_id)
        moved = channel_id != board.posted_in
        if not (moved or board.morning is None or morning > board.morning):
            return
        changes: dict[str, object] = {"morning": morning}
        wanted = moved or not board.quiet(self._now())
        if wanted and channels.may_post_in(self._client, channel_id):
            await self._take_down()
            self.channel = _QuietChannel(self.chat.api, channel_id)
            changes |= {"channel_id": channel_id, "posted_in": channel_id, "deletions": 0}
        await self._change(**changes)

    async def _take_down(self) -> None:
        if self._board.posted_in:
            ref, self.ref = self.ref, None
            self._board = replace(self._board, message_id=None)  # so its deletion is not news
            if ref:
                await self.chat.api.delete(ref)
            await self._change(posted_in=None, message_id=None, sending_since=None)

    async def _claim_post(self) -> bool:
        """Whether the board may be posted now. If so, that is stored before it is sent."""
        board, channel_id = self._board, self.channel.channel_id
        if not (self.channel.can_post and channels.may_post_in(self._client, channel_id)):
            return False
        if board.sending_since:  # in doubt, it waits for the morning
            return self._nonce_holds
        if board.deletions > MOST_RETURNS or board.posted_in != channel_id:
            return False
        self._sending_since = self._now()
        await self._change(sending_since=self._sending_since)
        return True

    @property
    def _nonce_holds(self) -> bool:
        """Whether sending again would only bring back the post that is in doubt."""
        since = self._board.sending_since
        return bool(since and since == self._sending_since and self._now() < since + NONCE_LASTS)

    async def _read(self, server: Server) -> list[datetime]:
        """Make the screen as of now, and return when its sections will change by a clock."""
        core, _ = self.chat.core, translator(server.language or self._board.language)

        def in_sight(channel_id: int | None) -> bool:
            here = self.channel.channel_id
            return channel_id is None or channels.in_sight(self._client, channel_id, here)

        found = [each for read in self._sections if (each := await read(server.id, _))]
        sections = [each for each in found if in_sight(each.channel_id)]
        leaders = await core.database.read(week_leaders, server.id, self._now())
        tables = open_tables(core.tables.running.values(), server.id)
        tables = [each for each in tables if in_sight(each.channel_id)]
        self._screen = board_screen(tables, sections, leaders, _)
        return [each.until for each in found if each.until]

    async def _change(self, **changes: object) -> None:
        self._board = await self._store.change(self._board, **changes)
