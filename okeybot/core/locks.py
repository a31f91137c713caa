"""A lock for each table, person or server."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    """A lock lasts for as long as someone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
