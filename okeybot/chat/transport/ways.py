"""The three ways by which a message reaches Discord: a channel, a DM, or an interaction's token."""

from abc import ABC, abstractmethod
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
        """A new message, as the answer to the click if it can be."""

    async def edit(self, ref: MessageRef, draw: Draw) -> None:
        await self.api.edit(ref, draw)


class ChannelTransport(Transport):
    """For all to see. Its edits are rationed, and give way to racks unless they are urgent."""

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
            await self.api.delete(ref)  # it lost a race with the acknowledgement
        return await self.api.send(self.channel_id, draw, nonce)

    async def edit(self, ref: MessageRef, draw: Draw) -> None:
        if self.can_post:
            await self.api.edit(ref, draw, urgent=self.urgent)


class DmTransport(Transport):
    def __init__(self, api: MessageApi, find_channel: Callable[[], Awaitable[int]]) -> None:
        super().__init__(api)
        self.can_post = True  # until Discord says otherwise
        self._find_channel = find_channel

    async def post(self, draw: Draw, click: Click | None, nonce: int) -> MessageRef:
        if click and click.in_dm and not click.answered:
            return await click.reply(draw, ephemeral=False)
        return await self.api.send(await self._find_channel(), draw, nonce)


class TokenTransport(Transport):
    """Ephemeral messages, which only a recent click of that person can bring."""

    latest: Click | None = None

    @property
    def can_post(self) -> bool:  # type: ignore[override]
        return self.latest is not None and self.latest.token.alive

    async def post(self, draw: Draw, click: Click | None, nonce: int) -> MessageRef:
        assert self.latest
        return await (click or self.latest).reply(draw)
