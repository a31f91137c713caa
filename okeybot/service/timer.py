"""One table's running alarm."""

import asyncio
from datetime import datetime, timedelta

from okeybot.service.tasks import BackgroundTasks, Job
from okeybot.tables.clock import Alarm


class Timer:
    def __init__(self) -> None:
        self.alarm: Alarm | None = None
        self.deadline: datetime | None = None
        self._handles: list[asyncio.TimerHandle] = []

    def set(
        self, alarm: Alarm, now: datetime, tasks: BackgroundTasks, ring: Job, warn: Job
    ) -> None:
        self.alarm = alarm
        self._handles.append(tasks.later(alarm.seconds, ring))
        if alarm.shown:
            self.deadline = now + timedelta(seconds=alarm.seconds)
        if alarm.warning:
            self._handles.append(tasks.later(alarm.seconds - alarm.warning, warn))

    def stop(self) -> None:
        while self._handles:
            self._handles.pop().cancel()
        self.alarm = self.deadline = None
