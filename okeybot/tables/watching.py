"""Watching one player's rack, with their consent, as the yancı of a coffee house does."""

from dataclasses import replace

from okeybot.rules import Refusal
from okeybot.tables.info import Member, Onlooker, Participant, Stage, TableInfo
from okeybot.tables.refusals import ALREADY_ANSWERED, PERSON_GONE
from okeybot.tables.table import Table
from okeybot.text import N_

MOST_WATCHERS = 4  # at a table, with those who have asked; each costs a message a turn

NOT_TO_BE_WATCHED = N_("Racks can be watched only in an unrated match that is being played.")
HAS_A_SEAT = N_("You play at this table, so you cannot watch another rack.")
ONE_RACK_A_HAND = N_("You have seen one rack in this hand: ask again after the next deal.")
TURNED_AWAY = N_("You have had your answer for this hand: ask again after the next deal.")
TOO_MANY_WATCHERS = N_("This table has enough watchers: try again after the next deal.")


def is_open(info: TableInfo, *, rated: bool) -> bool:
    """Whether anyone may ask to watch here."""
    return info.stage is Stage.PLAYING and not (rated or info.contest or info.solo)


def may_ask(table: Table, person_id: int, *, rated: bool) -> list[Participant]:
    """The players whom someone may ask, or a refusal that says why there are none."""
    table.check_open()
    info = table.info
    me = info.onlooker(person_id) or Onlooker(person_id, "")
    if not is_open(info, rated=rated):
        raise Refusal(NOT_TO_BE_WATCHED)
    if table.has(person_id):
        raise Refusal(HAS_A_SEAT)
    if me.beside is None and sum(e.beside is not None for e in info.onlookers) >= MOST_WATCHERS:
        raise Refusal(TOO_MANY_WATCHERS)
    if not (players := [each for each in info.people() if me.saw in (None, each.seat)]):
        raise Refusal(ONE_RACK_A_HAND)
    if not (players := [each for each in players if each.seat not in me.turned_away]):
        raise Refusal(TURNED_AWAY)
    return players


def ask(table: Table, member: Member, player_id: int, *, rated: bool) -> Table:
    """Ask one player for a look at their rack, in place of any earlier request."""
    players = may_ask(table, member.id, rated=rated)
    me = table.info.onlooker(member.id) or Onlooker(*member)
    if player := next((each for each in players if each.id == player_id), None):
        return table.with_onlooker(me, beside=player.seat)
    if not table.has(player_id):
        raise Refusal(PERSON_GONE)
    raise Refusal(
        TURNED_AWAY if table.seated(player_id).seat in me.turned_away else ONE_RACK_A_HAND
    )


def answer(table: Table, person_id: int, watcher_id: int, *, yes: bool) -> Table:
    """Let someone watch one's rack. A no also takes back a yes."""
    seat, watcher = table.seated(person_id).seat, table.info.onlooker(watcher_id)
    if watcher is None or watcher.beside != seat:
        raise Refusal(ALREADY_ANSWERED)
    if yes:
        return table.with_onlooker(watcher, allowed=True, saw=seat)
    return stop(table.with_onlooker(watcher, turned_away=(*watcher.turned_away, seat)), watcher_id)


def stop(table: Table, person_id: int) -> Table:
    """End someone's watching, or their request to."""
    watcher = table.info.onlooker(person_id)
    return table.with_onlooker(watcher, beside=None, allowed=False) if watcher else table


def clear_seat(table: Table, seat: int) -> Table:
    """Send a seat's watchers away: consent goes with the person who gave it."""
    for each in table.info.onlookers:
        table = stop(table, each.id) if each.beside == seat else table
    return table


def begin_hand(table: Table) -> Table:
    """Carry the watchers into the next hand. Requests and refusals lapse."""
    for each in table.info.onlookers:
        fresh = replace(each, beside=each.watches, saw=each.watches, turned_away=())
        table = table.with_onlooker(fresh)
    return table
