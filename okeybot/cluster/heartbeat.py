"""A heartbeat that tells the other processes that shard 0, and so taps in DMs, are up."""

import secrets

from okeybot.chat.context import Chat
from okeybot.cluster.peers import Peers

BEAT_EVERY, SILENT_AFTER = 1, 3  # seconds


class Heartbeat:
    def __init__(self, chat: Chat, peers: Peers) -> None:
        self._chat, self._peers = chat, peers
        self._sender = secrets.token_hex(4)  # or the last that was heard
        if not peers.shards.owns(None):
            peers.on("heartbeat", self._hear)
            self._silence()

    async def beat(self) -> None:
        """Tell the others that shard 0 is connected, now and every second."""
        self._chat.scheduler.after(self, BEAT_EVERY, self.beat)
        if 0 not in self._chat.offline_shards:
            await self._peers.tell_all("heartbeat", self._sender)

    async def _hear(self, sender: str) -> None:
        chat = self._chat
        was_silent = sender != self._sender or 0 in chat.offline_shards
        self._sender = sender
        chat.scheduler.after(self, SILENT_AFTER, self._silence)
        if was_silent:
            self._silence()  # a standby may have taken over before it was noticed
            chat.core.tables.restart_cut_off_clocks()
        chat.offline_shards.discard(0)

    def _silence(self) -> None:
        self._chat.offline_shards.add(0)
