"""Who may watch whose rack, and for how long."""

import pytest

from okeybot.tables import Closing, Contest, Member, seats, watching
from okeybot.tables.ending import close
from okeybot.tables.refusals import ALREADY_ANSWERED
from testkit.company import asked, watched
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, ECE, next_hand, started

TABLE = started(ADA, BORA, CAN, scoring="countdown-30", bots="easy")


def watches(table, person=ECE):
    return (onlooker := table.info.onlooker(person.id)) and onlooker.watches


def test_only_the_player_who_was_asked_can_agree():
    table = asked(TABLE, ECE, BORA)
    assert watches(table) is None
    with refused(ALREADY_ANSWERED):
        watching.answer(table, ADA.id, ECE.id, yes=True)
    assert watches(watching.answer(table, BORA.id, ECE.id, yes=True)) == 1


@pytest.mark.parametrize(
    ("table", "rated"), [(TABLE, True), (TABLE.with_info(contest=Contest(1)), False)]
)
def test_nobody_watches_a_rated_match_or_a_contest(table, rated):
    with refused(watching.NOT_TO_BE_WATCHED):
        watching.ask(table, ECE, ADA.id, rated=rated)


def test_nobody_sees_two_racks_in_one_hand():
    with refused(watching.HAS_A_SEAT):
        asked(TABLE, CAN, ADA)
    with refused(watching.ONE_RACK_A_HAND):
        asked(seats.leave(TABLE, CAN.id), CAN, ADA)
    table = watched(TABLE, ECE, BORA)
    for each in (table, watching.stop(table, ECE.id), watching.stop(next_hand(table), ECE.id)):
        with refused(watching.ONE_RACK_A_HAND):
            asked(each, ECE, ADA)
    assert watches(watched(next_hand(watching.stop(table, ECE.id)), ECE, ADA)) == 0


def test_a_no_holds_for_the_hand_and_takes_back_a_yes():
    table = watching.answer(watched(TABLE, ECE, BORA), BORA.id, ECE.id, yes=False)
    assert watches(table) is None
    with refused(watching.TURNED_AWAY):
        asked(table, ECE, BORA)
    assert next_hand(table).info.onlookers == ()


def test_consent_outlasts_a_deal_but_not_its_giver_or_the_match():
    table = next_hand(watched(TABLE, ECE, BORA))
    assert watches(table) == 1
    assert watches(seats.leave(table, BORA.id)) is None
    assert close(table, Closing.AGREED).info.onlookers == ()


def test_a_watcher_gets_a_seat_only_from_the_next_deal_and_then_watches_no_more():
    table = seats.ask_for_seat(watched(TABLE, ECE, BORA), ECE)
    table = seats.answer_request(table, ADA.id, ECE.id, yes=True)
    assert not table.has(ECE.id)
    table = next_hand(table)
    assert table.has(ECE.id)
    assert table.info.onlookers == ()


def test_a_table_has_only_so_many_watchers():
    table = TABLE
    for number in range(watching.MOST_WATCHERS):
        table = asked(table, Member(10 + number, "N"), ADA)
    with refused(watching.TOO_MANY_WATCHERS):
        asked(table, ECE, BORA)
