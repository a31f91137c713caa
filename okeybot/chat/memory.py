"""Keeps a running bot's memory in step with its tables, however long it has run."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import Callable
from functools import partial

from okeybot.pictures import forget_lettering

TIDY_EVERY, TRIM_EVERY = 120, 10  # seconds
LARGE_BLOCK = 128 * 1024  # bytes
_M_MMAP_THRESHOLD = -3  # from malloc.h


def keep_memory_level() -> None:
    """A full collection holds up every table: keep the libraries out of it, and make it rare."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)
    _every(TIDY_EVERY, _tidy)
    if platform.libc_ver()[0] == "glibc":
        _keep_heap_short(ctypes.CDLL(None))


def _keep_heap_short(glibc: ctypes.CDLL) -> None:
    """Left alone, it puts large, brief blocks in its heap, and then small ones in their holes."""
    glibc.mallopt(_M_MMAP_THRESHOLD, LARGE_BLOCK)
    _every(TRIM_EVERY, partial(glibc.malloc_trim, 0))


def _every(seconds: float, chore: Callable[[], object]) -> None:
    def again() -> None:
        _every(seconds, chore)
        chore()

    asyncio.get_running_loop().call_later(seconds, again)


def _tidy() -> None:
    forget_lettering()  # with the names of those who have left
    gc.collect()  # a closed table's messages refer to each other
