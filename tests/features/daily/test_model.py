"""The daily deal's days and ranking."""

from datetime import UTC, date, datetime

import pytest

from okeybot.features.daily.model import HandScore, Score, Try, next_day, ranked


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
    tries = [Try(n, "", n, score, 0) for n, score in enumerate([Score(), *reversed(scores)])]

    board = ranked(tries)

    assert {(each.place, each.score) for each in board} == {
        (place, score) for (place, _hands), score in zip(expected, scores, strict=True)
    }
    assert [each.place for each in board] == [place for place, _hands in expected]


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

    assert found == (date.fromisoformat(day), utc(ends))
