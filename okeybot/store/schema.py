"""Every table of the database. A change here needs a revision in migrations/."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Insert,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)
from sqlalchemy.dialects import postgresql, sqlite

from okeybot.tables import Options

FORMAT = 1  # of a table's rows and log lines, and of stored options
EVERYWHERE = 0  # the scope that sums up every server and the bot's DM


class Moment(TypeDecorator[datetime]):
    """Kept in UTC with no zone, which both databases sort alike."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class StoredOptions(TypeDecorator[Options]):
    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: Options | None, dialect: Dialect) -> Any:
        return value and {"format": FORMAT, **value.values}

    def process_result_value(self, value: Any, dialect: Dialect) -> Options:
        if not isinstance(value, dict) or value.pop("format", None) != FORMAT:
            raise ValueError("options in an unknown format")
        return Options.of(**value)


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)


def _key(name: str, kind: Any = BigInteger, *more: Any) -> Column[Any]:
    return Column(name, kind, *more, primary_key=True, autoincrement=False)


def _table_key() -> Column[Any]:
    return _key("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE"))


def _needed(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _counts(*names: str) -> list[Column[Any]]:
    return [Column(name, Integer, nullable=False, server_default="0") for name in names]


def _table(name: str, *parts: Any) -> Table:
    return Table(name, metadata, *parts, sqlite_with_rowid=False)


# Tables in play

tables = _table(
    "tables",
    _key("id"),
    *_needed(Integer, "format"),
    Column("server_id", BigInteger),
    *_needed(BigInteger, "channel_id"),
    *_needed(Text, "language", "stage"),
    *_needed(StoredOptions, "options"),
    *_needed(Moment, "since"),
    Column("closed_because", Text),
    Column("solo", Boolean, nullable=False, server_default="0"),
    Index("tables_by_stage", "stage", "since"),
)
sitters = _table(
    "sitters",
    _table_key(),
    _key("arrival", Integer),
    *_needed(BigInteger, "person_id"),
    *_needed(Text, "name", "role"),
    *_needed(Integer, "seat", "timeouts"),
    *_needed(Boolean, "host", "late", "ready", "wants_end"),
    *_needed(Boolean, "present"),  # this is the one table that they are at
    Index("sitters_by_person", "person_id", "present"),
)
entries = _table("entries", _table_key(), _key("number", Integer), *_needed(Text, "line"))
addresses = _table(
    "addresses",
    _table_key(),
    _key("owner"),
    *_needed(BigInteger, "channel_id", "message_id"),
    Index("addresses_by_owner", "owner"),
)

# Settings

people = _table(
    "people",
    _key("id"),
    Column("language", Text),
    *_needed(Text, "locale"),
    *_needed(Boolean, "dm_rack", "reminders", "sort_pairs"),
    Column("dm_channel_id", BigInteger),
)
servers = _table(
    "servers", _key("id"), Column("language", Text), *_needed(StoredOptions, "options")
)
names = _table("names", _key("person_id"), _key("server_id"), *_needed(Text, "name"))

# Results

hands = _table(
    "hands",
    _table_key(),
    _key("number", Integer),
    Column("finisher", Integer),
    *_needed(Boolean, "pairs", "okey", "elden", "void", "with_people"),
    *_needed(JSON, "changes", "scores"),
    *_needed(Moment, "at"),
)
hand_seats = _table(
    "hand_seats",
    _table_key(),
    _key("number", Integer),
    _key("person_id"),
    *_needed(Integer, "seat"),
    *_needed(Moment, "at"),
    Index("hand_seats_by_person", "person_id", "at"),
)
matches = _table(
    "matches",
    _table_key(),
    Column("server_id", BigInteger),
    *_needed(StoredOptions, "options"),
    *_needed(JSON, "scores", "winners"),
    *_needed(Boolean, "with_people"),
    *_needed(Moment, "at"),
)
match_seats = _table(
    "match_seats",
    _table_key(),
    _key("arrival", Integer),
    Column("person_id", BigInteger),  # neither id nor name for someone who was forgotten
    Column("name", Text),
    Column("server_id", BigInteger),
    *_needed(Integer, "seat"),
    *_needed(Boolean, "won", "gave_up"),
    *_needed(Moment, "at"),
    Index("match_seats_by_person", "person_id", "at", "table_id"),
    Index("match_seats_by_member", "person_id", "server_id", "at", "table_id"),
)
ratings = _table(
    "ratings",
    _key("person_id"),
    _key("server_id"),
    _key("game", Text),
    _key("number", Integer),  # their first rated match is 1
    *_needed(BigInteger, "table_id"),
    *_needed(Double, "mu", "sigma"),
    *_needed(Integer, "before", "after"),
    *_needed(Moment, "at"),
    Index("ratings_by_table", "table_id"),
)

# Running sums, so that no screen has to add up results. A scope is a server's id or EVERYWHERE.

BOARD = ("server_id", "game", "with_people", "period")
standings = _table(
    "standings",
    _key("person_id"),
    _key("server_id"),
    _key("game", Text),
    _key("with_people", Boolean),
    _key("period", Text),
    *_counts("wins", "matches", "hands_won", "hands"),
    Column("rating", Integer),  # after their last rated match of the period
    Index("standings_by_wins", *BOARD, "wins", "hands_won", "person_id"),
    Index("standings_by_rating", *BOARD, "rating", "person_id"),
)
totals = _table(
    "totals",
    _key("person_id"),
    _key("scope"),
    *_counts("listed"),  # the length of their history, which has single hands too
    *_counts("matches", "wins", "streak", "best_streak", "hands", "hands_won"),
    *_counts("finishes", "pairs", "okey", "elden", "plain"),
)
levels = _table(
    "levels", _key("person_id"), _key("scope"), _key("level", Text), *_counts("matches", "wins")
)
rivals = _table(
    "rivals",
    _key("person_id"),
    _key("scope"),
    _key("rival_id"),
    *_counts("matches", "ahead", "behind"),
    Index("rivals_by_rival", "rival_id"),
)

Rows = list[dict[str, Any]]


def append(connection: Connection, lines: Rows) -> None:
    if lines:
        connection.execute(entries.insert(), lines)


def put(connection: Connection, table: Table, rows: Rows) -> None:
    """Insert these rows, or overwrite the columns that they give."""
    if rows:
        connection.execute(_upsert(connection.dialect.name, table, tuple(rows[0]), False), rows)


def add(connection: Connection, table: Table, rows: Rows) -> None:
    """Insert these rows, or add their numbers to those that are there."""
    if rows:
        connection.execute(_upsert(connection.dialect.name, table, tuple(rows[0]), True), rows)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...], adding: bool) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    changes = {
        name: table.c[name] + insert.excluded[name] if adding else insert.excluded[name]
        for name in columns
        if not table.c[name].primary_key
    }
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
