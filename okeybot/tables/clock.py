"""What happens at a table if nobody does anything, and when."""

from collections.abc import Hashable
from dataclasses import dataclass

from okeybot.tables import play
from okeybot.tables.ending import close
from okeybot.tables.info import Closing, ContestKind, Stage
from okeybot.tables.table import Step, Table


@dataclass(frozen=True)
class Pace:
    """How long things take, in seconds."""

    computer: float = 1
    clocks: bool = True  # without them, a table waits for its people for ever
    next_hand: float = 20
    idle: float = 10 * 60
    lobby: float = 15 * 60
    pause: float = 7 * 24 * 3600


@dataclass(frozen=True)
class Alarm:
    """An alarm keeps running for as long as the table goes on calling for an equal one."""

    seconds: float
    step: Step
    moment: Hashable = None
    shown: bool = False  # as a deadline
    warning: float = 0  # seconds before it that those awaited are reminded


def alarm_for(table: Table, pace: Pace) -> Alarm | None:
    if table.info.stage is Stage.LOBBY:
        return Alarm(pace.lobby, _close_lobby) if pace.clocks else None
    if table.info.stage is not Stage.PLAYING:
        return None
    match, seated, turn = table.dealt, table.info.people(), table.turn
    waited_for = table.info.part_of(ContestKind.TOURNAMENT)  # by other tables, so it never pauses
    if all(person.away for person in seated) and not waited_for:
        return Alarm(0, play.pause)
    if not play.awaited(table):
        return (
            Alarm(0, play.deal) if match.ending else Alarm(pace.computer, play.computer_turn, turn)
        )
    if not pace.clocks:
        return None
    if len(seated) == 1 and not waited_for:
        return Alarm(pace.idle, play.pause, table.now)
    if match.ending:
        return Alarm(pace.next_hand, play.deal, turn, shown=True)
    seconds = table.info.options.turn_seconds
    return Alarm(seconds, play.time_out, turn, shown=True, warning=seconds / 2)


def run_due(table: Table, pace: Pace) -> Table:
    """Take every step that needs no waiting."""
    while (alarm := alarm_for(table, pace)) and not alarm.seconds:
        table = alarm.step(table)
    return table


def _close_lobby(table: Table) -> Table:
    return close(table, Closing.NEVER_STARTED)
