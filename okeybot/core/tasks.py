"""Short-lived background tasks."""

import asyncio
import logging
import traceback
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)

Work = Coroutine[Any, Any, object]


def trace(error: BaseException) -> str:
    """An error's kind and traceback for a log, without its text, which may name tiles."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


class BackgroundTasks:
    """Keeps tasks alive, logs their failures, and lets a shutdown wait for them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self.closing = False

    def start(self, work: Work) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    async def drain(self, seconds: float) -> None:
        """Let running tasks and their offspring finish; cancel whatever outlasts the time."""
        self.closing = True
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._tasks and loop.time() < deadline:
            await asyncio.wait(self._tasks, timeout=deadline - loop.time())
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _done(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed: %s", trace(error))
