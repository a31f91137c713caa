"""People coming, going and stopping, once a table is open."""

from okeybot.rules import Refusal
from okeybot.tables import lobby
from okeybot.tables.ending import close, record_leaving
from okeybot.tables.info import Closing, Member, Participant, Role, Stage
from okeybot.tables.refusals import CANNOT_RETURN, IN_CONTEST, PRIVATE, TABLE_FULL
from okeybot.tables.table import Table
from okeybot.text import N_

WAITING = (Role.ASKING, Role.PROMISED)

NOT_BEING_PLAYED = N_("Nobody is playing here just now: open a table with `/okey start`.")
ALREADY_ANSWERED = N_("That request has been answered already.")
OWN_MATCH = N_("You played in this match, so ask another moderator to close it.")


def tap(table: Table, person_id: int) -> Table:
    """Any sign of life ends a person's absence, and their table's pause."""
    table = table.with_person(table.seated(person_id), timeouts=0)
    if table.info.stage is Stage.LOBBY:
        return lobby.touch(table, person_id)
    return table.with_stage(Stage.PLAYING) if table.info.stage is Stage.PAUSED else table


def withdraw(table: Table, person_id: int) -> Table:
    """Drop this person's wish for a seat, or their invitation, if they have one."""
    waiting = table.has(person_id, Role.INVITED, *WAITING) and not table.closed
    return table.without(person_id).with_info(rematch=False) if waiting else table


def leave(table: Table, person_id: int) -> Table:
    """In a match a computer takes the seat. Hosting passes to whoever has sat longest."""
    if (withdrawn := withdraw(table, person_id)) is not table:
        return withdrawn
    person = table.seated(person_id)
    if table.match is None:
        table = lobby.touch(table, person_id).without(person_id).with_info(rematch=False)
    else:
        unfinished = table.hand_number + bool(table.match.ending)
        table = table.with_person(person, role=Role.LEFT, host=False, left_in=unfinished)
        table = table.with_layout(person.seat, order=(), marked=None, unsorted=()).with_everyone(
            hurries=None
        )
    rest, contest = table.info.people(), table.info.contest
    if not (rest or (contest and table.info.people(Role.INVITED))):
        return close(table, Closing.EMPTY)
    table = record_leaving(table, person_id)
    return _stop_if_agreed(table.with_person(rest[0], host=True) if person.host and rest else table)


def forget(table: Table, person_id: int) -> Table:
    """Erase a person. A nameless stand-in remains, so that no computer gets their credit."""
    if table.has(person_id) and table.info.stage is not Stage.CLOSED:
        table = leave(table, person_id)
    person, table = table.info.person(person_id), table.without(person_id)
    if not (person and table.match and person.role in (Role.SEATED, Role.LEFT)):
        return table
    unused_id = min([-person.seat, *(each.id for each in table.info.participants)]) - 1
    return table.with_person(person, id=unused_id, name="", role=Role.LEFT, host=False)


def end(table: Table, person_id: int) -> Table:
    """The host closes a lobby. A match takes everyone's word, so no loser can void it."""
    person = table.seated(person_id)
    if table.match is None:
        return close(lobby.hosting(table, person_id), Closing.BY_HOST)
    if table.info.contest and len(table.info.people()) > 1:
        raise Refusal(IN_CONTEST)
    if len(table.info.people()) == 1:
        return table  # that would be leaving, which is asked about first
    return _stop_if_agreed(table.with_person(person, wants_end=True))


def _stop_if_agreed(table: Table) -> Table:
    votes = [each.wants_end for each in table.info.people()]
    return close(table, Closing.AGREED) if len(votes) > 1 and all(votes) else table


def moderate(table: Table, moderator_id: int) -> Table:
    """In a match of their own, a moderator has one vote like everyone else."""
    if table.match and table.has(moderator_id):
        return end(table, moderator_id)
    if table.has(moderator_id, Role.LEFT):
        raise Refusal(OWN_MATCH)
    return close(table, Closing.BY_MODERATOR)


def expire(table: Table) -> Table:
    for person in table.info.people():
        table = table.with_person(person, role=Role.LEFT, host=False)
    return close(table, Closing.EXPIRED)


def ask_for_seat(table: Table, member: Member) -> Table:
    table.check_open()
    known = table.info.person(member.id)
    if known and known.role is not Role.INVITED:
        if known.role in WAITING:
            return table
        if known.role is Role.SEATED:
            return tap(table, member.id)
        raise Refusal(CANNOT_RETURN)
    if table.info.private and not known:
        raise Refusal(PRIVATE)
    if table.info.contest:
        raise Refusal(IN_CONTEST)
    if table.info.stage is not Stage.PLAYING:
        raise Refusal(NOT_BEING_PLAYED)
    if not (free := table.info.free_seats):
        raise Refusal(TABLE_FULL)
    return table.with_person(Participant(*member, free[0], Role.ASKING, late=True))


def answer_request(table: Table, host_id: int, person_id: int, *, yes: bool) -> Table:
    table.check_host(host_id)
    person = table.info.person(person_id)
    if person is None or person.role is not Role.ASKING:
        raise Refusal(ALREADY_ANSWERED)
    return table.with_person(person, role=Role.PROMISED) if yes else table.without(person_id)
