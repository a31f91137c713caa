from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from okeybot.features.tournaments.model.refusals import TIME_PASSED
from okeybot.features.tournaments.model.times import (
    BAD_TIME,
    BARE_NUMBER,
    TOO_FAR,
    AmbiguousTime,
    ZoneNeeded,
    start_from,
)
from okeybot.rules import Refusal
from testkit.refusals import refused

NOW = datetime(2026, 3, 18, 17, 30, tzinfo=UTC)  # a Wednesday, and 20:30 in Istanbul


def start(typed, zone="Europe/Istanbul"):
    return start_from(typed, NOW, zone)


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (45, "45m|45 min|in 45 minutes| 45  MIN |+45m|45 dk|45 DAKİKA sonra|45\u00a0min|４５m"),
        (90, "1h30|1h 30m|1.5h|1,5 saat|1 hour and 30 minutes|1 hour, 30 min|1 saat 30 dakika"),
        (2880, "2d|2 days|2 gün sonra|48 h"),
        (30, "yarım saat sonra|yarım saate|in half an hour|otuz dakika içinde"),
        (60, "in an hour|bir saat sonra|one hour from now|1 saate"),
        (90, "bir buçuk saat sonra|an hour and a half|one and a half hours"),
        (15, "on beş dakika sonra|onbeş dk|in a quarter of an hour|15 dakikaya"),
        (10, "on dakika sonra|in ten minutes"),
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
        (BARE_NUMBER, "20|in 20|2100"),
        (BAD_TIME, "soon|25:00|21:60|13 pm|tomorrow|03/04/2026 21:00|-5m|21:00 CET"),
        (BAD_TIME, "20:00 21:00|31.02.2026 21:00|5 years|in|" + "1m" * 21),
        (TIME_PASSED, "0m|today 20:00|2020-01-01 21:00"),
        (TOO_FAR, "31 days|5 weeks|2027-01-01 21:00|99999999999999 d"),
    ],
)
def test_what_cannot_be_a_start_is_refused_with_its_cause(why, spellings):
    for typed in spellings.split("|"):
        with refused(why):
            start(typed)


def on_thursday(typed, hour=19):
    """Typed in Istanbul on 31 December 2026. Returns each reading as that clock shows it."""
    zone = ZoneInfo("Europe/Istanbul")
    try:
        found = [start_from(typed, datetime(2026, 12, 31, hour, tzinfo=zone), zone.key)]
    except AmbiguousTime as ambiguous:
        found = ambiguous.choices
    return " or ".join(f"{each.astimezone(zone):%d %H:%M}" for each in found)


@pytest.mark.parametrize(
    ("hour", "meant", "spellings"),
    [
        (10, "01 00:30", "tonight 12:30|bu gece 00:30|gece on iki buçukta"),
        (10, "01 01:00", "tonight 1:00|bu gece 1'de|gece birde"),
        (19, "01 01:00", "tonight at 1am|1 a.m.|01:00|perşembe gecesi 1"),
        (0, "31 01:00", "tonight at 1|gece 1"),
        (19, "31 21:00", "bu akşam 21:00|akşam 9'da|akşam dokuzda|9 o’clock tonight|at 21|21'de"),
        (19, "31 21:00", "this evening at nine|9 in the evening|TSİ 21.00|18:00 UTC|today 9"),
        (19, "31 21:30", "21:30da|21.30’da|akşam 9 buçukta|half past nine tonight|bugün 9:30"),
        (19, "31 22:00", "akşam onda|bu akşam saat on|Akşam 10|bugün 2200"),
        (19, "01 20:00", "yarın akşam 20:00|yarın akşam 8|tomorrow night at 8|on Friday, 8 P.M."),
        (19, "01 21:00", "cuma günü 21:00|cuma akşamı saat 9'da|this fri 9pm|<t:1798826400:F>"),
        (19, "01 09:30", "09:30|sabah 9:30|yarın sabah dokuz buçukta|2027-01-01 9:30"),
        (19, "01 12:00", "noon|yarın öğlen|tomorrow at noon|12 noon"),
        (19, "01 15:00", "yarın öğleden sonra 3|tomorrow afternoon at 3"),
        (19, "02 21:00", "öbür gün 21:00|day after tomorrow 9pm|2 gün sonra 21:00|cmt 21"),
        (19, "05 21:00", "5 Ocak 21:00|5 Ocak'ta 21:00|Jan 5th at 9pm|21:00 5 ocak 2027|5.1 21:00"),
        (19, "05 21:00", "5 Ocak Salı akşam 9|next tuesday 9pm|9pm on the 5th of January"),
        (19, "15 21:00", "15/01/2027 21:00|1/15 9pm|21:00 jan 15"),
        (19, "08 21:00", "haftaya cuma 21:00|friday next week 9pm"),
        (19, "31 20:00", "thurs 8pm"),
        (19, "01 00:00", "midnight|gece yarısı|bu gece yarısı|24:00|tonight at midnight"),
        (19, "02 00:00", "friday midnight|yarın gece 12"),
        (19, "31 21:30 or 01 09:30", "9:30|9.30|dokuz buçukta"),
        (19, "01 10:00 or 01 22:00", "tomorrow 10:00|yarın 10'da"),
        (19, "01 00:30 or 01 12:30", "12:30"),
        (19, "01 21:00 or 08 21:00", "next friday 9pm|gelecek cuma 21:00"),
    ],
)
def test_everyday_times_are_read_or_asked_about(hour, meant, spellings):
    for typed in spellings.split("|"):
        assert on_thursday(typed, hour) == meant, typed


@pytest.mark.parametrize(
    "typed",
    ["sabah 21:00", "bu akşam", "5 Ocak cuma 21:00", "yarın pazar 21:00", "akşam 8-9", "dün 21:00"],
)
def test_a_time_that_is_vague_or_contradicts_itself_is_refused(typed):
    with refused(BAD_TIME):
        on_thursday(typed)


def test_only_a_time_on_the_clock_needs_the_zone():
    with pytest.raises(ZoneNeeded):
        start("cuma 21:00", None)
    assert start("45m", None) == start("TSİ 21:15", None) == NOW + timedelta(minutes=45)
    with pytest.raises(Refusal) as raised:
        start("soon", None)
    assert type(raised.value) is Refusal


def test_an_hour_that_the_clocks_skip_is_refused_and_one_that_they_repeat_is_asked_about():
    with refused(BAD_TIME):
        start("2026-03-29 02:30", "Europe/Berlin")
    with pytest.raises(AmbiguousTime) as raised:
        start_from("2026-10-25 02:30", datetime(2026, 10, 20, tzinfo=UTC), "Europe/Berlin")
    assert [each.hour for each in raised.value.choices] == [0, 1]
