"""What can go wrong, in words that are safe to log: a statement's values may hold a wall."""

import sqlite3

from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError, StatementError

_CONFLICT = IntegrityError | sqlite3.IntegrityError


class StoreError(Exception):
    """The database could not be opened, read or written."""


class Unreadable(Exception):
    """The database works, but this table's rows are corrupt or in an unknown format."""


def is_outage(error: BaseException) -> bool:
    """Whether the database is at fault, as opposed to what it was asked to store."""
    cause = error.orig if isinstance(error, StatementError) else error
    if state := getattr(cause, "sqlstate", None):
        return not state.startswith(("22", "23"))  # bad data, or a broken constraint
    if isinstance(error, DBAPIError | sqlite3.Error):
        return not isinstance(error, _CONFLICT)
    return isinstance(error, OSError | StoreError)


def failure(what: str, error: Exception) -> StoreError:
    if isinstance(error, StoreError):
        return StoreError(*error.args)
    cause = (error.orig or error) if isinstance(error, StatementError) else error
    if isinstance(error, _CONFLICT):
        reason = "it does not agree with what is stored already"
    elif isinstance(cause, TimeoutError):
        reason = "it did not answer in time"
    elif is_outage(error):
        # Drivers quote values after the first line.
        reason = str(cause).partition("\n")[0].rstrip(".")
    else:
        reason = ""
    refusal = StoreError(f"{what}: {reason or type(cause).__name__}.")
    if not isinstance(error, SQLAlchemyError | sqlite3.Error) and not is_outage(error):
        refusal.__cause__ = error  # a bug of ours, whose traceback is wanted
    refusal.__suppress_context__ = True
    return refusal
