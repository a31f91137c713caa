"""All of this process's boards: which of them to look at, and how fast."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from okeybot.chat.context import Chat
from okeybot.core.subscriber import Subscriber
from okeybot.features.board.message import BoardMessage
from okeybot.features.board.model import Board
from okeybot.features.board.section import SectionReader
from okeybot.features.board.store import BoardStore
from okeybot.tables import Table

LOOKS_A_SECOND = 5  # in the whole bot; a morning's look is two calls of Discord's 50 a second
SETTLE = timedelta(seconds=3)  # so that changes which come together make one edit
ERASED_WITHIN = 30  # seconds


class Boards(Subscriber):
    def __init__(self, chat: Chat, store: BoardStore, sections: Sequence[SectionReader]) -> None:
        self._chat, self._store, self._sections = chat, store, sections
        self._scheduler, self._now = chat.scheduler, chat.core.now
        self._pause = 1 / (LOOKS_A_SECOND * chat.core.processes.shards.part)
        self._messages: dict[int, BoardMessage] = {}
        self._due: dict[int, None] = {}  # servers, in the order of their turns

    async def resume(self) -> None:
        for board in await self._store.ours():
            self._message(board)
            self.look_soon(board.server_id)

    async def turn_on(self, server_id: int, channel_id: int, language: str) -> None:
        await self._store.turn_on(server_id, channel_id, language, self._now())
        await self._look_now(server_id)

    async def turn_off(self, server_id: int) -> None:
        if board := await self._store.get(server_id):
            await self._store.change(board, enabled=False)
            await self._look_now(server_id)

    def look_soon(self, server_id: int | None) -> None:
        """Note that a server's board, if it has one, may be out of date."""
        key = self, "soon", server_id
        if server_id in self._messages and key not in self._scheduler:
            moment = max(self._now() + SETTLE, self._messages[server_id].rests_until)
            self._scheduler.at(key, moment, partial(self._queue, server_id))

    def changed(self, table: Table, before: Table | None) -> None:
        if message := self._messages.get(table.info.server_id or 0):
            if before and table.log_length > before.log_length:
                message.played_at = self._now()
            self.look_soon(table.info.server_id)

    async def barred(self, server_id: int, person_id: int) -> None:
        self.look_soon(server_id)

    async def forget(self, person_id: int) -> None:
        """Take a name off the boards, once the erasure that is about to begin is done."""
        for server_id in self._messages.keys() & await self._store.servers_of(person_id):
            self.look_soon(server_id)
            look = partial(self.look_soon, server_id)
            self._scheduler.after((self, "erased", server_id), ERASED_WITHIN, look)

    async def lose_place(self, **place: int) -> None:
        for server_id, message in [*self._messages.items()]:
            if place in ({"server_id": server_id}, {"channel_id": message.channel.channel_id}):
                await self._store.drop(server_id)

    def _message(self, board: Board) -> BoardMessage:
        server_id = board.server_id

        def look_at(moment: datetime) -> None:
            look = partial(self.look_soon, server_id)
            self._scheduler.at((self, "clock", server_id), moment, look)

        if server_id not in self._messages:
            message = BoardMessage(self._chat, self._store, board, self._sections, look_at)
            self._messages[server_id] = message
        return self._messages[server_id]

    async def _look_now(self, server_id: int) -> None:
        if board := await self._store.get(server_id):
            message = self._message(board)
            await message.settled()
            message.refresh()
            await message.settled()

    def _queue(self, server_id: int) -> None:
        self._due[server_id] = None
        if self not in self._scheduler:
            self._take_turn()

    def _take_turn(self) -> None:
        if self._due:
            del self._due[server_id := next(iter(self._due))]
            self._scheduler.after(self, self._pause, self._take_turn)
            if self._now() < self._messages[server_id].rests_until:
                self.look_soon(server_id)
            else:
                self._messages[server_id].refresh()
