"""A table before its first deal."""

import secrets
from dataclasses import replace
from datetime import datetime
from typing import Any

from okeybot.rules import Refusal
from okeybot.store.values import Options, Role, Sheet, Sitter, Stage
from okeybot.tables.play import deal
from okeybot.tables.table import Table, free_seats, people, sitter
from okeybot.text import N_


def new_table(
    host_id: int,
    name: str,
    *,
    server_id: int | None,
    channel_id: int,
    language: str,
    options: Options,
    now: datetime,
) -> Table:
    # A random id, so that buttons left over from another database find no table here.
    table_id = secrets.randbits(52)
    host = Sitter(host_id, name, seat=0, host=True)
    sheet = Sheet(table_id, server_id, channel_id, language, options, Stage.LOBBY, now, (host,))
    return Table(sheet, now)


def join(table: Table, person_id: int, name: str) -> Table:
    table.check_open()
    known = sitter(table.sheet, person_id)
    if known and known.role is Role.SEATED:
        return table
    _check_lobby(table)
    if known:
        raise Refusal(N_("The host removed you from this table: open your own with `/okey start`."))
    if not (free := free_seats(table.sheet)):
        raise Refusal(N_("This table is full: open another with `/okey start`."))
    return table.with_sitter(Sitter(person_id, name, free[0]))


def choose_side(table: Table, person_id: int, side: int) -> Table:
    """Partners sit opposite. Joining a full side swaps with whoever came to it last."""
    person = table.seated(person_id)
    _check_lobby(table)
    if person.seat % 2 == side:
        return table
    if free := [seat for seat in free_seats(table.sheet) if seat % 2 == side]:
        return table.with_sitter(person, seat=free[0])
    *_earlier, other = (each for each in people(table.sheet) if each.seat % 2 == side)
    return table.with_sitter(person, seat=other.seat).with_sitter(other, seat=person.seat)


def remove(table: Table, host_id: int, person_id: int) -> Table:
    check_hosting(table, host_id)
    person = sitter(table.sheet, person_id)
    if person is None or person.host:
        raise Refusal(N_("That person is not here any more."))
    return table.with_sitter(person, role=Role.REMOVED)


def set_options(table: Table, host_id: int, **changes: Any) -> Table:
    check_hosting(table, host_id)
    return table.with_sheet(options=replace(table.sheet.options, **changes))


def start(table: Table, host_id: int) -> Table:
    check_hosting(table, host_id)
    if table.sheet.options.hints is None:
        table = set_options(table, host_id, hints=len(people(table.sheet)) == 1)
    return deal(table.with_stage(Stage.PLAYING))


def check_hosting(table: Table, person_id: int) -> None:
    table.check_host(person_id)
    _check_lobby(table)


def _check_lobby(table: Table) -> None:
    if table.sheet.stage is not Stage.LOBBY:
        raise Refusal(N_("This match has started already: use the buttons on its table."))
