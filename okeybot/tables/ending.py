"""How hands and tables end, and what goes on record when they do."""

from dataclasses import replace

from okeybot.rules import Ending
from okeybot.tables.info import Closing, Onlooker, Role, Stage, contenders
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
        with_people=max(len(seated), len(contenders(table.info))) > 1,
        at=table.now,
        points=match.hand.points,
        match=match,
    )
    table = replace(table, unsaved_results=(*table.unsaved_results, result))
    # A wish to stop lapses with the hand, or a loser could cash in an old one.
    table = table.with_everyone(wants_end=False)
    for person in table.info.people():
        if person.away and person.away_since_deal:
            table = table.with_person(person, missed_a_hand=True)
    return close(table, Closing.FINISHED) if match.over else table


def close(table: Table, why: Closing) -> Table:
    """Close a table, and record its result.

    A match without winners counts only against those who walked out of it.
    """
    table.check_open()
    queue = (Onlooker(each.id, each.name, queued=True) for each in table.info.queue)
    table = table.with_info(onlookers=tuple(queue))  # only that is of use, to the rematch
    return _record(table.with_stage(Stage.CLOSED).with_info(closed_because=why))


def record_leaving(table: Table, person_id: int) -> Table:
    """Record the loss of someone who has just left, if they earn a result."""
    return _record(table) if any(each.id == person_id for each in contenders(table.info)) else table


def _record(table: Table) -> Table:
    if (match := table.match) is None:
        return table
    people = contenders(table.info)
    known = (each for each in people if not each.forgotten)
    if not (scored := tuple(each for each in known if match.winners or each.role is Role.LEFT)):
        return table
    result = MatchResult(
        info=table.info,
        scores=match.scores if match.ending else match.scores_before,
        winners=match.winners,
        participants=scored,
        with_people=len(people) > 1,
        at=table.now,
    )
    return replace(table, unsaved_results=(*table.unsaved_results, result))
