"""Discord allows a bot 50 calls a second. discord.py reacts to a breach; this prevents one."""

import asyncio
from collections import deque

MOST_IN_A_SECOND = 47


class Lane:
    """Hands out evenly spaced moments, with a small burst after a quiet spell."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._gap = 1 / per_second
        self._slack = (burst - 1) * self._gap
        self._next = float("-inf")

    @property
    def wait(self) -> float:
        return max(0.0, self._next - self._slack - asyncio.get_running_loop().time())

    def reserve(self) -> float:
        """Book a moment, and return the seconds until it."""
        wait = self.wait
        self._next = max(self._next, asyncio.get_running_loop().time()) + self._gap
        return wait

    async def queue(self) -> None:
        if wait := self.reserve():
            await asyncio.sleep(wait)


class Budget:
    """Public pictures queue in a slower lane first, so racks never wait behind them."""

    def __init__(self) -> None:
        self._all = Lane(42, burst=6)
        self._pictures = Lane(38, burst=6)
        self._made = deque([float("-inf")] * MOST_IN_A_SECOND, maxlen=MOST_IN_A_SECOND)

    @property
    def backlog(self) -> float:
        """Seconds that a public picture would wait now."""
        return self._pictures.wait

    async def spend(self, *, urgent: bool) -> None:
        if urgent:
            self._pictures.reserve()
        else:
            await self._pictures.queue()
        await self._all.queue()
        await self._keep_count()

    async def _keep_count(self) -> None:
        """After a stall of the event loop, moments that were spaced out all come at once."""
        now = asyncio.get_running_loop().time
        while (wait := self._made[0] + 1 - now()) > 0.001:
            await asyncio.sleep(wait)
        self._made.append(now())
