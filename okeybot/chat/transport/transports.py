"""The three ways by which a message reaches Discord: a channel, a DM, or an interaction's token."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace

from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.click import Click
from okeybot.chat.transport.faults import Fault
from okeybot.chat.transport.refs import Draw, MessageRef


class Transport(ABC):
    can_post: bool

    def __init__(self, api: MessageApi) -> None:
        self.api = api

    @abstractmethod
    async def post(self, draw: Draw, click: Click | None, nonce: int) -> MessageRef:
        """Post a new message, as the answer to the click if it can be."""

    async def edit(self, ref: MessageRef, draw: Draw) -> None:
        await self.api.edit(ref, draw)

    async def renew(self, ref: MessageRef, draw: Draw, nonce: int) -> MessageRef:
        """Post a message that stands in for an old one, and so notifies nobody."""
        return await self.api.send(ref.address.channel_id, draw, nonce, silent=True)


class ChannelTransport(Transport):
    """Posts in a channel, for all to see.

    Its edits are rationed, and give way to racks unless they are urgent.
    """

    def __init__(self, api: MessageApi, channel_id: int) -> None:
        super().__init__(api)
        self.channel_id = channel_id
        self.urgent = False
        self.shut: Fault | None = None  # why nothing can be posted

    @property
    def can_post(self) -> bool:  # type: ignore[override]
        return self.shut is None

    async def post(self, draw: Draw, click: Click | None, nonce: int) -> MessageRef:
        if click and not click.answered:
            ref = await click.reply(draw, ephemeral=False)
            if not ref.ephemeral:
                return replace(ref, token=None)
            click.token.served.set()
            await self.api.delete(ref)  # it lost a race with the acknowledgement
        return await self.api.send(self.channel_id, draw, nonce)

    async def edit(self, ref: MessageRef, draw: Draw) -> None:
        if self.can_post:
            await self.api.edit(ref, draw, urgent=self.urgent)


class DmTransport(Transport):
    def __init__(self, api: MessageApi, find_channel: Callable[[], Awaitable[int]]) -> None:
        super().__init__(api)
        self.can_post = True  # until Discord says otherwise
        self.resting = False  # Discord finds that we open DMs too fast
        self._find_channel = find_channel

    async def post(self, draw: Draw, click: Click | None, nonce: int) -> MessageRef:
        if click and click.in_dm and not click.answered:
            return await click.reply(draw, ephemeral=False)
        return await self.api.send(await self._find_channel(), draw, nonce)


class TokenTransport(Transport):
    """Ephemeral messages, which only a recent click of that person can bring."""

    def __init__(self, api: MessageApi) -> None:
        super().__init__(api)
        self._clicks: deque[Click] = deque(maxlen=2)  # the newest may turn out to be of no use

    def saw(self, click: Click) -> None:
        if click not in self._clicks:
            self._clicks.appendleft(click)

    @property
    def latest(self) -> Click | None:
        return next((click for click in self._clicks if click.token.alive), None)

    @property
    def can_post(self) -> bool:  # type: ignore[override]
        return self.latest is not None

    async def post(self, draw: Draw, click: Click | None, nonce: int) -> MessageRef:
        assert self.latest
        return await (click or self.latest).reply(draw)
