"""Each table's running alarm. What is left of one that runs for hours is stored."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from okeybot.core.scheduler import Scheduler
from okeybot.core.store.tables import TableStore
from okeybot.tables.clock import Alarm

LONG = 3600  # seconds: a shorter clock simply starts afresh after a restart
NOTE_EVERY = 300  # so a crash gives back at most this much more than it took
GRACE = 600  # the least that is left of a long clock after trouble on our side


@dataclass
class _Running:
    alarm: Alarm
    due: datetime


class Alarms:
    """Rings each table's alarm, and warns before it."""

    def __init__(
        self,
        store: TableStore,
        scheduler: Scheduler,
        now: Callable[[], datetime],
        ring: Callable[[int, Alarm], Awaitable[None]],
        warn: Callable[[int], None],
    ) -> None:
        self._store, self._scheduler, self._now = store, scheduler, now
        self._ring, self._warn = ring, warn
        self._running: dict[int, _Running] = {}
        self._left: dict[int, dict[str, float]] = {}  # of alarms that are to go on, by their names

    def of(self, table_id: int) -> Alarm | None:
        return running.alarm if (running := self._running.get(table_id)) else None

    def deadline(self, table_id: int) -> datetime | None:
        """When the table's alarm rings, if people are to be shown that."""
        running = self._running.get(table_id)
        return running.due if running and running.alarm.shown else None

    def holds(self, table_id: int, alarm: Alarm) -> bool:
        """Whether this very alarm is still set."""
        running = self.of(table_id)
        return running is not None and (alarm is running or alarm is running.first)

    async def recall(self, table_id: int) -> None:
        """Read what was left of a table's long clock, for when its alarm is set."""
        if table_id not in self._running:
            self._left[table_id] = await self._store.clock(table_id)

    def set(self, table_id: int, alarm: Alarm | None) -> None:
        """Set a table's alarm. An equal one that is running goes on."""
        left = self._left.pop(table_id, {})
        if alarm == self.of(table_id):
            return
        self._running.pop(table_id, None)
        self._scheduler.cancel(*((table_id, part) for part in ("ring", "first", "warn")))
        if alarm is None:
            return
        seconds, after = left.get(_name(alarm), alarm.seconds), self._scheduler.after
        self._running[table_id] = _Running(alarm, self._now() + timedelta(seconds=seconds))
        after((table_id, "ring"), seconds, partial(self._ring, table_id, alarm))
        if first := alarm.first:
            after((table_id, "first"), first.seconds, partial(self._ring, table_id, first))
        if 0 < alarm.warning < seconds:
            after((table_id, "warn"), seconds - alarm.warning, partial(self._warn_once, table_id))
        if alarm.seconds > LONG and self not in self._scheduler:
            after(self, NOTE_EVERY, self.note)

    def interrupt(self, table_id: int) -> None:
        """Stop an alarm. Set again, a short one starts afresh, and a long one goes on."""
        running = self._running.get(table_id)
        self.set(table_id, None)
        if running and running.alarm.seconds > LONG:
            self._left[table_id] = {_name(running.alarm): max(GRACE, self._seconds_left(running))}

    def extend(self, table_id: int, seconds: float) -> None:
        """Let a table's running alarm ring this much later."""
        running = self._running[table_id]
        self.set(table_id, None)
        self._left[table_id] = {_name(running.alarm): self._seconds_left(running) + seconds}
        self.set(table_id, running.alarm)

    async def note(self) -> None:
        """Store what is left of every long clock, and do so again in a while."""
        left = {
            table_id: (_name(running.alarm), self._seconds_left(running))
            for table_id, running in self._running.items()
            if running.alarm.seconds > LONG
        }
        if left:
            self._scheduler.after(self, NOTE_EVERY, self.note)
            await self._store.save_clocks(left)

    def _warn_once(self, table_id: int) -> None:
        self._warn(table_id)
        if (alarm := self.of(table_id)) and alarm.seconds > LONG:
            self._scheduler.after(self, 1, self.note)  # or a restart would warn again

    def _seconds_left(self, running: _Running) -> float:
        return max(1, (running.due - self._now()).total_seconds())


def _name(alarm: Alarm) -> str:
    return f"{alarm.seconds} {alarm.moment}"
