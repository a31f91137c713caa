"""A starting time as people type it, in English or Turkish: a delay, or a time on the clock."""

import re
from datetime import UTC, date, datetime, time, timedelta
from unicodedata import combining, normalize
from zoneinfo import ZoneInfo

from okeybot.tables.refusals import Refused
from okeybot.tables.tournaments.values import Why

FURTHEST = timedelta(days=30)
LONGEST_TIME = 40  # characters

_UNITS = {
    unit: minutes
    for minutes, units in (
        (1, "m min mins minute minutes dk dak dakika"),
        (60, "h hr hrs hour hours sa saat"),
        (24 * 60, "d day days gun"),
    )
    for unit in units.split()
}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "bugun": 0, "tomorrow": 1, "yarin": 1}
_WEEKDAYS = {
    name: number
    for names in (
        "monday tuesday wednesday thursday friday saturday sunday",
        "mon tue wed thu fri sat sun",
        "pazartesi sali carsamba persembe cuma cumartesi pazar",
    )
    for number, name in enumerate(names.split())
}
_FILLERS = re.compile(r"\b(in|at|on|and|ve|sonra)\b|['’][dt][ae]\b|^\+|,(?!\d)")
_AMOUNT = r"(\d+(?:[.,]\d\d?)?) ?([a-z]+) ?"
_CLOCK = re.compile(r"(?<![\d.:/-])(?:saat )?(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.?m\.?)?(?= |$)")


def start_from(typed: str, now: datetime, zone: str) -> datetime | None:
    """None if it is blank. A time with no day is the next such time in the zone."""
    letters = normalize("NFKD", typed).casefold().replace("ı", "i")
    text = "".join(each for each in letters if not combining(each))
    if not typed.strip():
        return None
    if len(typed) > LONGEST_TIME:
        raise Refused(Why.BAD_TIME)
    if (text := " ".join(_FILLERS.sub(" ", text).split())).isdecimal():
        raise Refused(Why.BARE_NUMBER)
    try:
        delay = _delay(text)
        start = _on_the_clock(text, now, ZoneInfo(zone)) if delay is None else now + delay
    except (ValueError, LookupError):
        raise Refused(Why.BAD_TIME) from None
    except OverflowError:
        start = datetime.max.replace(tzinfo=UTC)
    if start <= now:
        raise Refused(Why.TIME_PASSED)
    if start > now + FURTHEST:
        raise Refused(Why.TOO_FAR, days=FURTHEST.days)
    return start


def _delay(text: str) -> timedelta | None:
    text = re.sub(r"^(\d+ ?h ?\d\d)$", r"\1m", text)
    parts = re.findall(_AMOUNT, text) if re.fullmatch(f"(?:{_AMOUNT})+", text) else []
    if not parts or any(unit not in _UNITS for _amount, unit in parts):
        return None
    return timedelta(minutes=sum(float(n.replace(",", ".")) * _UNITS[unit] for n, unit in parts))


def _on_the_clock(text: str, now: datetime, zone: ZoneInfo) -> datetime:
    (found,) = _CLOCK.finditer(text)
    hour, minute, half = int(found[1]), found[2], found[3]
    day = (text[: found.start()] + text[found.end() :]).strip()
    if day == "tonight" and not half and hour < 12:
        half = "p"
    if (half and not 1 <= hour <= 12) or (not (half or minute) and hour <= 12):
        raise ValueError("the morning or the evening?")
    clock = time(hour % 12 + 12 * (half == "p") if half else hour, int(minute or 0), tzinfo=zone)
    days = _days(day, now.astimezone(zone).date())
    moments = [datetime.combine(each, clock).astimezone(UTC) for each in days]
    return next((each for each in moments if each > now), moments[0])


def _days(text: str, today: date) -> list[date]:
    """The days that it may mean, nearest first."""
    if not text:
        return [today, today + timedelta(1)]
    if text in _DAYS_AHEAD:
        return [today + timedelta(_DAYS_AHEAD[text])]
    if text in _WEEKDAYS:
        ahead = (_WEEKDAYS[text] - today.weekday()) % 7
        return [today + timedelta(ahead), today + timedelta(ahead + 7)]
    # With dots the day comes first everywhere. With slashes that depends on the country.
    if dotted := re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4})", text):
        return [date(*map(int, reversed(dotted.groups())))]
    return [date.fromisoformat(text)]
