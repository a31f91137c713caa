"""The one measure of load: how long work waits for a thread and for the event loop."""

import asyncio
import math

MEMORY = 5  # seconds over which it is averaged
FEW_PROBES = 100  # fewer count for less, so that a few slow trips on an idle bot amount to little


class LoopLag:
    def __init__(self) -> None:
        self._sum = self._weight = self._at = 0.0

    def probe(self) -> None:
        """Time one trip to a thread and back. Called as work arrives, so it needs no timer.

        Steps and screens queue for threads, so the loop alone can be quick while taps wait.
        """
        loop = asyncio.get_running_loop()
        began = loop.time()
        loop.run_in_executor(None, lambda: None).add_done_callback(lambda _: self._note(began))

    @property
    def seconds(self) -> float:
        fade = self._fade()
        return self._sum * fade / max(self._weight * fade, FEW_PROBES)

    def _note(self, began: float) -> None:
        fade, self._at = self._fade(), asyncio.get_running_loop().time()
        self._sum = self._sum * fade + self._at - began
        self._weight = self._weight * fade + 1

    def _fade(self) -> float:
        return math.exp(min(0, self._at - asyncio.get_running_loop().time()) / MEMORY)
