"""Find a time zone from what people call it, and name one for people."""

import re
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from okeybot.rules import Refusal
from okeybot.text import LANGUAGES, N_
from okeybot.text.typed import as_typed

# For a menu: Türkiye, the places where most Okey players abroad live, and UTC.
LIKELY_ZONES = (
    "Europe/Istanbul", "Europe/Berlin", "Europe/Amsterdam", "Europe/Paris", "Europe/London",
    "Europe/Athens", "Asia/Baku", "Asia/Dubai", "America/New_York", "America/Chicago",
    "America/Los_Angeles", "Australia/Sydney", "UTC",
)  # fmt: skip

_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])(\d\d?)(?:[:.,]?(\d\d))?", re.IGNORECASE)
# Only whole hours have zones of their own. These places keep their offset all year.
_PART_HOURS = {
    "-9:30": "Pacific/Marquesas", "+3:30": "Asia/Tehran", "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata", "+5:45": "Asia/Kathmandu", "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla", "+9:30": "Australia/Darwin",
}  # fmt: skip
_NEIGHBOURS = ("de", "nl", "fr", "az")  # languages in which players may name their country
# What neither the zone database nor CLDR lists.
_OTHER_NAMES = {
    "UTC": "UTC GMT Etc/UTC Etc/GMT",
    "Europe/Istanbul": """Turkey TR TRT TSİ Adana Adıyaman Afyon Afyonkarahisar Ağrı Aksaray Amasya
        Ankara Antalya Antep Ardahan Artvin Aydın Balıkesir Bartın Batman Bayburt Bilecik Bingöl
        Bitlis Bolu Burdur Bursa Çanakkale Çankırı Çorum Denizli Diyarbakır Düzce Edirne Elazığ
        Erzincan Erzurum Eskişehir Gaziantep Giresun Gümüşhane Hakkari Hatay Iğdır Isparta İzmir
        İzmit Kahramanmaraş Karabük Karaman Kars Kastamonu Kayseri Kilis Kırıkkale Kırklareli
        Kırşehir Kocaeli Konya Kütahya Malatya Manisa Maraş Mardin Mersin Muğla Muş Nevşehir Niğde
        Ordu Osmaniye Rize Sakarya Samsun Şanlıurfa Siirt Sinop Şırnak Sivas Tekirdağ Tokat Trabzon
        Tunceli Urfa Uşak Van Yalova Yozgat Zonguldak""",
    "Europe/London": """UK Britain Great_Britain England İngiltere Scotland İskoçya Wales Galler
        Manchester""",
    "Europe/Berlin": """CET CEST Bremen Cologne Dortmund Duisburg Düsseldorf Essen Frankfurt Hamburg
        Hannover Köln München Münih Munich Nürnberg Stuttgart""",
    "Europe/Amsterdam": "Holland Rotterdam",
    "Asia/Famagusta": "KKTC Kuzey_Kıbrıs",
}

NO_SUCH_ZONE = N_(
    "I cannot tell that time zone: name a country, a city such as Istanbul, or UTC+3."
)


def zone_named(typed: str) -> str:
    """Return the zone that a full name, a city, a country or an offset from UTC means."""
    if offset := _OFFSET.fullmatch("".join(typed.split())):
        sign, minutes = "+" if offset[1] == "+" else "-", offset[3] or "00"
        hours = int(sign + offset[2])
        if minutes == "00" and -12 <= hours <= 14:
            return f"Etc/GMT{-hours:+}" if hours else "UTC"  # their sign is the other way round
        zone = _PART_HOURS.get(f"{hours:+}:{minutes}")
    elif re.fullmatch(r"Etc/GMT[-+][1-9]\d?", typed.strip()):
        zone = typed.strip() if typed.strip() in available_timezones() else None
    else:
        zone = _place(typed)
    if zone is None:
        raise Refusal(NO_SUCH_ZONE)
    return zone


def _place(typed: str) -> str | None:
    """Look up a place, as in "Ankara", "Türkiye saati" or "Ankara, Türkiye"."""
    name = re.sub(r"(saati|time)$", "", as_typed(typed).rstrip("."))
    zones = {_zones().get(part) for part in re.split("[,/]", name)}
    return _zones().get(name) or (zones.pop() if len(zones) == 1 else None)


def describe_zone(zone: str, now: datetime, language: str) -> str:
    """Name a zone for people, with its present offset: "İstanbul (UTC+3)", or just "UTC+3"."""
    offset = now.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    sign = "-" if offset < timedelta() else "+"
    label = f"UTC{sign}{hours}:{minutes:02}".removesuffix(":00").removesuffix("+0")
    if zone == "UTC" or zone.startswith("Etc/"):
        return label
    city = Locale.parse(language, sep="-").time_zones.get(zone, {}).get("city")
    return f"{city or zone.rpartition('/')[2].replace('_', ' ')} ({label})"


@cache
def _zones() -> dict[str, str]:
    """Map each name to its zone. IST, CST and their kind are left out: each names several."""
    zones = sorted(available_timezones(), key=lambda zone: (zone.startswith("Europe/"), zone))
    places = [zone for zone in zones if "/" in zone and not zone.startswith("Etc/")]
    names = {name: zone for zone in places for name in (zone, zone.rpartition("/")[2])}
    countries = {
        country: own[0]
        for country, own in get_global("territory_zones").items()
        if {*own} <= {*places} and len(set(map(_offsets, own))) == 1
    }
    for locale in (Locale.parse(each, sep="-") for each in (*_NEIGHBOURS, *LANGUAGES)):
        names |= {locale.territories.get(code, code): zone for code, zone in countries.items()}
        cities = ((locale.time_zones.get(zone, {}).get("city"), zone) for zone in places)
        names |= {city: zone for city, zone in cities if city}
    names |= {name: zone for zone, others in _OTHER_NAMES.items() for name in others.split()}
    return {as_typed(name): zone for name, zone in names.items()}


def _offsets(zone: str) -> tuple[object, ...]:
    """Return the zone's offsets from UTC in January and in July."""
    year = datetime.now().year
    return tuple(datetime(year, month, 15, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7))
