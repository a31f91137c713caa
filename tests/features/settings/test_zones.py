from datetime import UTC, datetime

import pytest

from okeybot.features.settings.zones import (
    LIKELY_ZONES,
    NO_SUCH_ZONE,
    describe_zone,
    zone_named,
)
from testkit.refusals import refused

WINTER, SUMMER = (datetime(2027, month, 15, tzinfo=UTC) for month in (1, 7))


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("Europe/Istanbul", "Ankara|İzmir|IZMIR|TSİ|tsi|Türkiye saati|Ankara, Türkiye|Türkei"),
        ("Europe/Istanbul", "Europe/Istanbul|europe / istanbul|ıstanbul|turkey|Istanbul time"),
        ("Europe/London", "İngiltere|England|Londra|UK|great britain"),
        ("Europe/Berlin", "Deutschland|Almanya|Germany|Köln|CET"),
        ("Europe/Amsterdam", "Nederland|Hollanda|Holland"),
        ("Europe/Vienna", "Österreich|Wien|Viyana"),
        ("UTC", "Etc/UTC|utc|GMT|+0"),
        ("Etc/GMT-3", "UTC+3|gmt + 3|+03:00|Etc/GMT-3"),
        ("Asia/Kolkata", "UTC+5:30|+0530|GMT+05.30"),
    ],
)
def test_a_zone_is_found_as_people_type_it(zone, spellings):
    for typed in spellings.split("|"):
        assert zone_named(typed) == zone, typed


@pytest.mark.parametrize(
    "typed", ["time", "+5:10", "IST", "Amerika", "Ankara, Almanya", "Paris, Texas", "Etc/GMT+13"]
)
def test_a_zone_that_would_be_a_guess_is_refused(typed):
    with refused(NO_SUCH_ZONE):
        zone_named(typed)


@pytest.mark.parametrize("offset", ["-9:30", "+3:30", "+4:30", "+5:45", "+6:30", "+8:45", "+9:30"])
def test_an_offset_holds_all_year(offset):
    for now in (WINTER, SUMMER):
        assert describe_zone(zone_named(offset), now, "en").endswith(f"(UTC{offset})")


def test_a_zone_is_named_for_people():
    assert describe_zone("Etc/GMT-3", WINTER, "en") == "UTC+3"
    assert describe_zone("UTC", WINTER, "en") == "UTC"
    assert describe_zone("Europe/Istanbul", WINTER, "tr") == "İstanbul (UTC+3)"
    assert describe_zone("America/New_York", SUMMER, "en") == "New York (UTC-4)"


def test_the_likely_zones_fit_a_menu_and_can_be_set():
    assert len({describe_zone(zone, WINTER, "tr") for zone in LIKELY_ZONES}) == len(LIKELY_ZONES)
    assert len(LIKELY_ZONES) <= 25
    assert tuple(map(zone_named, LIKELY_ZONES)) == LIKELY_ZONES
