"""Read a starting time as people type it, in English or Turkish, without guessing."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from okeybot.features.tournaments.model.refusals import TIME_PASSED
from okeybot.features.tournaments.model.time_words import (
    DAYS_AHEAD,
    MINUTES_IN,
    MONTHS,
    PARTS_OF_DAY,
    WEEKDAYS,
    plain_spelling,
)
from okeybot.rules import Refusal
from okeybot.text import N_

FURTHEST = timedelta(days=30)
LONGEST_TIME = 40  # characters

_FILLERS = re.compile(r"\b(in|at|on|the|of|and|ve|sonra|icinde|later|from now|gunu)\b")
_AMOUNT = r"(\d+(?:[.,]\d\d?)?) ?([a-z]+) ?"
_MONTH = "|".join(MONTHS)
_DATE = (
    r"(?<![\d:.])(\d{4}-\d\d?-\d\d?|\d\d?\.\d\d?\.\d{4}|\d\d?\.\d\d?(?= \d\d?:)"
    r"|\d\d?/\d\d?(?:/\d{4})?"
    rf"|\d\d? ?(?:{_MONTH})(?: \d{{4}})?|\b(?:{_MONTH}) \d\d?(?: \d{{4}})?)(?= |$)"
)
_CLOCK = r"(?<![\d.:/-])(?:saat )?(\d\d?)(?:[:.,]?(\d\d)(?::00)?)? ?(?:([ap])m?)?(?= |$)"

BAD_TIME = N_(
    "I could not read that time. Write a delay such as `45 min` or `2 h`, or a time such as "
    "`21:00`, `9 pm`, `tomorrow 21:00` or `2030-12-31 21:00`."
)
BARE_NUMBER = N_("A number alone could be a delay or a time: write `20 min` or `20:00`.")
WHICH_TIME = N_("Which time do you mean?")
WHICH_ZONE = N_("This server has no time zone yet. Whose clock do you mean?")
TOO_FAR = N_("A tournament can start at most {days} days from now.")


class AmbiguousTime(Refusal):
    """The text may mean any of `choices`, which are in UTC and earliest first."""

    def __init__(self, choices: Iterable[datetime]) -> None:
        super().__init__(WHICH_TIME)
        self.choices = tuple(sorted(choices))


class ZoneNeeded(Refusal):
    """The text is a time on the clock, and the server has not chosen its zone."""

    def __init__(self) -> None:
        super().__init__(WHICH_ZONE)


def start_from(typed: str, now: datetime, zone: str | None) -> datetime | None:
    """Return the moment that a delay or a time on the clock means, or None for a blank.

    A time with no day is the next such time in the zone. Raises AmbiguousTime, ZoneNeeded or
    another Refusal.
    """
    if not typed.strip():
        return None
    if len(typed) > LONGEST_TIME:
        raise Refusal(BAD_TIME)
    try:
        readings = _readings(plain_spelling(typed), now, zone)
    except (ValueError, LookupError):
        raise Refusal(BAD_TIME) from None
    except OverflowError:
        raise Refusal(TOO_FAR, days=FURTHEST.days) from None
    if not (ahead := {each for each in readings if each > now}):
        raise Refusal(TIME_PASSED)
    if not (possible := {each for each in ahead if each <= now + FURTHEST}):
        raise Refusal(TOO_FAR, days=FURTHEST.days)
    if len(possible) > 1:
        raise AmbiguousTime(possible)
    return possible.pop()


def _readings(text: str, now: datetime, zone: str | None) -> list[datetime]:
    """List every moment that the text may mean."""
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::[a-z])?>", text):  # Discord's timestamp
        return [datetime.fromtimestamp(int(stamp[1]), UTC)]
    if re.fullmatch(r"(in )?\d+( sonra)?", text):
        raise Refusal(BARE_NUMBER)
    text = " ".join(_FILLERS.sub(" ", text).split())
    if (delay := _delay(text)) is not None:
        return [now + delay]
    place, text = _take_zone(text)
    place = place or (ZoneInfo(zone) if zone else None)
    moments = list(_on_the_clock(text, now.astimezone(place or UTC)))
    if not moments:
        raise ValueError("no such time")
    if not place:  # only now, so that nonsense is called nonsense
        raise ZoneNeeded
    return moments


def _delay(text: str) -> timedelta | None:
    text = re.sub(r"^(\d+ ?h ?\d\d)$", r"\1m", text)
    parts = re.findall(_AMOUNT, text) if re.fullmatch(f"(?:{_AMOUNT})+", text) else []
    if not parts or any(unit not in MINUTES_IN for _amount, unit in parts):
        return None
    return timedelta(minutes=sum(float(n.replace(",", ".")) * MINUTES_IN[u] for n, u in parts))


def _take(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """Return the pattern's first match, and the text without it."""
    found = re.search(pattern, text)
    return found, " ".join(re.sub(pattern, " ", text, count=1).split())


def _take_zone(text: str) -> tuple[tzinfo | None, str]:
    found, text = _take(r"\b(?:(tsi)|utc|gmt(?=[-+]))([-+]\d\d?)?(?= |$)", text)
    if found and found[1]:
        return ZoneInfo("Europe/Istanbul"), text
    return timezone(timedelta(hours=int(found[2] or 0))) if found else None, text


def _on_the_clock(text: str, now: datetime) -> Iterator[datetime]:
    """Yield, for each way to read the day and the hour, the next such moment in `now`'s zone."""
    written, text = _take(_DATE, text)
    later, text = _take(r"(?<![\d:.])(\d\d?) (?:days?|gun)\b", text)
    parts = [word for word in text.split() if word in PARTS_OF_DAY]
    clock, text = _take(_CLOCK, " ".join(word for word in text.split() if word not in parts))
    words, today = text.split(), now.date()

    if written:
        days = [[_date(written[1], words, today)]]
    elif later and not words:
        days = [[today + timedelta(int(later[1]))]]
    else:
        days = _days(words, today)
    if later and (written or words):
        raise ValueError("two days")
    # Beside a date in digits, a time with minutes is on the 24-hour clock.
    formal = bool(written and not re.search("[a-z]", written[1]))
    hours, minute = _hours(clock, parts, formal=formal, has_day=bool(written or later or words))

    for hour in hours:
        for run in days:
            if hour >= 24 and run[0] == today and not written and not {*words} & {*WEEKDAYS}:
                run = [today - timedelta(1), *run]  # after midnight, tonight began yesterday
            found = [_moments(day, hour, minute, now.tzinfo) for day in run]
            yield from next((each for each in found if each and each[-1] > now), found[-1])


def _hours(
    clock: re.Match[str] | None, parts: list[str], *, formal: bool, has_day: bool
) -> tuple[list[int], int]:
    """Return the hours that a clock may mean, counted from its day's start, and its minute."""
    if not clock and not {"noon", "midday", "oglen", "ogleyin", "midnight"} & {*parts}:
        raise ValueError("no hour")
    digits, minutes, half = clock.groups() if clock else ("12", None, None)
    hour = int(digits)
    if hour > 24 or (half and not 1 <= hour <= 12):
        raise ValueError("no such hour")
    if half:
        hours = [hour % 12 + 12 * (half == "p")]
    elif hour > 12 or digits.startswith("0") or (formal and minutes and not parts):
        hours = [hour]
    elif hour == 12 and minutes and has_day and not parts:
        hours = [12]
    else:
        hours = [hour % 12, hour % 12 + 12] if hour < 12 else [12, 24]
    if parts:
        on_the_dial = {each % 24 for each in hours}
        hours = [
            each
            for each in range(48)
            if each % 24 in on_the_dial and all(each in PARTS_OF_DAY[part] for part in parts)
        ]
    return hours, int(minutes or 0)


def _moments(day: date, hour: int, minute: int, zone: tzinfo | None) -> list[datetime]:
    """List the moments at which the clock shows this: none or two on the night that it changes."""
    shown = datetime.combine(day + timedelta(hour // 24), time(hour % 24, minute))
    both = {shown.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)}
    return sorted(each for each in both if each.astimezone(zone).replace(tzinfo=None) == shown)


def _days(words: list[str], today: date) -> list[list[date]]:
    """List the readings of a day's name. Each is its days, of which the first ahead counts."""
    week = timedelta(7)
    if not words:
        return [[today, today + timedelta(1)]]
    if not (weekday := [word for word in words if word in WEEKDAYS]):
        (word,) = words
        return [[today + timedelta(DAYS_AHEAD[word])]]
    words = [word for word in words if word != weekday[0]]
    this_week = today + timedelta(WEEKDAYS[weekday[0]] - today.weekday())
    coming = this_week if this_week >= today else this_week + week
    match words:
        case [] | ["this" | "bu"]:
            return [[coming, coming + week]]
        case ["next"] if this_week > today:  # people disagree on this one
            return [[this_week], [this_week + week]]
        case ["next" | "haftaya"]:
            return [[this_week + week]]
        case [word] if today + timedelta(DAYS_AHEAD[word]) == coming:
            return [[coming]]
    raise ValueError("no such day")


def _date(written: str, weekday: list[str], today: date) -> date:
    """Read a date, which must fall on the weekday if one is named. With no year, the nearest."""
    numbers = [int(each) for each in re.findall(r"\d+", written)]
    if month := re.search("[a-z]+", written):
        numbers.insert(1, MONTHS[month[0]])
    elif "-" in written:
        numbers.reverse()
    first, second, *year = numbers
    # With dots the day comes first everywhere. With slashes that depends on the country.
    orders = {(first, second), (second, first)} if "/" in written else {(first, second)}
    ((day, number),) = (order for order in orders if order[1] <= 12)
    dates = []
    for each in year or (today.year, today.year + 1):
        with suppress(ValueError):
            dates.append(date(each, number, day))
    found = min(dates, key=lambda each: abs(each - today))
    if any(WEEKDAYS[word] != found.weekday() for word in weekday):
        raise ValueError("another weekday")
    return found
