import pytest

from okeybot.rules import Draw, Finish
from okeybot.tables import Stage, play, seats
from okeybot.tables.clock import alarm_for
from testkit.dealer import WINNING
from testkit.scenes import ADA, BORA, PACE, move, ring, started, turn


@pytest.mark.parametrize(
    ("options", "seconds"), [({}, 60), ({"game": "101"}, 120), ({"timer": 43200}, 43200)]
)
def test_a_computer_plays_the_turn_when_the_clock_runs_out(options, seconds):
    table = started(ADA, BORA, **options)
    assert alarm_for(table, PACE).seconds == seconds
    assert play.awaited(ring(table)) == [BORA.id]


def test_the_clock_spans_draw_and_throw():
    table = turn(started(ADA, BORA))
    drawn = move(table, Draw())
    assert alarm_for(drawn, PACE) == alarm_for(table, PACE) != alarm_for(turn(drawn), PACE)


def test_two_timeouts_in_a_row_mark_a_seat_away_until_any_tap():
    table = ring(turn(ring(started(ADA, BORA))))
    assert table.seated(ADA.id).away
    assert play.awaited(turn(table)) == [BORA.id]
    assert play.awaited(turn(seats.tap(table, ADA.id))) == [ADA.id]


def test_a_tap_in_between_breaks_the_row():
    table = ring(seats.tap(turn(ring(started(ADA, BORA))), ADA.id))
    assert not table.seated(ADA.id).away


def test_the_next_hand_comes_by_itself_after_20_seconds():
    table = move(started(ADA, BORA, racks=[WINNING]), Finish())
    assert alarm_for(table, PACE).seconds == 20
    assert ring(table).hand_number == 2


def test_a_table_pauses_when_everyone_is_away_or_one_alone_is_idle():
    assert ring(ring(ring(ring(started(ADA, BORA))))).info.stage is Stage.PAUSED
    alarm = alarm_for(started(ADA), PACE)
    assert (alarm.seconds, alarm.shown) == (600, False)
    assert ring(started(ADA)).info.stage is Stage.PAUSED


@pytest.mark.parametrize(("timer", "then"), [(120, 15), (86400, 86400)])
def test_after_one_missed_turn_a_live_clock_is_15_seconds_until_a_tap(timer, then):
    table = turn(ring(started(ADA, BORA, timer=timer)))
    assert alarm_for(table, PACE).seconds == then
    assert alarm_for(seats.tap(table, ADA.id), PACE).seconds == timer
