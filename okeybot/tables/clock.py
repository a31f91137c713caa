"""What happens at a table if nobody does anything, and when."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from okeybot.tables import aids, play, queueing, rack_order, votes
from okeybot.tables.ending import close
from okeybot.tables.info import Closing, Stage
from okeybot.tables.table import Step, Table

HURRIED = 15  # seconds a turn, after a vote or a missed turn
SLOW_WARNING = 3600  # seconds before the end, where the clock runs for hours


@dataclass(frozen=True)
class Pace:
    """How long things take, in seconds."""

    computer: float = 1
    clocks: bool = True  # without them, a table waits for its people for ever
    next_hand: float = 20
    idle: float = 10 * 60
    lobby: float = 15 * 60
    slow_lobby: float = 24 * 3600
    pause: float = 7 * 24 * 3600


@dataclass(frozen=True)
class Alarm:
    """A step that a table takes after so many seconds.

    It keeps running for as long as the table goes on calling for an equal one.
    """

    seconds: float
    step: Step
    moment: Hashable = None
    shown: bool = False  # as a deadline
    warning: float = 0  # seconds before it that those awaited are reminded
    first: "Alarm | None" = field(default=None, compare=False)  # rings on the way, unseen


def alarm_for(table: Table, pace: Pace) -> Alarm | None:
    if table.info.stage is Stage.LOBBY:
        return _lobby_alarm(table, pace) if pace.clocks else None
    if table.info.stage is not Stage.PLAYING:
        return None
    alarm = _match_alarm(table, pace)
    if not aids.throw_is_due(table):
        return alarm
    throw = Alarm(pace.computer, aids.throw_marked, table.turn)
    return replace(alarm, first=throw) if alarm and pace.computer else throw


def _lobby_alarm(table: Table, pace: Pace) -> Alarm:
    seconds, warning = (
        (pace.slow_lobby, SLOW_WARNING) if table.info.options.slow else (pace.lobby, 120)
    )
    return Alarm(seconds, _close_lobby, table.info.since, warning=warning)


def _match_alarm(table: Table, pace: Pace) -> Alarm | None:
    info, match, turn = table.info, table.dealt, table.turn
    waited_for = info.contest is not None and not info.contest.pauses
    if info.break_until:
        left = max(0, (info.break_until - table.now).total_seconds())
        return Alarm(left, votes.end_break)
    if not info.present and not waited_for:
        return Alarm(0, play.pause)
    if not play.awaited(table):
        return (
            Alarm(0, play.deal) if match.ending else Alarm(pace.computer, play.computer_turn, turn)
        )
    if not pace.clocks:
        return None
    if len(info.people()) == 1 and not waited_for:
        return Alarm(pace.idle, play.pause, table.now)
    if match.ending:
        return Alarm(pace.next_hand, play.deal, turn, shown=True)
    person = info.in_seat(match.turn)
    hurried = person and (person.hurried or person.timeouts) and not info.options.slow
    seconds = HURRIED if hurried else info.options.turn_seconds
    warning = SLOW_WARNING if info.options.slow else seconds / 2
    return Alarm(seconds, play.time_out, turn, shown=True, warning=warning)


def run_due(table: Table, pace: Pace) -> Table:
    """Take every step that needs no waiting."""
    while True:
        table = queueing.offer_seats(votes.count(table))
        if table.match and table.running and not table.match.ending:
            table = aids.begin_turn(rack_order.keep(table))
        if (alarm := alarm_for(table, pace)) is None or alarm.seconds:
            return table
        table = alarm.step(table)


def _close_lobby(table: Table) -> Table:
    return close(table, Closing.NEVER_STARTED)
