"""The rows of tables in play, and of people's names."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Dialect,
    Double,
    Index,
    Integer,
    Text,
    TypeDecorator,
)

from okeybot.db.columns import Moment, StoredOptions, flags, key, needed, sql_table, table_key
from okeybot.db.personal import personal

SLOW_TABLES = 5  # for one person, beside one live table


class Numbers(TypeDecorator[tuple[int, ...]]):
    impl = JSON
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> tuple[int, ...]:
        return tuple(map(int, value or ()))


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
    Column("secret_until", Moment),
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
    Column("joined_in", Integer),
    Column("left_in", Integer),
    *flags("returned", "sent_off", "came_last", "away_since_deal", "missed_a_hand"),
    Column("hands_out", Numbers),
    # The limits on seats: a person has slot 0 for a live table, and the others for slow ones.
    Column("slot", Integer, CheckConstraint(f"slot BETWEEN 0 AND {SLOW_TABLES}", "sitters_slot")),
    Index("sitters_by_slot", "person_id", "slot", unique=True),
    Index("sitters_by_person", "person_id", "present"),
)
onlookers = sql_table(
    "onlookers",
    table_key(),
    key("arrival", Integer),
    *needed(BigInteger, "person_id"),
    *needed(Text, "name"),
    *needed(Boolean, "queued", "allowed"),
    Column("offered_until", Moment),
    Column("beside", Integer),
    Column("saw", Integer),
    Column("turned_away", Numbers),
    Index("onlookers_by_person", "person_id"),
)
entries = sql_table("entries", table_key(), key("number", Integer), *needed(Text, "line"))
own_racks = sql_table(
    "own_racks",
    table_key(),
    key("seat", Integer),
    *needed(Text, "tiles", "marked"),  # "R1 R2 R3|K5 K5", with a bar for each gap
    *needed(Integer, "marked_at"),
)
# What was left of each clock that runs for hours, when the bot last noted it.
clocks = sql_table("clocks", table_key(), *needed(Text, "alarm"), *needed(Double, "seconds_left"))

addresses = sql_table(
    "addresses",
    table_key(),
    key("owner"),
    *needed(BigInteger, "channel_id", "message_id"),
    Index("addresses_by_owner", "owner"),
)


EVERYWHERE = 0  # the scope that sums up every server and the tables of none

names = sql_table("names", key("person_id"), key("server_id"), *needed(Text, "name"))


personal("seats", sitters.c.person_id)
personal("queues_and_watching", onlookers.c.person_id)
personal("rack_messages", addresses.c.owner)
personal("names", names.c.person_id)
