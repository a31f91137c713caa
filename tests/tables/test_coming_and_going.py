"""Play for me, taking a seat back, an absent person's seat, and the queue."""

from datetime import timedelta

import pytest

from okeybot.rules import Finish
from okeybot.tables import Closing, Member, Role, lobby, play, queueing, seats
from okeybot.tables.clock import alarm_for, run_due
from okeybot.tables.ending import close
from okeybot.tables.info import contenders
from okeybot.tables.refusals import CANNOT_RETURN, PRIVATE, TABLE_FULL
from testkit.company import queued
from testkit.dealer import WINNING
from testkit.refusals import refused
from testkit.scenes import (
    ADA,
    BORA,
    CAN,
    DENIZ,
    ECE,
    NOW,
    PACE,
    match_results,
    move,
    new_lobby,
    next_hand,
    ring,
    started,
    turn,
)

FOUR, FATMA = (ADA, BORA, CAN, DENIZ), Member(6, "Fatma")
LONG = {"scoring": "countdown-30", "bots": "easy"}


def left(table, person, **how):
    return run_due(seats.leave(table, person.id, **how), PACE)


def sits(table, person, **how):
    return run_due(seats.ask_for_seat(table, person, **how), PACE)


def test_play_for_me_plays_the_turn_at_once_and_any_tap_takes_the_seat_back():
    table = play.step_out(started(ADA, BORA), ADA.id)
    assert play.awaited(table) == [BORA.id]
    assert table.unsaved_entries[-1].by_computer  # which is what the rule of half the turns counts
    assert table.hosted_by(BORA.id)
    assert play.awaited(turn(table)) == [BORA.id]
    assert play.awaited(turn(seats.tap(table, ADA.id))) == [ADA.id]


def test_stepping_out_and_in_off_turn_leaves_the_running_clock_alone():
    table = started(ADA, BORA)
    assert alarm_for(play.step_out(table, BORA.id), PACE) == alarm_for(table, PACE)
    with refused(play.NOBODY_WAITS):
        play.step_out(started(ADA), ADA.id)


def test_a_leaver_has_their_seat_from_the_next_deal_and_stays_a_loser():
    table = next_hand(left(started(ADA, BORA, **LONG), BORA))
    table = sits(table, BORA)
    assert table.info.in_seat(1) is None
    assert [each.role for each in contenders(table.info)] == [Role.SEATED, Role.LEFT]
    with refused(seats.OWN_MATCH):
        seats.moderate(table, BORA.id)

    table = next_hand(table)

    assert table.seated(BORA.id).seat == 1
    assert [bool(table.info.as_of_hand(n).in_seat(1)) for n in (1, 2, 3)] == [False, False, True]
    *_before, last = match_results(close(table, Closing.AGREED))
    assert [(each.id, each.role) for each in last.participants] == [(BORA.id, Role.LEFT)]


def test_a_leaver_who_thinks_better_of_returning_is_still_a_leaver():
    table = sits(left(started(ADA, BORA), BORA), BORA)
    assert left(table, BORA).has(BORA.id, Role.LEFT)
    assert len(contenders(seats.forget(table, BORA.id).info)) == 2


def test_no_seat_comes_back_that_was_taken_away_or_has_been_given_away():
    with refused(CANNOT_RETURN):
        sits(left(started(ADA, BORA), BORA, sent_off=True), BORA)
    with refused(CANNOT_RETURN):
        sits(left(started(ADA, BORA, scoring="single"), BORA), BORA)
    asked_for = sits(left(started(*FOUR), BORA), ECE)
    assert sits(asked_for, BORA).info.person(ECE.id) is None
    with refused(seats.SEAT_TAKEN):
        sits(seats.answer_request(asked_for, ADA.id, ECE.id, yes=True), BORA)


def away_for_a_hand():
    return next_hand(play.step_out(started(ADA, BORA, seats=2, **LONG), BORA.id))


def test_the_seat_of_someone_away_for_a_whole_hand_goes_to_whoever_asks_unless_rated():
    table = away_for_a_hand()
    with refused(TABLE_FULL):
        sits(table, ECE, rated=True)
    table = seats.answer_request(sits(table, ECE, rated=False), ADA.id, ECE.id, yes=True)
    assert seats.tap(table, BORA.id).info.person(ECE.id) is None, "back in time"

    table = next_hand(table)

    assert table.info.in_seat(1).id == ECE.id
    assert [each.id for each in match_results(table)[-1].participants] == [BORA.id]


def test_part_of_a_hand_is_not_enough():
    table = play.step_out(turn(turn(started(ADA, BORA, seats=2, **LONG))), BORA.id)
    assert seats.absent_seats((table := next_hand(table)).info, rated=False) == []
    assert seats.absent_seats(next_hand(table).info, rated=False) == [1]


def test_someone_who_never_plays_a_turn_of_a_hand_has_missed_it():
    table = ring(turn(ring(turn(started(ADA, BORA, seats=2, **LONG)))))
    assert seats.absent_seats(next_hand(table).info, rated=False) == [1]


def test_a_freed_seat_is_kept_for_the_first_in_the_queue_and_then_for_the_next():
    table = left(queued(started(*FOUR), ECE, FATMA), CAN)
    assert [each.id for each in queueing.offered(table.info)] == [ECE.id]
    with refused(TABLE_FULL):
        sits(table, FATMA)
    assert sits(table, ECE).info.person(ECE.id).role is Role.PROMISED
    assert queueing.offered(sits(table, CAN).info) == (), "the leaver was quicker"

    later = run_due(table.at(NOW + timedelta(minutes=3)), PACE)

    assert [each.id for each in later.info.queue] == [FATMA.id]
    assert sits(later, FATMA).has(FATMA.id, Role.PROMISED)


@pytest.mark.parametrize(
    ("table", "person", "why"),
    [
        (started(ADA), ECE, queueing.SEAT_IS_FREE),
        (started(*FOUR), ADA, queueing.HAS_A_PLACE),
        (started(*FOUR).with_info(private=True), ECE, PRIVATE),
        (left(started(*FOUR), CAN, sent_off=True), CAN, queueing.SENT_AWAY),
        (
            queued(started(*FOUR), *(Member(n, "N") for n in range(10, 14))),
            ECE,
            queueing.QUEUE_FULL,
        ),
    ],
)
def test_the_queue_says_why_it_refuses(table, person, why):
    with refused(why):
        queueing.join(table, person)


def test_a_rematch_keeps_the_queue_and_its_host_can_have_the_last_placed_get_up():
    old = queued(started(ADA, BORA, seats=2, racks=[WINNING], scoring="single"), ECE, FATMA)
    old = move(old, Finish())
    table = lobby.as_rematch(new_lobby(ADA, seats=2), old, [FATMA.id])
    with refused(lobby.STILL_QUEUED):
        lobby.join(table, ECE)

    table = lobby.join(lobby.unseat_last(table, ADA.id), ECE)

    assert [each.id for each in lobby.start_if_agreed(table).info.participants] == [ADA.id, ECE.id]
    assert table.info.queue == ()


def test_a_host_who_came_last_can_get_up_once_someone_else_sits():
    old = move(
        queued(started(ADA, BORA, seats=2, racks=[WINNING], scoring="single"), ECE), Finish()
    )
    table = lobby.as_rematch(new_lobby(BORA, seats=2), old)
    assert lobby.who_gets_up(table.info) is None
    assert lobby.unseat_last(lobby.join(table, ADA), BORA.id).hosted_by(ADA.id)


def test_a_rematch_gives_computers_seats_to_the_queue():
    old = move(queued(started(ADA, racks=[WINNING], scoring="single"), ECE), Finish())
    table = lobby.as_rematch(new_lobby(ADA), old)
    assert table.has(ECE.id, Role.INVITED)
    assert table.match is None
