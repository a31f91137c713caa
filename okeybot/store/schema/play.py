"""Tables in play, and settings."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Connection,
    Index,
    Integer,
    Text,
)

from okeybot.store.schema.columns import (
    Moment,
    Names,
    OptionalOptions,
    Presets,
    Rows,
    StoredOptions,
    flags,
    key,
    needed,
    sql_table,
    table_key,
)

SLOW_TABLES = 5  # for one person, beside one live table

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
    *flags("solo", "private", "rematch", "hints_when_alone"),
    Column("host_seen", Moment),
    Column("break_until", Moment),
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
    *needed(Boolean, "present"),  # they are at this table now
    *flags("wants_last", "wants_break", "hurried", "behind", "in_channel"),
    Column("hurries", Integer),
    Column("left_in", Integer),
    # The limits on seats: a person has slot 0 for a live table, and the others for slow ones.
    Column("slot", Integer, CheckConstraint(f"slot BETWEEN 0 AND {SLOW_TABLES}", "sitters_slot")),
    Index("sitters_by_slot", "person_id", "slot", unique=True),
    Index("sitters_by_person", "person_id", "present"),
)
entries = sql_table("entries", table_key(), key("number", Integer), *needed(Text, "line"))
own_racks = sql_table(
    "own_racks",
    table_key(),
    key("seat", Integer),
    *needed(Text, "tiles", "marked"),  # "R1 R2 R3|K5 K5", with a bar for each gap
    *needed(Integer, "marked_at"),
)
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
    Column("plain_sort", Text),
    *flags("keep_order"),
    Column("quick_draw", Boolean),
    Column("last_options", OptionalOptions),
)
servers = sql_table(
    "servers",
    key("id"),
    Column("language", Text),
    *needed(StoredOptions, "options"),
    Column("chosen", Names),
    Column("presets", Presets),
    Column("default_preset", Text),
    Column("zone", Text, nullable=False, server_default="UTC"),
    Column("games_channel", BigInteger),
    *flags("threads"),
    Column("role", BigInteger),
    Column("called_at", Moment),
)
callers = sql_table("callers", key("server_id"), key("person_id"))


def append(connection: Connection, lines: Rows) -> None:
    if lines:
        connection.execute(entries.insert(), lines)
