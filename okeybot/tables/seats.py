"""People coming, going and stopping, once a table is open."""

from dataclasses import replace

from okeybot.rules import Refusal
from okeybot.tables import handover, lobby, queueing
from okeybot.tables.ending import close, record_leaving
from okeybot.tables.info import Closing, Member, Participant, Role, Stage, TableInfo
from okeybot.tables.refusals import ALREADY_ANSWERED, CANNOT_RETURN, IN_CONTEST, PRIVATE, TABLE_FULL
from okeybot.tables.table import Table
from okeybot.text import N_

WAITING = (Role.ASKING, Role.PROMISED)

NOT_BEING_PLAYED = N_("Nobody is playing here just now: open a table with `/okey start`.")
SEAT_TAKEN = N_("Someone else has your seat now: open a new table with `/okey start`.")
OWN_MATCH = N_("You played in this match, so ask another moderator to close it.")


def tap(table: Table, person_id: int) -> Table:
    """Note a person's sign of life, which ends their absence and their table's pause."""
    person = table.seated(person_id)
    table = table.with_person(person, timeouts=0, away_since_deal=False, missed_a_hand=False)
    if table.info.stage is Stage.LOBBY:
        return lobby.touch(table, person_id)
    if person.away and not table.info.contest:
        for other in table.info.people(*WAITING):  # who hoped for this seat
            table = withdraw(table, other.id) if other.seat == person.seat else table
        table = handover.pass_hosting(table)
    return table.with_stage(Stage.PLAYING) if table.info.stage is Stage.PAUSED else table


def withdraw(table: Table, person_id: int) -> Table:
    """Drop this person's wish for a seat, or their invitation, if they have one."""
    person = table.info.person(person_id)
    if table.closed or person is None or person.role not in (Role.INVITED, *WAITING):
        return table
    if person.returned:
        return table.with_person(person, role=Role.LEFT)
    return table.without(person_id).with_info(rematch=False)


def leave(table: Table, person_id: int, *, sent_off: bool = False) -> Table:
    """Take a person off a table.

    In a match a computer takes the seat. Hosting passes to whoever has sat longest.
    """
    if (withdrawn := withdraw(table, person_id)) is not table:
        return withdrawn
    person = table.seated(person_id)
    if table.match is None:
        table = lobby.touch(table, person_id).without(person_id).with_info(rematch=False)
    else:
        table = handover.vacate(table, replace(person, sent_off=sent_off))
    rest, contest = table.info.people(), table.info.contest
    if not (rest or (contest and table.info.people(Role.INVITED))):
        return close(table, Closing.EMPTY)
    table = record_leaving(table, person_id)
    return _stop_if_agreed(table.with_person(rest[0], host=True) if person.host and rest else table)


def forget(table: Table, person_id: int) -> Table:
    """Erase a person. A nameless stand-in remains, so that no computer gets their credit."""
    if table.has(person_id) and table.info.stage is not Stage.CLOSED:
        table = leave(table, person_id)
    person = table.info.person(person_id)
    table = table.without(person_id).without_onlooker(person_id)
    if not (
        person and table.match and (person.returned or person.role in (Role.SEATED, Role.LEFT))
    ):
        return table
    unused_id = min([-person.seat, *(each.id for each in table.info.participants)]) - 1
    return table.with_person(person, id=unused_id, name="", role=Role.LEFT, host=False)


def end(table: Table, person_id: int) -> Table:
    """Close a lobby at its host's wish, or vote to stop a match.

    A match takes everyone's word, so no loser can void it.
    """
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
    """Close a table for a moderator.

    In a match of their own, a moderator has one vote like everyone else.
    """
    if table.match and table.has(moderator_id):
        return end(table, moderator_id)
    if (known := table.info.person(moderator_id)) and (known.returned or known.role is Role.LEFT):
        raise Refusal(OWN_MATCH)
    return close(table, Closing.BY_MODERATOR)


def expire(table: Table) -> Table:
    for person in table.info.people():
        table = table.with_person(person, role=Role.LEFT, host=False)
    return close(table, Closing.EXPIRED)


def absent_seats(info: TableInfo, *, rated: bool) -> list[int]:
    """The seats that can be given away, since their people have been away for a whole hand."""
    if rated or info.contest:
        return []
    asked_for = {each.seat for each in info.people(*WAITING)}
    return [e.seat for e in info.people() if e.missed_a_hand and e.seat not in asked_for]


def may_return(info: TableInfo, person: Participant) -> bool:
    """Whether this is a leaver who can have their seat back, as a computer still has it."""
    held = {each.seat for each in info.people(Role.SEATED, Role.PROMISED)}
    next_deal = info.stage is Stage.PLAYING and not (info.contest or info.options.rules.single)
    barred = person.sent_off or person.forgotten
    return person.role is Role.LEFT and next_deal and not barred and person.seat not in held


def ask_for_seat(table: Table, member: Member, *, rated: bool = True) -> Table:
    """Ask the host for a seat from the next deal. A leaver, or one offered it, just has it."""
    table.check_open()
    info, known = table.info, table.info.person(member.id)
    if known and known.role is not Role.INVITED:
        if known.role in WAITING:
            return table
        return tap(table, member.id) if known.role is Role.SEATED else _take_back(table, known)
    offered = any(each.id == member.id for each in queueing.offered(info))
    if info.private and not (known or offered):
        raise Refusal(PRIVATE)
    if info.contest:
        raise Refusal(IN_CONTEST)
    if info.stage is not Stage.PLAYING:
        raise Refusal(NOT_BEING_PLAYED)
    # Last come the seats that their leavers may yet want back.
    left = {each.seat for each in info.people(Role.LEFT)}
    free = sorted(queueing.spare_seats(info), key=left.__contains__)
    if not offered:
        free = free[len(queueing.offered(info)) :] + absent_seats(info, rated=rated)
    if not free:
        raise Refusal(TABLE_FULL, full=table.id)
    newcomer = Participant(*member, free[0], Role.PROMISED if offered else Role.ASKING, late=True)
    return (queueing.leave(table, member.id) if offered else table).with_person(newcomer)


def _take_back(table: Table, person: Participant) -> Table:
    info = table.info
    if not may_return(info, person):
        if info.stage is Stage.PAUSED:
            raise Refusal(NOT_BEING_PLAYED)
        raise Refusal(CANNOT_RETURN if person.seat in info.free_seats else SEAT_TAKEN)
    for other in info.people(Role.ASKING):
        table = withdraw(table, other.id) if other.seat == person.seat else table
    back = Participant(person.id, person.name, person.seat, Role.PROMISED, returned=True)
    return queueing.leave(table, person.id).with_person(
        back,
        late=person.late,
        hurried=person.hurried,
        joined_in=person.joined_in,
        left_in=person.left_in or table.hand_number,
        hands_out=person.hands_out,
    )


def answer_request(table: Table, host_id: int, person_id: int, *, yes: bool) -> Table:
    table.check_host(host_id)
    person = table.info.person(person_id)
    if person is None or person.role is not Role.ASKING:
        raise Refusal(ALREADY_ANSWERED)
    if not yes:
        return table.without(person_id)
    return queueing.leave(table, person_id).with_person(person, role=Role.PROMISED)
