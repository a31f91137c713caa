"""Doing something later, and again if the database was out of reach."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from datetime import datetime

from okeybot.core.tasks import BackgroundTasks
from okeybot.db.errors import StoreError

log = logging.getLogger(__name__)

RETRY_AFTER = 6  # seconds

Job = Callable[[], Awaitable[object] | None]


class Scheduler(BackgroundTasks):
    """Runs jobs by key: a new job replaces the one that waits under its key.

    Nothing here outlives a restart, so store the time, and schedule it again in `resume`.
    A job that raises StoreError is tried again, so it must be safe to do twice.
    """

    def __init__(self, now: Callable[[], datetime]) -> None:
        super().__init__()
        self._now = now
        # Timers, not sleeping tasks, so that a shutdown need not wait for them.
        self._waiting: dict[Hashable, asyncio.TimerHandle] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._waiting

    def after(self, key: Hashable, seconds: float, job: Job) -> None:
        self.cancel(key)
        self._waiting[key] = asyncio.get_running_loop().call_later(seconds, self._ring, key, job)

    def at(self, key: Hashable, moment: datetime, job: Job) -> None:
        """Run a job at a time of the calendar and never before, or at once if that has passed."""

        def when_due() -> Awaitable[object] | None:
            if self._now() >= moment:
                return job()
            self.after(key, max(0.5, left()), when_due)  # the loop's clock is not the calendar's
            return None

        def left() -> float:
            return max(0, (moment - self._now()).total_seconds())

        self.after(key, left(), when_due)

    def cancel(self, *keys: Hashable) -> None:
        for key in keys:
            if timer := self._waiting.pop(key, None):
                timer.cancel()

    async def run(self, key: Hashable, job: Job) -> None:
        """Run a job now, and again later if the database is out of reach."""
        try:
            if work := job():
                await work
        except StoreError as error:
            log.warning("Work waits for the database: %s", error)
            if key not in self:
                self.after(key, RETRY_AFTER, job)

    def _ring(self, key: Hashable, job: Job) -> None:
        del self._waiting[key]
        if not self.closing:
            self.start(self.run(key, job))
