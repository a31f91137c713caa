"""A message that stays up to date. It makes one call at a time, always with the newest screen.

So a slow call delays one message and never the game, and no old screen lands on a newer one.
"""

import asyncio
import logging
import secrets
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.draw_queue import Priority
from okeybot.chat.messages.refused import MALFORMED, last_resort, simplified
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import Fault, describe, fault_of, why_blocked
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.transport.transports import DmTransport, Transport
from okeybot.chat.ui.parts import Screen
from okeybot.core.tasks import trace
from okeybot.text import Translator, translator

log = logging.getLogger(__name__)

# In a row. After that, only a change at the table brings another try.
MOST_FAILURES = 10
MOST_RETRIES = 66  # of what may pass by itself, with growing pauses: about an hour
HELD_UP = 10  # seconds that one try may take, with discord.py's waits, before it counts as failing
PLAIN_FOR = 600  # seconds that a blocked message stays plain, since refused calls count against us
DM_REST, LONGEST_DM_REST = 10, 600  # seconds


class _Unchanged(Exception):
    """Raised to skip an edit, when the message shows this screen already."""


class LiveMessage(ABC):
    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        self.ref: MessageRef | None = None
        self.afresh = False  # post at the bottom of the channel instead of editing
        self.fault: Fault | None = None  # of the last try
        self._click: Click | None = None  # waits for this message as its answer
        self._wanted = False
        self._failures = 0
        self._refusals = 0  # of the screen, which gets plainer with each
        self._blocked: str | None = None  # why, if by a limit or a filter
        self._drawn: Hashable = None  # the last screen's fingerprint
        self._sent: Hashable = None  # and the one that Discord is known to show
        self._drawn_with_uploads = False  # and not with Unicode emojis
        self._began = 0.0  # the try that is under way
        self._dm_rest = DM_REST
        self._nonce: int | None = None
        self._task: asyncio.Task[object] | None = None
        self._below: deque[int] = deque()

    @property
    @abstractmethod
    def transport(self) -> Transport: ...

    @abstractmethod
    def screen(self) -> Callable[[], Screen]:
        """The screen as of now, as a function that draws it."""

    @abstractmethod
    async def shut_out(self, fault: Fault) -> None:
        """Stop trying a channel that is gone or forbidden."""

    @property
    def translator(self) -> Translator:
        """The language of the plainer screen that stands in if Discord refuses this one."""
        return translator()

    @property
    def priority(self) -> Priority:
        """How pressing an update is that answers no tap."""
        return Priority.CALL

    @property
    def quick_to_draw(self) -> bool:
        """Whether the screen takes a few ms at most. Handing it to a thread would cost more."""
        return False

    def kept_waiting(self, seconds: float) -> None:  # noqa: B027 - most have no clock
        """Take note of how long the update that is about to be drawn has queued."""

    @property
    def failing(self) -> bool:
        """Whether Discord has trouble with this message, which is still being tried."""
        waited = asyncio.get_running_loop().time() - self._began
        return self._backing_off or (self._task is not None and waited > HELD_UP)

    @property
    def _backing_off(self) -> bool:
        return self.fault is Fault.PASSING and 1 < self._failures < MOST_RETRIES

    @property
    def messages_below(self) -> int:
        mine = self.ref.address.message_id if self.ref else 0
        return sum(message_id > mine for message_id in self._below)

    def refresh(self, *, afresh: bool = False, click: Click | None = None) -> None:
        self._wanted, self._click = True, click or self._click
        self.afresh |= afresh
        self.chat.scheduler.cancel(self)
        if self._task:
            self.chat.queue.promote(self, Priority.ANSWER if self._click else self.priority)
        else:
            self._began = asyncio.get_running_loop().time()
            self._task = self.chat.scheduler.start(self._run())

    async def settled(self, seconds: float | None = None) -> None:
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)

    async def retire(self) -> None:
        """Finish the calls that are under way, and try no more."""
        await self.settled()
        self.chat.scheduler.cancel(self)

    def move_to(self, ref: MessageRef | None) -> None:
        """Keep this message from now on, and delete the one that was kept before."""
        old, self.ref, self._sent = self.ref, ref, None
        if ref:
            self._below = self.chat.api.watch(ref.address.channel_id)
        if old and not (ref and ref.address == old.address):
            self.chat.scheduler.start(self.chat.api.delete(old))

    async def deliver(self, click: Click | None) -> None:
        anew = self.afresh and self.transport.can_post
        if click and not self.afresh and self._is_ours(click):
            self.move_to(await click.update(self._draw))
        elif self.ref and self.ref.reachable and not (click or anew):
            if self.ref.old and self.transport.can_post:
                await self._send(partial(self.transport.renew, self.ref, self._draw))
            else:
                await self._edit(self.ref)
        else:
            await self.post(click)

    async def post(self, click: Click | None) -> None:
        if self.transport.can_post:
            await self._send(partial(self.transport.post, self._draw, click))

    async def _send(self, send: Callable[[int], Awaitable[MessageRef]]) -> None:
        """Post a new message. If a failed send has landed, its nonce brings that one back."""
        again, self._nonce = self._nonce is not None, self._nonce or secrets.randbits(63)
        self.afresh = False
        try:
            self.move_to(await send(self._nonce))
        except Exception:
            self.afresh = True
            raise
        self._nonce = None
        self._wanted |= again
        if again:
            self._drawn = None  # that message may show an older screen

    def _is_ours(self, click: Click) -> bool:
        """Whether the clicked private message is this one, or can replace an unreachable one."""
        if not (click.clicked and click.on_private_message):
            return False
        return not (self.ref and self.ref.reachable) or click.clicked.address == self.ref.address

    async def _draw(self) -> Screen:
        self._wanted = self._click is not None or (self.afresh and self.transport.can_post)
        self._drawn_with_uploads = self.chat.emojis.uploaded
        if self._refusals > 1 and not self._blocked:
            self._drawn = None
            return last_resort(self.translator)
        draw = self.screen()
        screen = draw() if self.quick_to_draw else await self.chat.queue.in_thread(draw)
        self._drawn = screen.fingerprint(), self._refusals
        if self._refusals:
            why = self._blocked or MALFORMED
            return simplified(screen, why, self.translator, words=self._refusals == 1)
        return screen

    async def _edit(self, ref: MessageRef) -> None:
        """Edit the message, unless it would stay as it is."""

        async def draw() -> Screen:
            screen = await self._draw()
            if self._drawn and self._drawn == self._sent:
                raise _Unchanged
            return screen

        with suppress(_Unchanged):
            await self.transport.edit(ref, draw)

    async def _run(self) -> None:
        try:
            while self._wanted:
                self._began = asyncio.get_running_loop().time()
                await self.chat.queue.wait(self, Priority.ANSWER if self._click else self.priority)
                self.kept_waiting(asyncio.get_running_loop().time() - self._began)
                click, self._click, self._wanted = self._click, None, False
                self._drawn = self._sent
                try:
                    await self.deliver(click if click and click.token.alive else None)
                    self._failures, self.fault, self._sent = 0, None, self._drawn
                    self._refusals *= self._blocked is not None
                except Exception as error:
                    self.fault, self._sent = fault_of(error), None
                    self._blocked = why_blocked(error) or self._blocked
                    if self.fault is Fault.BUG:
                        log.error("A message failed: %s: %s", describe(error), trace(error))
                    else:
                        level = logging.ERROR if self.fault is Fault.MALFORMED else logging.INFO
                        log.log(level, "%s: %s", type(self).__name__, describe(error))
                        self._click = self._click or click
                        await self._recover(self.fault)
        finally:
            self._task = None

    async def _recover(self, fault: Fault) -> None:
        self._failures += 1
        if fault is not Fault.PASSING:
            self._nonce = None
        match fault:
            case Fault.MESSAGE_GONE:
                self.afresh = True
            case Fault.THREAD_SHUT if self.ref and not self.afresh:
                self.afresh = True
            case Fault.THREAD_SHUT | Fault.CHANNEL_GONE | Fault.FORBIDDEN:
                await self.shut_out(fault)
            case Fault.EMOJI_GONE if self._drawn_with_uploads:
                self.chat.emojis.use_unicode()
            case Fault.MALFORMED | Fault.EMOJI_GONE if self._refusals > 1:
                self._refusals = 0
                return
            case Fault.MALFORMED | Fault.EMOJI_GONE:
                self._refusals += 1
            case Fault.BLOCKED if self._refusals > 1:
                return
            case Fault.BLOCKED:
                self._refusals += 1
                self.chat.scheduler.after((self, "blocked"), PLAIN_FOR, self._unblock)
            case Fault.DMS_TOO_FAST if isinstance(self.transport, DmTransport):
                self._rest(self.transport)
        if self._backing_off:
            self.chat.scheduler.after(self, min(2 ** (self._failures - 2), 60), self.refresh)
        elif self._failures < MOST_FAILURES and fault is not Fault.LOGGED_OUT:
            self._wanted = True

    def _unblock(self) -> None:
        self._blocked, self._refusals = None, 0

    def _rest(self, dms: DmTransport) -> None:
        """Use the channel for a while, since Discord finds that DMs are opened too fast."""

        async def try_again() -> None:
            dms.resting = False
            if self.ref and self.ref.ephemeral and self.transport is dms:
                self.refresh(afresh=True)

        dms.resting, self.afresh = True, not (self.ref and self.ref.ephemeral)
        self.chat.scheduler.after((self, "rest"), self._dm_rest, try_again)
        self._dm_rest = min(2 * self._dm_rest, LONGEST_DM_REST)
