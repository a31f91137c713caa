"""The daily deal's days and ranking."""

from datetime import UTC, date, datetime, timedelta
from itertools import product

import pytest

from okeybot.features.daily.model import (
    HandScore,
    PlayedDay,
    Score,
    Try,
    longest_streak,
    next_day,
    ranked,
    streak_on,
)


def won(turns, points=1):
    return HandScore(points, turns, 0)


def short(distance):
    return HandScore(0, 9, distance)


def test_the_board_ranks_by_points_then_turns_to_finish_then_distance_and_shares_ties():
    expected = [
        (1, [won(9, points=2), short(5), short(5)]),
        (2, [won(4), short(5), short(5)]),
        (3, [won(5), short(1), short(2)]),
        (3, [short(2), won(5), short(1)]),
        (5, [won(5), short(6), short(6)]),
        (6, [won(5)]),  # stopping early gains nothing
        (7, [short(1), short(1), short(1)]),
        (8, [short(1), short(1)]),
    ]
    scores = [Score(tuple(hands)) for _place, hands in expected]
    tries = [Try(n, "", n, score) for n, score in enumerate([Score(), *reversed(scores)])]

    board = ranked(tries)

    assert {(each.place, each.score) for each in board} == {
        (place, score) for (place, _hands), score in zip(expected, scores, strict=True)
    }
    assert [each.place for each in board] == [place for place, _hands in expected]


def test_no_points_win_no_medal():
    scores = Score((won(5),)), Score((short(1),))

    assert [each.medal for each in ranked(Try(1, "", 1, score) for score in scores)] == ["🥇", ""]


@pytest.mark.parametrize(
    "now, zone, last, day, ends",
    [
        ("2026-03-18 20:59", "Europe/Istanbul", None, "2026-03-18", "2026-03-18 21:00"),
        ("2026-03-18 21:00", "Europe/Istanbul", "2026-03-18", "2026-03-19", "2026-03-19 21:00"),
        ("2026-03-28 23:00", "Europe/Berlin", None, "2026-03-29", "2026-03-29 22:00"),  # 23 hours
        ("2026-09-05 12:00", "America/Santiago", None, "2026-09-05", "2026-09-06 04:00"),  # no 0:00
        ("2026-03-19 00:30", "America/New_York", "2026-03-18", "2026-03-19", "2026-03-20 04:00"),
    ],
)
def test_a_day_ends_at_the_servers_midnight_and_no_date_comes_twice(now, zone, last, day, ends):
    def utc(text):
        return datetime.fromisoformat(text).replace(tzinfo=UTC)

    found = next_day(utc(now), zone, last and date.fromisoformat(last))

    assert (found.date, found.midnight(1)) == (date.fromisoformat(day), utc(ends))


ZONES = ["UTC", "Europe/Berlin", "Europe/Istanbul", "America/New_York", "Pacific/Kiritimati"]


@pytest.mark.parametrize("old", ZONES)
def test_a_streak_outlives_any_change_of_zone_but_not_a_whole_day_missed(old):
    for new, hour in product(ZONES, range(24)):
        now = datetime(2026, 1, 10, hour, 30, tzinfo=UTC)
        first = PlayedDay(**vars(next_day(now, old, None)))
        a_day_on, days_on = (next_day(now + timedelta(n), new, first.date) for n in (1, 4))

        assert streak_on(a_day_on, [first]).days == 1
        assert streak_on(days_on, [first]).days == 0


def test_the_short_day_of_daylight_saving_is_a_whole_day():
    before, after = (PlayedDay(date(2026, 3, day), "Europe/Berlin") for day in (28, 30))

    assert streak_on(after, [before]).days == 0


def test_the_longest_streak_is_cut_by_a_gap_and_by_a_void():
    played = [PlayedDay(date(2026, 1, n), "UTC", void=n == 5) for n in (11, 10, 8, 7, 6, 5, 4, 3)]

    assert (longest_streak(played), longest_streak([])) == (3, 0)
