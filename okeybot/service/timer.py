"""One table's running alarm."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from okeybot.service.tasks import BackgroundTasks, Job, Work
from okeybot.tables.clock import Alarm


class Timer:
    def __init__(self) -> None:
        self.alarm: Alarm | None = None
        self.deadline: datetime | None = None
        self._handles: list[asyncio.TimerHandle] = []

    def set(
        self,
        alarm: Alarm,
        now: datetime,
        tasks: BackgroundTasks,
        ring: Callable[[Alarm], Work],
        warn: Job,
    ) -> None:
        self.alarm = alarm
        for each in filter(None, (alarm, alarm.first)):
            self._handles.append(tasks.later(each.seconds, partial(ring, each)))
        if alarm.shown:
            self.deadline = now + timedelta(seconds=alarm.seconds)
        if alarm.warning:
            self._handles.append(tasks.later(alarm.seconds - alarm.warning, warn))

    def holds(self, alarm: Alarm) -> bool:
        return self.alarm is not None and (alarm is self.alarm or alarm is self.alarm.first)

    def stop(self) -> None:
        while self._handles:
            self._handles.pop().cancel()
        self.alarm = self.deadline = None
