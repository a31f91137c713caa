"""A table before its first deal."""

from typing import Any

from okeybot.tables.info import Member, Participant, Role, Stage
from okeybot.tables.play import deal
from okeybot.tables.refusals import Reason, Refused
from okeybot.tables.table import Table


def join(table: Table, member: Member) -> Table:
    table.check_open()
    known = table.info.person(member.id)
    if known and known.role is Role.SEATED:
        return table
    _check_lobby(table)
    if known:
        raise Refused(Reason.REMOVED)
    if not (free := table.info.free_seats):
        raise Refused(Reason.TABLE_FULL)
    return table.with_person(Participant(*member, free[0]))


def choose_side(table: Table, person_id: int, side: int) -> Table:
    """Partners sit opposite. Joining a full side swaps with whoever came to it last."""
    person = table.seated(person_id)
    _check_lobby(table)
    if person.seat % 2 == side:
        return table
    if free := [seat for seat in table.info.free_seats if seat % 2 == side]:
        return table.with_person(person, seat=free[0])
    *_earlier, other = (each for each in table.info.people() if each.seat % 2 == side)
    return table.with_person(person, seat=other.seat).with_person(other, seat=person.seat)


def remove(table: Table, host_id: int, person_id: int) -> Table:
    check_hosting(table, host_id)
    person = table.info.person(person_id)
    if person is None or person.host:
        raise Refused(Reason.PERSON_GONE)
    return table.with_person(person, role=Role.REMOVED)


def set_options(table: Table, host_id: int, **changes: Any) -> Table:
    check_hosting(table, host_id)
    return table.with_info(options=table.info.options.changed(**changes))


def start(table: Table, host_id: int) -> Table:
    check_hosting(table, host_id)
    if table.info.options.hints is None:
        table = set_options(table, host_id, hints=len(table.info.people()) == 1)
    return deal(table.with_stage(Stage.PLAYING))


def check_hosting(table: Table, person_id: int) -> None:
    table.check_host(person_id)
    _check_lobby(table)


def _check_lobby(table: Table) -> None:
    if table.info.stage is not Stage.LOBBY:
        raise Refused(Reason.ALREADY_STARTED)
