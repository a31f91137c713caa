"""How hard pressed the event loop is, so that what matters least can give way first."""

import asyncio
import math
import time

MEMORY = 5  # seconds over which the lag is averaged
BUSY = 0.5  # the share of a core at which racks stop showing computers' turns one by one
STRAINED = 0.025  # seconds of lag at which public pictures slow down
OVERLOADED = 0.050  # and at which new tables are refused


class Strain:
    def __init__(self) -> None:
        self.cpu_share = 0.0
        self._cpu, self._cpu_at = time.process_time(), time.monotonic()
        self._sum = self._weight = self._at = 0.0

    def probe(self) -> None:
        """Time one trip round the loop. Called as work arrives, so it needs no timer."""
        loop = asyncio.get_running_loop()
        loop.call_soon(self._note, loop.time())
        if (passed := time.monotonic() - self._cpu_at) > 0.25:
            cpu = time.process_time()
            self.cpu_share += ((cpu - self._cpu) / passed - self.cpu_share) / 4
            self._cpu, self._cpu_at = cpu, self._cpu_at + passed

    @property
    def lag(self) -> float:
        """It fades with time, and a few slow trips on an idle bot amount to little."""
        fade = self._fade()
        return self._sum * fade / max(self._weight * fade, 100)

    def _note(self, began: float) -> None:
        fade, self._at = self._fade(), asyncio.get_running_loop().time()
        self._sum = self._sum * fade + self._at - began
        self._weight = self._weight * fade + 1

    def _fade(self) -> float:
        return math.exp(min(0, self._at - asyncio.get_running_loop().time()) / MEMORY)
