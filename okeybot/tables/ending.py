"""How hands and tables end, and what goes on record when they do."""

from dataclasses import replace

from okeybot.rules import Ending
from okeybot.tables.info import Closing, Participant, Role, Stage
from okeybot.tables.results import HandResult, MatchResult
from okeybot.tables.table import Table


def end_hand(table: Table, ending: Ending) -> Table:
    match = table.dealt
    seated = table.info.people()
    result = HandResult(
        info=table.info,
        number=match.hand_number,
        ending=ending,
        changes=match.hand.changes,
        scores=match.scores,
        participants=seated,
        with_people=max(len(seated), len(_contenders(table))) > 1,
        at=table.now,
    )
    table = replace(table, unsaved_results=(*table.unsaved_results, result))
    # A wish to stop lapses with the hand, or a loser could cash in an old one.
    table = table.with_everyone(wants_end=False)
    return close(table, Closing.FINISHED) if match.over else table


def close(table: Table, why: Closing) -> Table:
    """A match that is cut short counts only against those who walked out of it."""
    table.check_open()
    table = table.with_stage(Stage.CLOSED).with_info(closed_because=why)
    if table.match is None:
        return table
    contenders = _contenders(table)
    known = (each for each in contenders if not each.forgotten)
    scored = tuple(each for each in known if table.match.over or each.role is Role.LEFT)
    if not scored:
        return table
    result = MatchResult(
        info=table.info,
        scores=table.match.scores,
        winners=table.match.winners,
        participants=scored,
        with_people=len(contenders) > 1,
        at=table.now,
    )
    return replace(table, unsaved_results=(*table.unsaved_results, result))


def _contenders(table: Table) -> tuple[Participant, ...]:
    """Those who were there for the first deal."""
    return tuple(each for each in table.info.people(Role.SEATED, Role.LEFT) if not each.late)
