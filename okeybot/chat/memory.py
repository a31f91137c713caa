"""Keeps a running bot's memory in step with its tables, however long it has run."""

import asyncio
import ctypes
import gc
import platform

from okeybot.pictures import forget_lettering

TIDY_EVERY = 120  # seconds
LARGE_BLOCK = 128 * 1024  # bytes
_M_MMAP_THRESHOLD = -3  # from malloc.h


def keep_memory_level() -> None:
    """A full collection holds up every table: keep the libraries out of it, and make it rare."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        # asyncio takes 256 kB for each read and cuts it short, which would shred the heap.
        glibc.mallopt(_M_MMAP_THRESHOLD, LARGE_BLOCK)
    asyncio.get_running_loop().call_later(TIDY_EVERY, _tidy, glibc)


def _tidy(glibc: ctypes.CDLL | None) -> None:
    asyncio.get_running_loop().call_later(TIDY_EVERY, _tidy, glibc)
    forget_lettering()  # with the names of those who have left
    gc.collect()  # a closed table's messages refer to each other
    if glibc:
        glibc.malloc_trim(0)
