"""What moderators have decided."""

from sqlalchemy import BigInteger, Column, Index, Integer, Text

from okeybot.db.columns import Moment, key, needed, sql_table
from okeybot.db.personal import personal

bars = sql_table(
    "bars",
    key("server_id"),
    key("mark", Text),  # see `bar_mark`
    Column("person_id", BigInteger),
    *needed(Moment, "at"),
    Index("bars_by_person", "person_id"),
)
rulings = sql_table(
    "rulings",
    key("server_id"),
    key("number", Integer),
    *needed(Text, "kind"),
    Column("moderator_id", BigInteger),
    Column("person_id", BigInteger),
    Column("table_id", BigInteger),
    *needed(Moment, "at"),
    Index("rulings_by_moderator", "moderator_id"),
    Index("rulings_by_person", "person_id"),
)

personal("bars", bars.c.person_id, blank=[], hide=["mark"])
personal("moderated", rulings.c.person_id, blank=[], hide=["moderator_id"])
personal("as_moderator", rulings.c.moderator_id, blank=[], hide=["person_id"])
