"""A time zone, from what people call it."""

import re
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from okeybot.tables import Reason, Refused
from okeybot.tables.preferences import as_typed
from okeybot.text import LANGUAGES

_OFFSET = re.compile(r"(?:utc|gmt)?([-+−])(\d\d?)(?:[:.]?00)?", re.IGNORECASE)
_ENGLISH_NAMES = {"UTC": "UTC", "GMT": "UTC", "Turkey": "Europe/Istanbul", "UK": "Europe/London"}


def zone_named(typed: str) -> str:
    """By its full name, its city or country in a language of ours, or whole hours from UTC."""
    if offset := _OFFSET.fullmatch("".join(typed.split())):
        hours = int(offset[2]) * (1 if offset[1] == "+" else -1)
        if -12 <= hours <= 14:
            return f"Etc/GMT{-hours:+}" if hours else "UTC"  # their sign is the other way round
    if (zone := _zones().get(as_typed(typed))) is None:
        raise Refused(Reason.NO_SUCH_ZONE)
    return zone


def zone_label(zone: str) -> str:
    hours = zone.removeprefix("Etc/GMT")
    return zone if hours == zone else f"UTC{-int(hours):+}"


@cache
def _zones() -> dict[str, str]:
    """Abbreviations are left out: IST, CST and their kind each name several."""
    zones = sorted(available_timezones(), key=lambda zone: (zone.startswith("Europe/"), zone))
    places = [zone for zone in zones if "/" in zone and not zone.startswith("Etc/")]
    names = {name: zone for zone in places for name in (zone, zone.rpartition("/")[2])}
    countries = {
        country: own[0]
        for country, own in get_global("territory_zones").items()
        if {*own} <= {*places} and len(set(map(_offsets, own))) == 1
    }
    for locale in (Locale.parse(each, sep="-") for each in LANGUAGES):
        names |= {locale.territories.get(code, code): zone for code, zone in countries.items()}
        cities = ((locale.time_zones.get(zone, {}).get("city"), zone) for zone in places)
        names |= {city: zone for city, zone in cities if city}
    return {as_typed(name): zone for name, zone in (names | _ENGLISH_NAMES).items()}


def _offsets(zone: str) -> tuple[object, ...]:
    """In winter and in summer."""
    year = datetime.now().year
    return tuple(datetime(year, month, 15, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7))
