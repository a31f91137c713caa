"""Deals and moves, by people and by computers."""

import logging
import secrets
from dataclasses import replace

from okeybot.players import computer
from okeybot.rules import SEATS, Deal, Entry, Move, Play, Refusal, shuffled_wall
from okeybot.store.values import Role, Stage
from okeybot.tables.results import end_hand
from okeybot.tables.table import Table, is_away, people, sitter_in
from okeybot.text import N_

log = logging.getLogger(__name__)


def first_starter() -> int:
    return secrets.choice(SEATS)


def deal(table: Table) -> Table:
    for newcomer in people(table.sheet, Role.PROMISED):
        table = table.with_sitter(newcomer, role=Role.SEATED)
    wall = shuffled_wall()
    starter = table.match.deal(wall).turn if table.match else first_starter()
    return _write(table.with_everyone(ready=False), Deal(starter, secrets.token_hex(16), wall))


def check_moment(table: Table, number: int) -> None:
    """A button is good for the one moment at which it was drawn."""
    if number != table.number:
        raise Refusal(N_("That button was out of date, so nothing changed."))


def move(table: Table, person_id: int, number: int, *moves: Move) -> Table:
    """A person's moves: all of them, or none."""
    seat = table.seated(person_id).seat
    check_moment(table, number)
    for each in moves:
        table = _write(table, Play(seat, each))
    return table


def ready(table: Table, person_id: int, hand_number: int) -> Table:
    person = table.seated(person_id)
    if not table.dealt.ending or hand_number != table.dealt.hand_number:
        raise Refusal(N_("The next hand has been dealt already."))
    return table.with_sitter(person, ready=True)


def computer_turn(table: Table) -> Table:
    """A computer plays all that is left of the present turn."""
    seat = table.dealt.turn
    player = computer(table.sheet.options.game, table.sheet.options.bots)
    while table.dealt.turn == seat and not table.dealt.ending:
        view = table.dealt.view(seat)
        try:
            table = _write(table, Play(seat, player(view), by_computer=True))
        except Exception as error:
            # A bug must not stop the table. Only its kind is logged: its text could name tiles.
            log.error("Table %s: a computer failed with %s", table.id, type(error).__name__)
            table = _write(table, Play(seat, view.moves[0], by_computer=True))
    return table


def time_out(table: Table) -> Table:
    if person := sitter_in(table.sheet, table.dealt.turn):
        table = table.with_sitter(person, timeouts=person.timeouts + 1)
    present = [each for each in people(table.sheet) if not is_away(each)]
    if present and not any(each.host for each in present):
        table = table.with_everyone(host=False).with_sitter(present[0], host=True)
    return computer_turn(table)


def pause(table: Table) -> Table:
    return table.with_stage(Stage.PAUSED)


def awaited(table: Table) -> list[int]:
    """The people whom the match is waiting for."""
    if table.sheet.stage is not Stage.PLAYING:
        return []
    match = table.dealt
    return [
        person.id
        for person in people(table.sheet)
        if not is_away(person) and (not person.ready if match.ending else person.seat == match.turn)
    ]


def computers_are_playing(table: Table) -> bool:
    """In mid-hand, with a change that will be out of date within a second."""
    mid_hand = table.sheet.stage is Stage.PLAYING and bool(table.dealt.hand.events)
    return mid_hand and not awaited(table)


def _write(table: Table, entry: Entry) -> Table:
    table = replace(table.after(entry), unsaved_entries=(*table.unsaved_entries, entry))
    ending = table.dealt.ending
    return end_hand(table, ending) if ending else table
