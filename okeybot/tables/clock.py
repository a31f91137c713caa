"""What happens at a table if nobody does anything, and when."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta

from okeybot.store.values import Options, Stage
from okeybot.tables import play
from okeybot.tables.results import Closing, close
from okeybot.tables.table import Step, Table, is_away, people

TIMERS = (30, 60, 120, 12 * 3600)
SLOW_GAME = TIMERS[-1]
DEFAULT_TIMER = {"classic": 60, "101": 120}


def turn_seconds(options: Options) -> int:
    return options.timer or DEFAULT_TIMER[options.game]


@dataclass(frozen=True)
class Pace:
    """How long things take, in seconds."""

    computer: float = 1
    clocks: bool = True  # without them, a table waits for its people for ever
    next_hand: float = 20
    idle: float = 10 * 60
    lobby: float = 15 * 60
    pause: float = 7 * 24 * 3600
    turn: Callable[[Options], float] = turn_seconds


@dataclass(frozen=True)
class Alarm:
    """An alarm keeps running for as long as the table goes on calling for an equal one."""

    seconds: float
    step: Step
    moment: Hashable = None
    shown: bool = False  # as a deadline, with a reminder half-way


def alarm_for(table: Table, pace: Pace) -> Alarm | None:
    if table.sheet.stage is Stage.LOBBY:
        return Alarm(pace.lobby, _close_lobby) if pace.clocks else None
    if table.sheet.stage is not Stage.PLAYING:
        return None
    match, seated, turn = table.dealt, people(table.sheet), table.turn
    if all(map(is_away, seated)):
        return Alarm(0, play.pause)
    if not play.awaited(table):
        return (
            Alarm(0, play.deal) if match.ending else Alarm(pace.computer, play.computer_turn, turn)
        )
    if not pace.clocks:
        return None
    if len(seated) == 1:
        return Alarm(pace.idle, play.pause, table.now)
    if match.ending:
        return Alarm(pace.next_hand, play.deal, turn, shown=True)
    return Alarm(pace.turn(table.sheet.options), play.time_out, turn, shown=True)


def run_due(table: Table, pace: Pace) -> Table:
    """Take every step that needs no waiting."""
    while (alarm := alarm_for(table, pace)) and not alarm.seconds:
        table = alarm.step(table)
    return table


def _close_lobby(table: Table) -> Table:
    return close(table, Closing.NEVER_STARTED)


class Clock:
    """One table's running alarm."""

    def __init__(self, ring: Callable[[Alarm], None], half_time: Callable[[], None]) -> None:
        self.alarm: Alarm | None = None
        self.deadline: datetime | None = None
        self._ring = ring
        self._half_time = half_time
        self._timers: list[asyncio.TimerHandle] = []

    def set(self, alarm: Alarm | None, now: datetime) -> None:
        if alarm == self.alarm:
            return
        self.stop()
        if alarm is None:
            return
        self.alarm = alarm
        later = asyncio.get_running_loop().call_later
        self._timers.append(later(alarm.seconds, self._ring, alarm))
        if alarm.shown:
            self.deadline = now + timedelta(seconds=alarm.seconds)
        if alarm.step is play.time_out:
            self._timers.append(later(alarm.seconds / 2, self._half_time))

    def stop(self) -> None:
        while self._timers:
            self._timers.pop().cancel()
        self.alarm = self.deadline = None
