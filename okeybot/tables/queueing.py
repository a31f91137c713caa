"""The queue of those who are next for a seat."""

from datetime import timedelta

from okeybot.rules import Refusal
from okeybot.tables.info import Member, Onlooker, Participant, Role, Stage, TableInfo
from okeybot.tables.refusals import IN_CONTEST, PRIVATE
from okeybot.tables.table import Table
from okeybot.text import N_

LONGEST_QUEUE = 4
OFFERED_FOR = timedelta(minutes=3)

HAS_A_PLACE = N_("You have a place at this table already.")
SENT_AWAY = N_("You were removed from this table: open your own with `/okey start`.")
QUEUE_FULL = N_("The queue is full too: open another table with `/okey start`.")
SEAT_IS_FREE = N_("A seat is free just now: use the buttons on the table.")


def spare_seats(info: TableInfo) -> list[int]:
    """The free seats that can still be played in. A single hand has no next deal."""
    dealt = info.stage is not Stage.LOBBY
    return [] if info.contest or (dealt and info.options.rules.single) else info.free_seats


def is_full(info: TableInfo) -> bool:
    """Whether no seat is left for someone who is not in the queue."""
    return len(spare_seats(info)) <= len(info.queue)


def join(table: Table, member: Member) -> Table:
    table.check_open()
    info, known = table.info, table.info.person(member.id)
    me = info.onlooker(member.id) or Onlooker(*member)
    if me.queued:
        return table
    if info.contest:
        raise Refusal(IN_CONTEST)
    if known and (known.sent_off or known.role is Role.REMOVED):
        raise Refusal(SENT_AWAY)
    kept = (Role.INVITED,) if info.stage is Stage.LOBBY else ()
    if table.has(member.id, Role.SEATED, Role.ASKING, Role.PROMISED, *kept):
        raise Refusal(HAS_A_PLACE)
    if info.solo or (info.private and not known):
        raise Refusal(PRIVATE)
    if not (is_full(info) or known):
        raise Refusal(SEAT_IS_FREE)
    if len(info.queue) >= LONGEST_QUEUE:
        raise Refusal(QUEUE_FULL)
    return table.without_onlooker(member.id).with_onlooker(me, queued=True)


def leave(table: Table, person_id: int) -> Table:
    me = table.info.onlooker(person_id)
    return table.with_onlooker(me, queued=False, offered_until=None) if me else table


def offer_seats(table: Table) -> Table:
    """Keep each free seat for the next in the queue. Whoever lets an offer lapse is out of it."""
    if not table.info.queue or table.closed:
        return table
    if table.info.stage is Stage.LOBBY:
        for each, seat in zip(table.info.queue, table.info.free_seats, strict=False):
            guest = Participant(each.id, each.name, seat, Role.INVITED)
            table = leave(table, each.id).with_person(guest)
        return table
    free, until = spare_seats(table.info), table.now + offer_time(table.info)
    for each in table.info.queue:
        known = table.info.person(each.id)
        # A leaver can have only their own seat back, since their results belong to it.
        theirs = [seat for seat in free if not (known and known.left_in) or seat == known.seat]
        if each.offered_until and each.offered_until <= table.now:
            table = leave(table, each.id)
        elif theirs and table.info.stage is Stage.PLAYING:
            free.remove(theirs[0])
            table = table.with_onlooker(each, offered_until=each.offered_until or until)
        elif each.offered_until:
            table = table.with_onlooker(each, offered_until=None)
    return table


def offer_time(info: TableInfo) -> timedelta:
    """How long a free seat is kept for the next in the queue."""
    return timedelta(seconds=info.options.turn_seconds) if info.options.slow else OFFERED_FOR


def offered(info: TableInfo) -> tuple[Onlooker, ...]:
    """The onlookers for whom a seat is being kept in a running match."""
    return tuple(each for each in info.queue if each.offered_until and info.stage is Stage.PLAYING)
