"""Taps that reach one process and belong to another, as most taps in DMs do.

Discord sends those to shard 0, which acknowledges them. The owner then answers with their token.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache

from okeybot.chat.actions import AtTable, Menu
from okeybot.chat.codec import decode
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.passed import PassedInteraction, pack
from okeybot.metrics import TAPS_PASSED
from okeybot.rules import Refusal
from okeybot.store import Store, StoreError
from okeybot.store.share import Elsewhere
from okeybot.text import N_

OWNER_DOWN = N_("That table is out of reach just now, and nothing is lost: try again in a moment.")


class Relay:
    def __init__(self, store: Store) -> None:
        self._tables, self._peers = store.tables, store.tables.peers
        self._shards: LRUCache[int, int | None] = LRUCache(10_000)  # by table

    def accept(self, shard: int, serve: Callable[[Any], Awaitable[None]]) -> None:
        """From now on, take the taps that are passed to this shard."""
        self._peers.handlers[f"tap {shard}"] = serve

    def was_passed(self, interaction: object) -> bool:
        return isinstance(interaction, PassedInteraction)

    async def check_owner(self, interaction: discord.Interaction[Client]) -> None:
        """Raise Elsewhere for a button of another process's table, without loading that table."""
        if self._peers.share.alone:
            return
        action = decode(interaction.custom_id or "")
        values = dict(interaction.data or {}).get("values")
        if isinstance(action, Menu) and isinstance(values, list) and values:
            action = decode(values[0])
        if isinstance(action, AtTable):
            if action.table not in self._shards:
                self._shards[action.table] = await self._tables.shard_of(action.table)
            shard = self._shards[action.table]
            if shard is not None and shard not in self._peers.share.shards:
                raise Elsewhere(shard)

    async def pass_on(self, interaction: discord.Interaction[Client], shard: int) -> None:
        """An acknowledged tap is from here on the owner's to answer, unless this is refused."""
        if not self.was_passed(interaction):  # or it could go round for ever
            with suppress(StoreError):
                await self._peers.hand_over(shard, f"tap {shard}", pack(interaction))
                return TAPS_PASSED.labels("taken").inc()
        TAPS_PASSED.labels("unanswered").inc()
        raise Refusal(OWNER_DOWN)
