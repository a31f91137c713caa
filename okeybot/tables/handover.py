"""A seat changing hands in mid-match: to a computer, or at a deal to a newcomer."""

from okeybot.rules import Throw
from okeybot.tables import watching
from okeybot.tables.ending import record_leaving
from okeybot.tables.info import Onlooker, Participant, Role
from okeybot.tables.table import Table


def vacate(table: Table, person: Participant) -> Table:
    """Make a person a leaver, and drop what was theirs at the seat."""
    unfinished = table.hand_number + bool(table.dealt.ending)
    table = table.with_person(person, role=Role.LEFT, host=False, left_in=unfinished)
    table = table.with_layout(person.seat, order=(), marked=None, unsorted=())
    if not table.dealt.ending:  # they have seen this rack, so they may watch no other
        table = table.with_onlooker(Onlooker(person.id, person.name, saw=person.seat))
    return watching.clear_seat(table.with_everyone(hurries=None), person.seat)


def note_absence(table: Table, person: Participant, timeouts: int, *, missed: int) -> Table:
    """Set a person's timeouts. `missed` is how many of their last turns a computer has played."""
    events = table.dealt.hand.events
    turns = sum(each.seat == person.seat and isinstance(each.move, Throw) for each in events)
    table = table.with_person(person, timeouts=timeouts, away_since_deal=turns <= missed)
    return pass_hosting(table)


def pass_hosting(table: Table) -> Table:
    """Give the hosting to someone who is present, if the host is not."""
    present = table.info.present
    if present and not any(each.host for each in present):
        return table.with_everyone(host=False).with_person(present[0], host=True)
    return table


def seat_newcomers(table: Table) -> Table:
    """Before a deal, seat those who were promised a seat. Its absent holder becomes a leaver."""
    coming = table.hand_number + 1
    for newcomer in table.info.people(Role.PROMISED):
        if absent := table.info.in_seat(newcomer.seat):
            table = record_leaving(vacate(table, absent), absent.id)
        if newcomer.returned:
            out = (*newcomer.hands_out, *range(newcomer.left_in or coming, coming))
            table = table.with_person(newcomer, role=Role.SEATED, left_in=None, hands_out=out)
        else:
            table = table.with_person(newcomer, role=Role.SEATED, joined_in=coming)
        table = pass_hosting(table.without_onlooker(newcomer.id))
    for person in table.info.people():
        table = table.with_person(person, away_since_deal=person.away)
    return watching.begin_hand(table)
