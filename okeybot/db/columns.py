"""What the database's tables are made of, and how rows are put in them."""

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
    ForeignKey,
    Insert,
    Integer,
    MetaData,
    Table,
    TypeDecorator,
)
from sqlalchemy.dialects import postgresql, sqlite

from okeybot.tables import Options

FORMAT = 1  # of a table's rows and log lines, and of stored options


class Moment(TypeDecorator[datetime]):
    """A time, stored in UTC with no zone, which both databases sort alike."""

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


class OptionalOptions(StoredOptions):
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return value and super().process_result_value(value, dialect)


class Presets(TypeDecorator[dict[str, Options]]):
    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: dict[str, Options] | None, dialect: Dialect) -> Any:
        return value and {name: options.values for name, options in value.items()}

    def process_result_value(self, value: Any, dialect: Dialect) -> dict[str, Options]:
        return {name: Options.of(**values) for name, values in (value or {}).items()}


class Names(TypeDecorator[tuple[str, ...]]):
    impl = JSON
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> tuple[str, ...]:
        return tuple(value or ())


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)


def key(name: str, kind: Any = BigInteger, *more: Any) -> Column[Any]:
    return Column(name, kind, *more, primary_key=True, autoincrement=False)


def table_key() -> Column[Any]:
    return key("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE"))


def needed(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def flags(*names: str, default: bool = False) -> list[Column[Any]]:
    return [Column(name, Boolean, nullable=False, server_default=f"{default:d}") for name in names]


def counts(*names: str) -> list[Column[Any]]:
    return [Column(name, Integer, nullable=False, server_default="0") for name in names]


def sql_table(name: str, *parts: Any) -> Table:
    return Table(name, metadata, *parts, sqlite_with_rowid=False)


Rows = list[dict[str, Any]]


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
