"""How far the event loop is behind, so that what matters least can give way first."""

import asyncio
import math

MEMORY = 5  # seconds over which the lag is averaged
STRAINED = 0.025  # seconds of lag at which screens that nobody acts on slow down
OVERLOADED = 0.060  # and at which new tables are refused


class Strain:
    def __init__(self) -> None:
        self._sum = self._weight = self._at = 0.0

    def probe(self) -> None:
        """Time one trip round the loop. Called as work arrives, so it needs no timer."""
        loop = asyncio.get_running_loop()
        loop.call_soon(self._note, loop.time())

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
