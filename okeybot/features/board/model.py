"""A server's board as it is stored, and when its day turns."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

MORNING, MIDNIGHT = time(9), time(0)
QUIET_AFTER = timedelta(days=7)
MOST_RETURNS = 1  # after a deletion, until the next morning


@dataclass(frozen=True)
class Board:
    server_id: int
    enabled: bool
    channel_id: int  # where a manager posted it; the games channel comes first
    language: str  # that manager's; the server's comes first
    played_at: datetime  # when someone last played there, or the board was turned on
    morning: date | None = None  # the last that has been dealt with; None to post afresh
    posted_in: int | None = None  # the channel of its message
    message_id: int | None = None
    sending_since: datetime | None = None  # a post that may have landed, and has no id yet
    deletions: int = 0  # since the morning

    def quiet(self, now: datetime) -> bool:
        return now - self.played_at >= QUIET_AFTER


def last_morning(now: datetime, zone: str) -> date:
    local = now.astimezone(ZoneInfo(zone))
    return local.date() - timedelta(days=local.time() < MORNING)


def next_time(hour: time, now: datetime, zone: str) -> datetime:
    """The first moment after now at which a zone's clocks show this hour."""
    local = now.astimezone(ZoneInfo(zone))
    day = local.date() + timedelta(days=local.time() >= hour)
    return datetime.combine(day, hour, local.tzinfo).astimezone(UTC)
