"""Taps that reach one process and belong to another, as most taps in DMs do.

Discord sends those to shard 0, which acknowledges them. The owner then answers with their token.
"""

from collections.abc import Awaitable, Callable
from typing import cast

from okeybot.chat.codec import Action
from okeybot.chat.router import Relay
from okeybot.chat.tap import Tap
from okeybot.cluster.forwarded_interaction import pack
from okeybot.cluster.peers import Peers
from okeybot.core.core import Core
from okeybot.core.processes import OUT_OF_REACH
from okeybot.db.errors import StoreError
from okeybot.metrics import TAPS_PASSED
from okeybot.rules import Refusal


class ShardRelay(Relay):
    def __init__(self, core: Core) -> None:
        self._peers = cast(Peers, core.processes)

    async def pass_on(
        self, action: Action, tap: Tap, locate: Callable[[], Awaitable[int | None]]
    ) -> bool:
        server_id, shards = await locate(), self._peers.shards
        if server_id is None or shards.owns(server_id):
            return False
        await tap.acknowledge()
        shard = shards.shard_of(server_id)
        try:
            await self._peers.hand_over(shard, f"tap {shard}", pack(tap.interaction, action))
        except StoreError:
            TAPS_PASSED.labels("unanswered").inc()
            raise Refusal(OUT_OF_REACH) from None
        TAPS_PASSED.labels("taken").inc()
        return True
