"""Which rows are about a person. Export and erasure follow these declarations."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Column

from okeybot.db.columns import metadata


class Personal(NamedTuple):
    heading: str | None
    column: Column[Any]
    blank: Sequence[str] | None
    hide: Sequence[str]
    board: bool


def personal(
    heading: str | None,
    column: Column[Any],
    *,
    blank: Sequence[str] | None = None,
    hide: Sequence[str] = (),
    board: bool = False,
) -> None:
    """Declare a column that holds a person's id.

    Their rows are exported under `heading`, if there is one, without the columns in `hide`.
    Erasure deletes them, or with `blank` keeps them and empties this column and those.
    The rows of a `board` have a `server_id`, and go when a moderator takes the person off.
    """
    column.info["personal"] = Personal(heading, column, blank, hide, board)


def declared() -> list[Personal]:
    columns = (column for table in metadata.tables.values() for column in table.c)
    return [column.info["personal"] for column in columns if "personal" in column.info]
