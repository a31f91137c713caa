"""Daily deals, and people's tries at them."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Index, Text

from okeybot.db.columns import Moment, flags, key, needed, sql_table
from okeybot.db.personal import personal

days = sql_table(
    "daily_days",
    key("id"),
    *needed(BigInteger, "server_id"),
    *needed(Date, "date"),
    Column("zone", Text, nullable=False, server_default="UTC"),
    *needed(Moment, "ends"),
    *needed(Boolean, "closed"),  # its tables are, and its marks are gone
    *needed(JSON, "fingerprints", "par"),
    Index("daily_days_by_date", "server_id", "date", unique=True),
    Index("daily_days_by_closed", "closed"),
)
# Apart, so that no board ever reads a wall.
logs = sql_table("daily_logs", key("day_id"), *needed(Text, "log"))
tries = sql_table(
    "daily_tries",
    key("day_id"),
    key("person_id"),
    *needed(BigInteger, "server_id", "table_id"),
    *needed(JSON, "hands"),
    *flags("shared"),
    *needed(Moment, "at"),
    Index("daily_tries_by_person", "person_id"),
)
# A hash for each try. It outlasts an erasure until the day ends, or that would buy a second try.
marks = sql_table("daily_marks", key("day_id"), key("mark", Text))
reminders = sql_table(
    "daily_reminders",
    key("person_id"),
    key("server_id"),
    *needed(BigInteger, "channel_id"),
    Column("sent_for", Date),
    Column("sent_in", BigInteger),
    Column("message_id", BigInteger),
    Index("daily_reminders_by_server", "server_id"),
)

personal("daily_reminders", reminders.c.person_id)
personal("daily_deals", tries.c.person_id, board=True)
