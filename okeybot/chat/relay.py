"""Taps that reach one process and belong to another, as most taps in DMs do.

Discord sends those to shard 0. Their payload is passed on, and the owner answers with its token.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache, TTLCache

from okeybot.chat.actions import AtTable, Menu
from okeybot.chat.codec import decode
from okeybot.chat.transport.client import Client
from okeybot.metrics import TAPS_PASSED
from okeybot.rules import Refusal
from okeybot.store import Store, StoreError
from okeybot.text import N_

OWNER_DOWN = N_("That table is out of reach just now, and nothing is lost: try again in a moment.")
KEPT, KEPT_FOR = 10_000, 15  # taps, seconds
LOOK_UP_WITHIN = 0.3  # seconds, of the three that a tap has
# Of the clicked message only the id and flags are ever read, and the rest may show a rack.
_EMPTIED = {"components": [], "attachments": [], "embeds": [], "referenced_message": None}


class Relay:
    def __init__(self, store: Store) -> None:
        self._tables, self._peers = store.tables, store.tables.peers
        self._payloads: TTLCache[int, dict[str, Any]] = TTLCache(KEPT, KEPT_FOR)
        self._acknowledged: TTLCache[int, bool] = TTLCache(KEPT, KEPT_FOR)  # of those passed to us
        self._shards: LRUCache[int, int | None] = LRUCache(KEPT)  # by table

    def note(self, frame: str) -> None:
        """discord.py keeps no interaction's payload, so it is taken from the gateway's frame."""
        if '"INTERACTION_CREATE"' not in frame:
            return
        if (event := json.loads(frame))["t"] == "INTERACTION_CREATE":
            payload = event["d"]
            payload.get("message", {}).update(_EMPTIED)
            self._payloads[int(payload["id"])] = payload

    def accept(self, shard: int, dispatch: Callable[[Any], None]) -> None:
        """From now on, take the taps that are passed to this shard."""

        async def arrive(data: Any) -> None:
            payload, acknowledged = data
            self._acknowledged[int(payload["id"])] = acknowledged
            dispatch(payload)

        self._peers.handlers[f"tap {shard}"] = arrive

    def was_acknowledged(self, interaction: discord.Interaction[Client]) -> bool:
        return self._acknowledged.get(interaction.id, False)

    async def other_owner(self, interaction: discord.Interaction[Client]) -> int | None:
        """The shard of the table that a button names, if that is another process's.

        In doubt the tap is served here, until its use case raises Elsewhere.
        """
        action = decode(interaction.custom_id or "")
        values = dict(interaction.data or {}).get("values")
        if isinstance(action, Menu) and isinstance(values, list) and values:
            action = decode(values[0])
        if not isinstance(action, AtTable):
            return None
        if action.table not in self._shards:
            with suppress(StoreError, TimeoutError):
                async with asyncio.timeout(LOOK_UP_WITHIN):
                    self._shards[action.table] = await self._tables.shard_of(action.table)
        shard = self._shards.get(action.table)
        return None if shard in self._peers.share.shards else shard

    async def pass_on(
        self, interaction: discord.Interaction[Client], shard: int, *, acknowledged: bool
    ) -> None:
        """From here on the tap is the owner's to answer, unless this raises a Refusal."""
        if payload := self._payloads.pop(interaction.id, None):  # so never a second time
            with suppress(StoreError):
                await self._peers.hand_over(shard, f"tap {shard}", [payload, acknowledged])
                return TAPS_PASSED.labels("taken").inc()
        TAPS_PASSED.labels("unanswered").inc()
        raise Refusal(OWNER_DOWN)
