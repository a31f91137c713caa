from datetime import UTC, datetime, timedelta

import pytest

from okeybot.tables import Refused
from okeybot.tables.tournaments import Why
from okeybot.tables.tournaments.times import start_from

NOW = datetime(2026, 3, 18, 17, 30, tzinfo=UTC)  # a Wednesday, and 20:30 in Istanbul


def start(typed, zone="Europe/Istanbul"):
    return start_from(typed, NOW, zone)


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (45, "45m|45 min|in 45 minutes| 45  MIN |+45m|45 dk|45 DAKİKA sonra|45\u00a0min|４５m"),
        (90, "1h30|1h 30m|1.5h|1,5 saat|1 hour and 30 minutes|1 hour, 30 min|1 saat 30 dakika"),
        (2880, "2d|2 days|2 gün sonra|48 h"),
    ],
)
def test_a_delay(minutes, spellings):
    for typed in spellings.split("|"):
        assert start(typed) == NOW + timedelta(minutes=minutes), typed


@pytest.mark.parametrize(
    ("day", "hour", "spellings"),
    [
        (18, 18, "21:00|21.00|9pm|9 PM|9:00 p.m.|at 21:00"),
        (18, 18, "today 21:00|tonight at 9|saat 21|21:00'de"),
        (19, 17, "20:00|tomorrow 20:00|8 pm tomorrow"),
        (19, 17, "YARIN 20.00|yarın saat 20|Thu 20:00|perşembe 20"),
        (19, 17, "2026-03-19 20:00|19.03.2026 20:00|19.3.2026, 20.00"),
        (18, 21, "00:00|12 am"),
        (25, 9, "wednesday 12:00|ÇARŞAMBA 12 pm"),
    ],
)
def test_a_time_is_the_next_such_time_in_the_server_s_zone(day, hour, spellings):
    for typed in spellings.split("|"):
        assert start(typed) == datetime(2026, 3, day, hour, tzinfo=UTC), typed


def test_a_time_after_the_clocks_change():
    assert start("2026-03-29 21:00", "Europe/Berlin") == datetime(2026, 3, 29, 19, tzinfo=UTC)


def test_a_blank_is_no_time():
    assert start("") is start("  ") is None


@pytest.mark.parametrize(
    ("why", "spellings"),
    [
        (Why.BARE_NUMBER, "20|in 20|2100"),
        (Why.BAD_TIME, "soon|25:00|21:60|13 pm|tomorrow|tomorrow 9|03/04/2026 21:00|-5m|21:00 CET"),
        (Why.BAD_TIME, "20:00 21:00|31.02.2026 21:00|5 weeks|in|" + "1m" * 21),
        (Why.TIME_PASSED, "0m|today 20:00|2020-01-01 21:00"),
        (Why.TOO_FAR, "31 days|2027-01-01 21:00|99999999999999 d"),
    ],
)
def test_what_cannot_be_a_start_is_refused_with_its_cause(why, spellings):
    for typed in spellings.split("|"):
        with pytest.raises(Refused, match=why.name):
            start(typed)
