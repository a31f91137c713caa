"""Tables in play, and settings."""

from sqlalchemy import BigInteger, Boolean, Column, Connection, Index, Integer, Text

from okeybot.store.schema.columns import (
    Moment,
    Rows,
    StoredOptions,
    key,
    needed,
    sql_table,
    table_key,
)

tables = sql_table(
    "tables",
    key("id"),
    *needed(Integer, "format"),
    Column("server_id", BigInteger),
    *needed(BigInteger, "channel_id"),
    *needed(Text, "language", "stage"),
    *needed(StoredOptions, "options"),
    *needed(Moment, "since"),
    Column("closed_because", Text),
    Column("solo", Boolean, nullable=False, server_default="0"),
    Column("contest_kind", Text),
    Column("contest_id", BigInteger),
    Index("tables_by_contest", "contest_id"),
    Index("tables_by_stage", "stage", "since"),
)
sitters = sql_table(
    "sitters",
    table_key(),
    key("arrival", Integer),
    *needed(BigInteger, "person_id"),
    *needed(Text, "name", "role"),
    *needed(Integer, "seat", "timeouts"),
    *needed(Boolean, "host", "late", "ready", "wants_end"),
    *needed(Boolean, "present"),  # this is the one table that they are at
    Index("sitters_by_person", "person_id", "present"),
)
entries = sql_table("entries", table_key(), key("number", Integer), *needed(Text, "line"))
addresses = sql_table(
    "addresses",
    table_key(),
    key("owner"),
    *needed(BigInteger, "channel_id", "message_id"),
    Index("addresses_by_owner", "owner"),
)

# Settings

people = sql_table(
    "people",
    key("id"),
    Column("language", Text),
    *needed(Text, "locale"),
    *needed(Boolean, "dm_rack", "reminders", "sort_pairs"),
    Column("dm_channel_id", BigInteger),
)
servers = sql_table(
    "servers", key("id"), Column("language", Text), *needed(StoredOptions, "options")
)


def append(connection: Connection, lines: Rows) -> None:
    if lines:
        connection.execute(entries.insert(), lines)
