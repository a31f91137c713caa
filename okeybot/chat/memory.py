"""Keeps a running bot's memory in step with its tables, however long it has run."""

import asyncio
import ctypes
import gc
import platform

from okeybot.pictures import forget_lettering

TIDY_EVERY = 120  # seconds


def keep_memory_level() -> None:
    """A full collection holds up every table: keep the libraries out of it, and make it rare."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)
    _tidy_later()


def _tidy_later() -> None:
    asyncio.get_running_loop().call_later(TIDY_EVERY, _tidy)


def _tidy() -> None:
    _tidy_later()
    forget_lettering()  # with the names of those who have left
    gc.collect()  # a closed table's messages refer to each other
    if platform.libc_ver()[0] == "glibc":  # it keeps the holes that pictures leave in its heap
        ctypes.CDLL(None).malloc_trim(0)
