"""Whether taps in DMs are arriving, for the processes that do not run shard 0 and cannot see."""

import asyncio
import secrets

from okeybot.chat.frontend import DiscordFrontend

BEAT_EVERY, SILENT_AFTER = 1, 3  # seconds


class Pulse:
    def __init__(self, frontend: DiscordFrontend) -> None:
        self._frontend, self._peers = frontend, frontend.app.tables.peers
        self._sender = secrets.token_hex(4)  # or the last that was heard
        self._timer: asyncio.TimerHandle | None = None
        if not self._peers.share.owns(None):
            self._peers.handlers["pulse"] = self._hear
            self._silence()

    async def beat(self) -> None:
        """From shard 0's first connection on."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._frontend.tasks.later(BEAT_EVERY, self.beat)
        if 0 not in self._frontend.offline_shards:
            await self._peers.tell_all("pulse", self._sender)

    async def _hear(self, sender: str) -> None:
        frontend, tables = self._frontend, self._frontend.app.tables
        if sender != self._sender or 0 in frontend.offline_shards:
            self._silence()  # a standby may have taken over before it was noticed
            for table in tables.running.values():
                if table.info.live and frontend.cut_off(table):
                    tables.restart_clock(table.id)
        frontend.offline_shards.discard(0)
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(SILENT_AFTER, self._silence)
        self._sender = sender

    def _silence(self) -> None:
        self._frontend.offline_shards.add(0)
