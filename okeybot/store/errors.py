"""What can go wrong, in words that are safe to log: a statement's values may hold a wall."""

import errno
import sqlite3

from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError, StatementError


class StoreError(Exception):
    """The database could not be opened, read or written."""


class Unreadable(Exception):
    """The database works, but this table's rows are corrupt or in an unknown format."""


class Damaged(StoreError, Unreadable):
    """A part of the database is corrupt. The rest may work, and waiting will not help."""


class InUse(StoreError):
    """Another okeybot has claimed the database."""


class Lost(StoreError):
    """Another okeybot has had this one's shards, so this one can store nothing more."""


class Conflict(StoreError):
    """A key or a limit forbids it, so nothing was stored."""


class TooNew(StoreError):
    """A later release has upgraded the database."""


class Full(StoreError):
    """There is no room to write."""


DAMAGED = "it is damaged, so restore a backup"
_FULL = "the disk is full, so make room"
_LOCKED = "another program has it locked"
# By SQLite's result code, PostgreSQL's SQLSTATE or the system's errno.
_KNOWN: dict[object, tuple[type[StoreError], str]] = {
    sqlite3.SQLITE_CORRUPT: (Damaged, DAMAGED),
    sqlite3.SQLITE_NOTADB: (Damaged, "it is not a database, or is damaged"),
    sqlite3.SQLITE_FULL: (Full, _FULL),
    sqlite3.SQLITE_BUSY: (StoreError, _LOCKED),
    **dict.fromkeys(("XX001", "XX002"), (Damaged, DAMAGED)),
    **dict.fromkeys(("53100", "ENOSPC", "EDQUOT", "EFBIG"), (Full, _FULL)),
    "55P03": (StoreError, _LOCKED),
}


def _cause(error: BaseException) -> BaseException:
    return (error.orig or error) if isinstance(error, StatementError) else error


def _code(error: BaseException) -> object:
    cause = _cause(error)
    if isinstance(cause, OSError):
        return errno.errorcode.get(cause.errno or 0)
    # The low byte of SQLite's code is the kind, and the rest is detail.
    return getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF


def is_outage(error: BaseException) -> bool:
    """Whether the whole database is at fault, and not one part, or what it was asked to store."""
    if known := _KNOWN.get(_code(error)):
        return known[0] is not Damaged
    if state := getattr(_cause(error), "sqlstate", None):
        return not state.startswith(("22", "23"))  # bad data, or a broken constraint
    outage = isinstance(error, DBAPIError | sqlite3.Error | OSError | StoreError)
    return outage and not isinstance(error, IntegrityError | Damaged)


def failure(what: str, error: Exception) -> StoreError:
    if isinstance(error, StoreError):
        return type(error)(*error.args)
    cause = _cause(error)
    kind, reason = _KNOWN.get(_code(error), (StoreError, ""))
    if isinstance(error, IntegrityError):
        kind, reason = Conflict, "it does not agree with what is stored already"
    elif isinstance(cause, TimeoutError):
        reason = "it did not answer in time"
    elif is_outage(error) and not reason:
        reason = str(cause).partition("\n")[0].rstrip(".")  # drivers quote values after that
    refusal = kind(f"{what}: {reason or type(cause).__name__}.")
    if not isinstance(error, SQLAlchemyError | sqlite3.Error) and not is_outage(error):
        refusal.__cause__ = error  # a bug of ours, whose traceback is wanted
    refusal.__suppress_context__ = True
    return refusal
