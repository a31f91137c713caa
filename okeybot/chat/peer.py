"""The Discord client of a process that runs some of the shards, while others run the rest."""

from functools import partial

import discord

from okeybot.chat.bot import ShardedOkeyBot
from okeybot.chat.pulse import Pulse
from okeybot.chat.router import serve
from okeybot.chat.tap import Tap
from okeybot.chat.transport.client import Client
from okeybot.rules import Refusal
from okeybot.settings import Settings


class PeerOkeyBot(ShardedOkeyBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, shard_ids=list(settings.shard_ids), enable_debug_events=True)
        self._peers, self._relay = self.app.tables.peers, self.frontend.relay
        self._pulse = Pulse(self.frontend)
        self._buckets = 1

    async def setup_hook(self) -> None:
        _shards, _gateway, starts = await self.http.get_bot_gateway()
        self._buckets = starts["max_concurrency"]
        if not self.app.share.owns(None):
            self._peers.handlers["set up"] = lambda _nothing: self._set_up_application()
        await super().setup_hook()

    async def _load_emojis(self, *, upload: bool) -> None:
        await super()._load_emojis(upload=upload)
        if upload:  # the others may have looked too early
            await self._peers.tell_all("set up")

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._peers.wait_to_log_in((shard_id or 0) % self._buckets)

    async def on_shard_connect(self, shard_id: int) -> None:
        await super().on_shard_connect(shard_id)
        # discord.py has no public way to make an Interaction from a payload.
        self._relay.accept(shard_id, self._connection.parse_interaction_create)
        if shard_id == 0:
            await self._pulse.beat()

    async def on_socket_raw_receive(self, frame: str) -> None:
        self._relay.note(frame)

    async def on_interaction(self, interaction: discord.Interaction[Client]) -> None:
        if (shard := await self._relay.other_owner(interaction)) is None:
            return await super().on_interaction(interaction)
        try:
            await self._relay.pass_on(interaction, shard, acknowledged=False)
        except Refusal as refusal:
            await serve(self.frontend, interaction, partial(_refuse, refusal))


async def _refuse(refusal: Refusal, _tap: Tap) -> None:
    raise refusal
