"""The weekly night. Each night is a tournament, and plans the next as it starts or is off."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from okeybot.features.tournaments.model.drafting import new_draft, open_sign_up, set_up_of
from okeybot.features.tournaments.model.values import CHECK_IN, Phase, Tournament

AHEAD = timedelta(days=2)  # how early a night's sign-up is posted
HALF_A_WEEK = timedelta(days=3.5)
LATE = timedelta(minutes=5)  # a restart that holds a check-in up for longer is an outage
MOST_EMPTY_NIGHTS = 3  # in a row


def next_slot(slot: int, zone: ZoneInfo, after: datetime) -> datetime:
    """The first moment after another at which a zone's clock shows this minute of the week."""
    today = after.astimezone(zone).date()
    monday = datetime.combine(today - timedelta(today.weekday()), time(), zone)
    # Adding to a time in a zone moves its clock, so the hour holds through daylight saving.
    nights = ((monday + timedelta(weeks=n, minutes=slot)).astimezone(UTC) for n in (0, 1, 2))
    return next(each for each in nights if each > after)


def run_plan(night: Tournament) -> Tournament:
    """Open a planned night's sign-up when due. Its date follows the zone, and skips outages."""
    assert night.slot is not None and night.starts_at
    after = max(night.now, night.starts_at - HALF_A_WEEK)
    starts_at = next_slot(night.slot, night.clock, after)
    planned = replace(night, starts_at=starts_at, deadline=starts_at - AHEAD)
    if night.now >= starts_at - AHEAD:
        return open_sign_up(planned)
    return night if planned == night else planned


def missed(night: Tournament) -> bool:
    """Whether a weekly night should have started while the bot was down."""
    if not (night.weekly and night.gathering and night.starts_at and night.deadline):
        return False
    allowed = CHECK_IN if night.phase is Phase.SIGN_UP else LATE
    return night.now >= max(night.starts_at, night.deadline + allowed)


def is_last(night: Tournament) -> bool:
    """Whether the series stops with this night, because too few came again."""
    return night.weekly and _empty_nights(night) >= MOST_EMPTY_NIGHTS


def following(before: Tournament, night: Tournament) -> Tournament | None:
    """The next night, if this one has just started or been called off."""
    settled = (night.under_way or night.over) and not (before.under_way or before.over)
    if not settled or night.slot is None or night.starts_at is None or is_last(night):
        return None
    where = night.server_id, night.channel_id, night.organiser_id, night.now
    starts_at = next_slot(night.slot, night.clock, max(night.now, night.starts_at + HALF_A_WEEK))
    return replace(
        new_draft(*where, language=night.language, **set_up_of(night)),
        phase=Phase.PLANNED,
        slot=night.slot,
        starts_at=starts_at,
        deadline=starts_at - AHEAD,
        empty_nights=_empty_nights(night),
    )


def _empty_nights(night: Tournament) -> int:
    return 0 if night.fixtures else night.empty_nights + (night.phase is Phase.DESERTED)
