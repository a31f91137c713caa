"""Deals and moves, by people and by computers."""

import logging
from dataclasses import replace

from okeybot.players import computer
from okeybot.rules import Entry, LastHand, Move, Play, Refusal
from okeybot.tables import handover
from okeybot.tables.ending import close, end_hand
from okeybot.tables.info import AWAY_AFTER, Closing, Stage, TableInfo
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.tables.table import Table
from okeybot.text import N_

log = logging.getLogger(__name__)

ALREADY_DEALT = N_("The next hand has been dealt already.")
NOBODY_WAITS = N_("Nobody else is playing, so the table waits until you are back.")
ON_BREAK = N_("It is a tea break: play goes on when everyone is back.")


def deal(table: Table) -> Table:
    if table.match and table.info.options.slow:
        for person in table.info.people():
            table = table.with_person(person, behind=not person.ready)
    table = handover.seat_newcomers(table)
    dealt = table.walls(table.info, table.hand_number + 1)
    if table.match:
        dealt = replace(dealt, starter=table.match.deal(dealt.wall).turn)
    table = _write(table.with_everyone(ready=False), dealt)
    # A contest that has no more walls cannot make up for a void hand.
    last = table.info.contest and table.hand_number == table.info.contest.most_deals
    return last_hand(table) if last else table


def check_moment(table: Table, number: int) -> None:
    """Refuse a move that was chosen at an earlier moment of the table."""
    if number != table.log_length:
        raise Refusal(OUT_OF_DATE)


def move(table: Table, person_id: int, *moves: Move) -> Table:
    """Play a person's moves: all of them, or none."""
    seat = table.seated(person_id).seat
    if moves and table.info.break_until:
        raise Refusal(ON_BREAK)
    for each in moves:
        table = _write(table, Play(seat, each))
    return table


def ready(table: Table, person_id: int, hand_number: int) -> Table:
    person = table.seated(person_id)
    if person.behind and hand_number < table.hand_number:
        return table.with_person(person, behind=False)
    if not table.dealt.ending or hand_number != table.dealt.hand_number:
        raise Refusal(ALREADY_DEALT)
    still_asks = person.wants_break and not table.info.break_until  # in a break, they are back
    return table.with_person(person, ready=True, behind=False, wants_break=still_asks)


def computer_turn(table: Table) -> Table:
    """Let a computer play all that is left of the present turn."""
    seat = table.dealt.turn
    player = computer(table.info.options.game, table.info.options.bots)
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
    if person := table.info.in_seat(table.dealt.turn):
        table = handover.note_absence(table, person, person.timeouts + 1, missed=person.timeouts)
    return computer_turn(table)


def may_step_out(info: TableInfo) -> bool:
    """Whether Play for me is offered. Someone who plays alone is waited for anyway."""
    return len(info.people()) > 1 or bool(info.contest and not info.contest.pauses)


def step_out(table: Table, person_id: int) -> Table:
    """Hand a seat to a computer until its person's next tap."""
    person = table.seated(person_id)
    if not may_step_out(table.info):
        raise Refusal(NOBODY_WAITS)
    on_turn = person_id in awaited(table) and not table.dealt.ending
    table = handover.note_absence(table, person, AWAY_AFTER, missed=0)
    # At once, or stepping out and back in would start the turn's clock afresh.
    return computer_turn(table) if on_turn else table


def last_hand(table: Table, *, stands: bool = False) -> Table:
    """End the match with this hand, or at once if it is between two."""
    if table.closed or table.dealt.last_hand:
        return table
    table = _written(table, LastHand(stands))
    return close(table, Closing.FINISHED) if table.dealt.over and table.dealt.ending else table


def pause(table: Table) -> Table:
    return table.with_stage(Stage.PAUSED)


def awaited(table: Table) -> list[int]:
    """The people whom the match is waiting for."""
    if table.info.stage is not Stage.PLAYING or table.info.break_until:
        return []
    match = table.dealt
    return [
        person.id
        for person in table.info.people()
        if not person.away and (not person.ready if match.ending else person.seat == match.turn)
    ]


def computers_are_playing(table: Table) -> bool:
    """Whether computers are on turn in mid-hand, so that the table is about to change again."""
    mid_hand = table.info.stage is Stage.PLAYING and bool(table.dealt.hand.events)
    return mid_hand and not (awaited(table) or table.info.break_until)


def _written(table: Table, entry: Entry) -> Table:
    return replace(table.after(entry), unsaved_entries=(*table.unsaved_entries, entry))


def _write(table: Table, entry: Entry) -> Table:
    table = _written(table, entry)
    if isinstance(entry, Play) and entry.seat in table.rack_layouts:  # a mark serves one turn
        table = table.with_layout(entry.seat, marked=None, stop=None, drawn=False, unsorted=())
    if (ending := table.dealt.ending) is None:
        return table
    table = table.with_everyone(wants_last=False, wants_break=False, hurries=None)
    return end_hand(replace(table, rack_layouts={}), ending)
