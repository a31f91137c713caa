"""Last hand, Tea break, stopping and Hurry up. A vote lapses at the end of the hand."""

from datetime import timedelta
from enum import StrEnum

from okeybot.rules import Refusal
from okeybot.tables import play, seats
from okeybot.tables.info import Participant, Stage, TableInfo
from okeybot.tables.table import Table
from okeybot.text import N_

LONGEST_BREAK = timedelta(minutes=15)

NO_SUCH_VOTE = N_("That cannot be voted on at this table now.")


class Vote(StrEnum):
    """A decision that needs the word of everyone present; to stop, of those who are away too."""

    LAST_HAND = "last"
    BREAK = "break"
    STOP = "end"

    def has(self, person: Participant) -> bool:
        return bool(getattr(person, f"wants_{self}"))


def on_offer(info: TableInfo) -> list[Vote]:
    if info.contest:
        return []
    company = len(info.people()) > 1
    offered = {
        Vote.LAST_HAND: not info.options.rules.single,
        Vote.BREAK: company and not info.options.slow,
        Vote.STOP: company,
    }
    return [about for about in Vote if offered[about]]


def vote(table: Table, person_id: int, about: Vote, *, yes: bool) -> Table:
    person = table.seated(person_id)
    if table.match is None or (yes and about not in on_offer(table.info)):
        raise Refusal(NO_SUCH_VOTE)
    if yes and about is Vote.STOP:
        return seats.end(table, person_id)
    return table.with_person(person, **{f"wants_{about}": yes})


def reject(table: Table, person_id: int, about: Vote) -> Table:
    """Close an open vote: one no is enough."""
    table.seated(person_id)
    if about is Vote.BREAK and table.info.break_until:
        raise Refusal(NO_SUCH_VOTE)
    return table.with_everyone(**{f"wants_{about}": False})


def may_hurry(info: TableInfo, person_id: int) -> list[Participant]:
    """The players whom this person may vote to hurry: it takes at least two against one."""
    if len(info.present) < 3 or info.options.slow:
        return []
    return [each for each in info.present if each.id != person_id and not each.hurried]


def hurry(table: Table, person_id: int, seat: int | None) -> Table:
    if seat not in (None, *(each.seat for each in may_hurry(table.info, person_id))):
        raise Refusal(NO_SUCH_VOTE)
    return table.with_person(table.seated(person_id), hurries=seat)


def reject_hurry(table: Table, person_id: int, seat: int) -> Table:
    """Close the vote to hurry another person."""
    if seat == table.seated(person_id).seat:
        raise Refusal(NO_SUCH_VOTE)
    for voter in table.info.people():
        table = table.with_person(voter, hurries=None) if voter.hurries == seat else table
    return table


def count(table: Table) -> Table:
    """Carry out what has been agreed. Someone's leaving can make the rest unanimous too."""
    present = table.info.present
    if table.info.stage is not Stage.PLAYING or not present:
        return table
    for slow in present:
        against = [each for each in present if each.hurries == slow.seat]
        if len(against) == len(present) - 1 >= 2:
            table = table.with_everyone(hurries=None)
            table = table.with_person(table.seated(slow.id), hurried=True)
    if table.info.break_until and not any(map(Vote.BREAK.has, present)):
        table = end_break(table)
    elif not table.info.break_until and all(map(Vote.BREAK.has, present)):
        table = table.with_info(break_until=table.now + LONGEST_BREAK)
    # Between two hands the vote waits for the deal, so that one more hand is always played out.
    if all(map(Vote.LAST_HAND.has, present)) and not table.dealt.ending:
        return play.last_hand(table.with_everyone(wants_last=False), stands=len(present) == 1)
    return table


def end_break(table: Table) -> Table:
    return table.with_everyone(wants_break=False).with_info(break_until=None)
