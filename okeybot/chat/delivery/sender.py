"""Each message has one sender, which makes one call at a time and always with the newest screen.

So a slow call delays one message and never the game, and no old screen lands on a newer one.
"""

import asyncio
import logging
import secrets
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import replace

from okeybot.chat.delivery.faults import Fault, describe, fault_of, trace
from okeybot.chat.delivery.post import Post
from okeybot.chat.delivery.posted import Posted
from okeybot.chat.marks import Marks
from okeybot.chat.screens.parts import Screen
from okeybot.tables.chores import Chores

log = logging.getLogger(__name__)

# In a row. After that, only a change at the table brings another try.
MOST_FAILURES = 10
MOST_RETRIES = 66  # of what may pass by itself, with growing pauses: about an hour


class Sender(ABC):
    def __init__(self, post: Post, marks: Marks, chores: Chores) -> None:
        self.post = post
        self.marks = marks
        self.chores = chores
        self.posted: Posted | None = None
        self.afresh = False  # post at the bottom of the channel instead of editing
        self.busy = False
        self.failing = False  # Discord has trouble, and we are still trying
        self.broken = False  # the last try met a bug of ours
        self._wanted = False
        self._failures = 0
        self._nonces: dict[int, int] = {}  # by channel
        self._task: asyncio.Task[object] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._chat: deque[int] = deque()

    @abstractmethod
    def screen(self) -> Screen: ...

    @abstractmethod
    async def deliver(self) -> None:
        """Put `draw` on Discord in whichever way is open."""

    @abstractmethod
    async def shut_out(self, fault: Fault) -> None:
        """The channel is gone or forbidden: see that `deliver` does not try it again."""

    def draw(self) -> Screen:
        self._wanted = False
        return self.screen()

    def refresh(self, *, afresh: bool = False) -> None:
        self._wanted = True
        self.afresh |= afresh
        if self._retry:
            self._retry.cancel()
        if self._task is None:
            self._task = self.chores.start(self._run())

    async def settled(self, seconds: float | None = None) -> None:
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)

    async def retire(self) -> None:
        """Finish the calls that are under way, and try no more."""
        await self.settled()
        if self._retry:
            self._retry.cancel()

    async def send(self, channel_id: int, *, urgent: bool) -> Posted:
        """A send that failed may have landed. Its nonce brings that message back, not a twin."""
        again = channel_id in self._nonces
        nonce = self._nonces.setdefault(channel_id, secrets.randbits(63))
        posted = await self.post.send(channel_id, self.draw, urgent=urgent, nonce=nonce)
        del self._nonces[channel_id]
        self._wanted |= again
        return posted

    @property
    def messages_below(self) -> int:
        mine = self.posted.address.message_id if self.posted else 0
        return sum(message_id > mine for message_id in self._chat)

    def move_to(self, posted: Posted | None) -> None:
        """This is our message now, and any other that we had goes."""
        old, self.posted = self.posted, posted
        if posted:
            self._chat = self.post.watch(posted.address.channel_id)
        if old and not (posted and posted.address == old.address):
            self.chores.start(self.post.delete(old))

    def drop_token(self) -> None:
        if self.posted:
            self.posted = replace(self.posted, token=None)

    async def _run(self) -> None:
        self.busy = True
        try:
            while self._wanted:
                self._wanted = self.broken = False
                try:
                    await self.deliver()
                    self._failures, self.failing = 0, False
                except Exception as error:
                    await self._recover(error)
        finally:
            self.busy = False
            self._task = None

    async def _recover(self, error: Exception) -> None:
        fault = fault_of(error)
        self._failures += 1
        if fault is Fault.BUG:
            log.error("A message could not be shown: %s", trace(error))
            self.broken, self.failing = True, False
            return
        log.info("%s: %s (%s)", type(self).__name__, fault.name, describe(error))
        match fault:
            case Fault.MESSAGE_GONE:
                self.afresh = True
            case Fault.THREAD_SHUT if self.posted and not self.afresh:
                self.afresh = True
            case Fault.THREAD_SHUT | Fault.CHANNEL_GONE | Fault.FORBIDDEN:
                await self.shut_out(fault)
            case Fault.EMOJI_GONE:
                self.marks.use_unicode()
            case Fault.TOKEN_DEAD | Fault.ANSWERED:
                self.drop_token()
        self.failing = fault is Fault.PASSING and 1 < self._failures < MOST_RETRIES
        if self.failing:
            loop = asyncio.get_running_loop()
            self._retry = loop.call_later(min(2 ** (self._failures - 2), 60), self.refresh)
        elif self._failures < MOST_FAILURES and fault is not Fault.LOGGED_OUT:
            self._wanted = True
