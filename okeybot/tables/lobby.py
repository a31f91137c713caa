"""A table before its first deal."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from okeybot.rules import Refusal, SeatView, Throw
from okeybot.tables import handover, queueing
from okeybot.tables.ending import close
from okeybot.tables.info import Closing, Member, Onlooker, Participant, Role, Stage, TableInfo
from okeybot.tables.options import Options
from okeybot.tables.play import deal
from okeybot.tables.refusals import OUT_OF_DATE, PERSON_GONE, PRIVATE, TABLE_FULL
from okeybot.tables.table import Table
from okeybot.text import N_

TAKE_OVER_AFTER = timedelta(minutes=2)  # of the host's silence

ALREADY_STARTED = N_("This match has started already: use the buttons on its table.")
REMOVED = N_("The host removed you from this table: open your own with `/okey start`.")
HOST_IS_HERE = N_(
    "Only the host can do that. After two minutes of their silence, you can take over."
)
STILL_QUEUED = N_("Every seat is taken. You are in the queue, and I call you when one is free.")
TOO_FEW_SEATS = N_("There would be more people than seats: add seats, or ask fewer.")

GAME_IS_SETTLED = N_("The game can be changed only before your first throw.")


def host_of(info: TableInfo) -> Participant:
    """The lobby's host. Every lobby has one."""
    return next(each for each in info.participants if each.host)


def touch(table: Table, person_id: int) -> Table:
    """Note someone's activity, from which the lobby's time runs."""
    seen = table.now if table.hosted_by(person_id) else table.info.host_seen or table.info.since
    return table.with_info(since=table.now, host_seen=seen)


def invite(table: Table, guests: Iterable[Member]) -> Table:
    for guest in guests:
        if not table.info.person(guest.id):
            if not (free := table.info.free_seats):
                raise Refusal(TOO_FEW_SEATS)
            table = table.with_person(Participant(*guest, free[0], Role.INVITED))
    return table


def as_rematch(table: Table, before: Table, unwelcome: Collection[int] = ()) -> Table:
    """Keep the old table's seats for its people, and any others for its queue.

    Someone who played alone, with nobody waiting, is dealt in at once.
    """
    (host,), old = table.info.participants, before.info
    for each in (each for each in old.people() if each.id not in unwelcome):
        kept = host if each.id == host.id else Participant(each.id, each.name, 0, Role.INVITED)
        table = table.with_person(kept, seat=each.seat, came_last=each is _last_placed(before))
    for waiting in (each for each in next_up(old) if each.id not in unwelcome):
        table = table.with_onlooker(Onlooker(*waiting, queued=True))
    table = queueing.offer_seats(table)
    guests = bool(table.info.people(Role.INVITED))
    table = table.with_info(private=old.private, rematch=guests)
    return _dealt(table) if len(old.people()) == 1 and not guests else table


def next_up(info: TableInfo) -> list[Member]:
    """The people who still wait for a seat: whoever was promised one, and then the queue."""
    promised = (Member(each.id, each.name) for each in info.people(Role.PROMISED))
    return [*promised, *(Member(each.id, each.name) for each in info.queue)]


def _last_placed(table: Table) -> Participant | None:
    """The person with the worst score; among equals, the last to have come."""
    if table.match is None:
        return None
    standing, scores = table.info.options.rules.standing, table.match.scores
    return min(table.info.people()[::-1], key=lambda each: standing(scores[each.seat]))


def who_gets_up(info: TableInfo) -> Participant | None:
    """The last-placed player, if a rematch's host can give their seat to the queue."""
    placed = info.people(Role.SEATED, Role.INVITED)
    last = next((each for each in placed if each.came_last), None)
    others_sit = any(each is not last for each in info.people())  # or nobody would be left to host
    return last if info.stage is Stage.LOBBY and info.queue and others_sit else None


def unseat_last(table: Table, host_id: int) -> Table:
    """Let the last-placed player get up for the next in the queue."""
    table = hosting(table, host_id)
    if (last := who_gets_up(table.info)) is None:
        raise Refusal(OUT_OF_DATE)
    return queueing.offer_seats(handover.pass_hosting(table.without(last.id)))


def join(table: Table, member: Member) -> Table:
    table.check_open()
    known = table.info.person(member.id)
    if known and known.role is Role.SEATED:
        return table
    _check_lobby(table)
    if known and known.role is Role.INVITED:
        return table.without(member.id).with_person(known, name=member.name, role=Role.SEATED)
    if known:
        raise Refusal(REMOVED)
    if any(each.id == member.id for each in table.info.queue):
        raise Refusal(STILL_QUEUED)
    if table.info.private:
        raise Refusal(PRIVATE)
    if not (free := table.info.free_seats):
        raise Refusal(TABLE_FULL, full=table.id)
    return table.with_person(Participant(*member, free[0]))


def start_if_agreed(table: Table) -> Table:
    info = table.info
    agreed = info.rematch and info.stage is Stage.LOBBY and not info.people(Role.INVITED)
    return _dealt(table) if agreed else table


def choose_side(table: Table, person_id: int, side: int) -> Table:
    """Move someone to a side. Joining a full one swaps with whoever came to it last."""
    person = table.seated(person_id)
    _check_lobby(table)
    if person.seat % 2 == side or not table.info.options.rules.partners:
        return table
    if free := [seat for seat in table.info.free_seats if seat % 2 == side]:
        return table.with_person(person, seat=free[0])
    *_earlier, other = (each for each in _placed(table) if each.seat % 2 == side)
    return table.with_person(person, seat=other.seat).with_person(other, seat=person.seat)


def hosting(table: Table, person_id: int) -> Table:
    """Refuse anyone but the host. Anyone seated takes over from a host who is silent."""
    table.check_open()
    if not table.hosted_by(person_id) and table.info.stage is Stage.LOBBY and table.has(person_id):
        if table.now - (table.info.host_seen or table.info.since) < TAKE_OVER_AFTER:
            raise Refusal(HOST_IS_HERE)
        table = table.with_everyone(host=False).with_person(table.seated(person_id), host=True)
    table.check_host(person_id)
    _check_lobby(table)
    return touch(table, person_id)


def remove(table: Table, host_id: int, person_id: int) -> Table:
    table = hosting(table, host_id)
    person = table.info.person(person_id)
    if person is None or person.host:
        raise Refusal(PERSON_GONE)
    return table.with_person(person, role=Role.REMOVED).with_info(rematch=False)


def set_options(table: Table, host_id: int, **changes: Any) -> Table:
    table = hosting(table, host_id)
    if (options := table.info.options.choosing(**changes)) != table.info.options:
        # A guest's Join must not deal another game than the one that they were asked to.
        table = table.with_info(options=options, rematch=False)
    for person in _placed(table):
        if person.seat >= table.info.options.rules.seats:
            if not (free := table.info.free_seats):
                raise Refusal(TOO_FEW_SEATS)
            table = table.with_person(person, seat=free[0])
    return table


def start(table: Table, host_id: int) -> Table:
    return _dealt(hosting(table, host_id))


def may_change_game(info: TableInfo, view: SeatView) -> bool:
    """Whether this is a table in the bot's DM whose person has yet to throw a tile."""
    own = info.solo and info.contest is None and info.stage is not Stage.CLOSED
    thrown = any(each.seat == view.seat and isinstance(each.move, Throw) for each in view.events)
    return own and view.hand_number == 1 and not (thrown or view.ending)


def call_off(table: Table, person_id: int) -> Table:
    """Close a table with no result, so that another game can be dealt in its place."""
    if not may_change_game(table.info, table.dealt.view(table.seated(person_id).seat)):
        raise Refusal(GAME_IS_SETTLED)
    return close(table, Closing.BY_HOST)


def chosen_options(info: TableInfo) -> Options:
    """A table's options as its host chose them, before the start settled its hints."""
    return info.options.changed(hints=None) if info.hints_when_alone else info.options


def with_hints_settled(info: TableInfo) -> TableInfo:
    """A lobby with its hints on or off, as they would be if the match started now."""
    if info.options.hints is not None:
        return info
    hints = len(info.people()) == 1 and info.options.assist
    return replace(info, options=info.options.changed(hints=hints), hints_when_alone=True)


def _dealt(table: Table) -> Table:
    if not table.info.private:  # there they stay on the list, and so may ask for a seat later
        for guest in table.info.people(Role.INVITED):
            table = table.without(guest.id)
    return deal(replace(table, info=with_hints_settled(table.info)).with_stage(Stage.PLAYING))


def _placed(table: Table) -> tuple[Participant, ...]:
    return table.info.people(Role.SEATED, Role.INVITED)


def _check_lobby(table: Table) -> None:
    if table.info.stage is not Stage.LOBBY:
        raise Refusal(ALREADY_STARTED)
