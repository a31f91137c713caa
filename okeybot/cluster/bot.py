"""The Discord client of a process that runs some of the shards, while others run the rest."""

from functools import partial
from typing import Any, cast

from okeybot.bot import ShardedOkeyBot
from okeybot.chat.codec import decode
from okeybot.chat.connection import token_in
from okeybot.cluster.forwarded_interaction import ForwardedInteraction
from okeybot.cluster.heartbeat import Heartbeat
from okeybot.cluster.peers import Peers
from okeybot.cluster.relay import ShardRelay
from okeybot.settings import Settings


class ClusterBot(ShardedOkeyBot):
    def __init__(self, settings: Settings) -> None:
        shards, peers = list(settings.shard_ids), partial(Peers, secret=token_in(settings))
        super().__init__(settings, processes=peers, relay=ShardRelay, shard_ids=shards)
        self._peers = cast(Peers, self.core.processes)
        self._heartbeat = Heartbeat(self.chat, self._peers)
        self._buckets = 1

    async def setup_hook(self) -> None:
        _shards, _gateway, starts = await self.http.get_bot_gateway()
        self._buckets = starts["max_concurrency"]
        if not self.core.tables.owns(None):
            self._peers.on("set up", lambda _nothing: self._set_up_application())
        await super().setup_hook()

    async def _load_emojis(self, *, upload: bool) -> None:
        await super()._load_emojis(upload=upload)
        if upload:  # the others may have looked too early
            await self._peers.tell_all("set up")

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._peers.wait_to_log_in((shard_id or 0) % self._buckets)

    async def on_shard_connect(self, shard_id: int) -> None:
        await super().on_shard_connect(shard_id)
        self._peers.on(f"tap {shard_id}", self._serve_forwarded)
        if shard_id == 0:
            await self._heartbeat.beat()

    async def _serve_forwarded(self, packed: dict[str, Any]) -> None:
        interaction: Any = ForwardedInteraction(self, packed)
        await self.router.serve(interaction, partial(self.router.route, decode(packed["action"])))
