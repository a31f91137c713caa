"""A server's days and seasons."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, func, select

from okeybot.core.store.settings_schema import servers
from okeybot.features.scores.schema import seasons


def day_of(connection: Connection, server_id: int | None, moment: datetime) -> date:
    zone = connection.scalar(select(servers.c.zone).filter_by(id=server_id))
    return moment.astimezone(ZoneInfo(zone or "UTC")).date()


def season_of(connection: Connection, server_id: int | None) -> int:
    """The present season's number. The first is 1."""
    closed = select(func.count()).where(seasons.c.server_id == server_id)
    return 1 + connection.execute(closed).scalar_one()
