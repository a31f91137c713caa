"""How often one person may do something."""

from collections.abc import Hashable
from math import ceil

from aiolimiter import AsyncLimiter
from cachetools import TTLCache

from okeybot.rules import Refusal


class RateLimit:
    """Allows `most` at once for each key, and as many again over `seconds`."""

    def __init__(self, most: int, seconds: int, refusal: str) -> None:
        """`refusal` is a sentence, which may name the `{seconds}` or `{minutes}` to wait."""
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._buckets: TTLCache[Hashable, AsyncLimiter] = TTLCache(10_000, seconds)

    def check(self, key: Hashable) -> None:
        """Refuse if this key has used up its allowance."""
        if key in self._buckets and not self._buckets[key].has_capacity():
            wait = self._seconds // self._most
            raise Refusal(self._refusal, seconds=wait, minutes=ceil(wait / 60))

    async def take(self, key: Hashable) -> None:
        """Use one of this key's allowance, or refuse. It never waits."""
        self.check(key)
        bucket = self._buckets.get(key) or AsyncLimiter(self._most, self._seconds)
        self._buckets[key] = bucket
        await bucket.acquire()
