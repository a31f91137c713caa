"""Which rows are about a person. Export and erasure follow these declarations."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Column

from okeybot.store.schema.columns import metadata


class Personal(NamedTuple):
    heading: str | None
    column: Column[Any]
    blank: Sequence[str] | None
    hide: Sequence[str]


def personal(
    heading: str | None,
    column: Column[Any],
    *,
    blank: Sequence[str] | None = None,
    hide: Sequence[str] = (),
) -> None:
    """Declare a column that holds a person's id.

    Their rows are exported under `heading`, if there is one, without the columns in `hide`.
    Erasure deletes them, or with `blank` keeps them and empties this column and those.
    """
    column.info["personal"] = Personal(heading, column, blank, hide)


def declared() -> list[Personal]:
    columns = (column for table in metadata.tables.values() for column in table.c)
    return [column.info["personal"] for column in columns if "personal" in column.info]
