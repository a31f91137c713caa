"""People coming, going and stopping, once a table is open."""

from okeybot.rules import Refusal
from okeybot.store.values import Role, Sitter, Stage
from okeybot.tables.results import Closing, close
from okeybot.tables.table import Table, free_seats, people, sitter
from okeybot.text import N_

WAITING = (Role.ASKING, Role.PROMISED)


def tap(table: Table, person_id: int) -> Table:
    """Any sign of life ends a person's absence, and their table's pause."""
    table = table.with_sitter(table.seated(person_id), timeouts=0)
    return table.with_stage(Stage.PLAYING) if table.sheet.stage is Stage.PAUSED else table


def withdraw(table: Table, person_id: int) -> Table:
    """Drop this person's wish for a seat, if they have one."""
    return table.without(person_id) if table.has(person_id, *WAITING) else table


def leave(table: Table, person_id: int) -> Table:
    """In a match a computer takes the seat. Hosting passes to whoever has sat longest."""
    if (withdrawn := withdraw(table, person_id)) is not table:
        return withdrawn
    person = table.seated(person_id)
    if table.match is None:
        table = table.without(person_id)
    else:
        table = table.with_sitter(person, role=Role.LEFT, host=False)
    if not (rest := people(table.sheet)):
        return close(table, Closing.EMPTY)
    return _stop_if_agreed(table.with_sitter(rest[0], host=True) if person.host else table)


def forget(table: Table, person_id: int) -> Table:
    """A nameless leaver stays behind, so that the others' match is still one with people."""
    if table.has(person_id) and table.sheet.stage is not Stage.CLOSED:
        table = leave(table, person_id)
    person, table = sitter(table.sheet, person_id), table.without(person_id)
    if person and person.role is Role.LEFT and not person.late:
        return table.with_sitter(Sitter(-1 - person.seat, "", person.seat, Role.LEFT))
    return table


def end(table: Table, person_id: int) -> Table:
    """The host closes a lobby. A match takes everyone's word, so no loser can void it."""
    person = table.seated(person_id)
    if table.match is None:
        table.check_host(person_id)
        return close(table, Closing.BY_HOST)
    if len(people(table.sheet)) == 1:
        return leave(table, person_id)
    return _stop_if_agreed(table.with_sitter(person, wants_end=True))


def play_on(table: Table, person_id: int) -> Table:
    return table.with_sitter(table.seated(person_id), wants_end=False)


def _stop_if_agreed(table: Table) -> Table:
    votes = [each.wants_end for each in people(table.sheet)]
    return close(table, Closing.AGREED) if len(votes) > 1 and all(votes) else table


def moderate(table: Table, moderator_id: int) -> Table:
    """In a match of their own, a moderator has one vote like everyone else."""
    if table.match and table.has(moderator_id):
        return end(table, moderator_id)
    if table.has(moderator_id, Role.LEFT):
        raise Refusal(N_("You played in this match, so ask another moderator to close it."))
    return close(table, Closing.BY_MODERATOR)


def expire(table: Table) -> Table:
    for person in people(table.sheet):
        table = table.with_sitter(person, role=Role.LEFT, host=False)
    return close(table, Closing.EXPIRED)


def ask_for_seat(table: Table, person_id: int, name: str) -> Table:
    table.check_open()
    if known := sitter(table.sheet, person_id):
        if known.role in WAITING:
            return table
        if known.role is Role.SEATED:
            raise Refusal(N_("You have a seat here already: press **My rack**."))
        raise Refusal(N_("You cannot come back to this match: open a new one with `/okey start`."))
    if table.sheet.stage is not Stage.PLAYING:
        raise Refusal(N_("Nobody is playing here just now: open a table with `/okey start`."))
    if not (free := free_seats(table.sheet)):
        raise Refusal(N_("This table is full: open another with `/okey start`."))
    return table.with_sitter(Sitter(person_id, name, free[0], Role.ASKING, late=True))


def answer_request(table: Table, host_id: int, person_id: int, *, yes: bool) -> Table:
    table.check_host(host_id)
    person = sitter(table.sheet, person_id)
    if person is None or person.role is not Role.ASKING:
        raise Refusal(N_("That request has been answered already."))
    return table.with_sitter(person, role=Role.PROMISED) if yes else table.without(person_id)
