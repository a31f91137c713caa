"""What can go wrong, in words that are safe to log: a statement's values may hold a wall."""

import errno
import re
import sqlite3

from sqlalchemy.exc import (
    DataError,
    DBAPIError,
    IntegrityError,
    ProgrammingError,
    SQLAlchemyError,
    StatementError,
)


class StoreError(Exception):
    """The database could not be opened, read or written."""


class Unreadable(Exception):
    """The database works, but this table's rows are corrupt or in an unknown format."""


class Permanent(StoreError):
    """A fault that waiting will not mend: somebody has to change a setting or a file."""


class Misconfigured(Permanent):
    """The URL, or the place that it names, cannot be used as it is."""


class Damaged(Permanent, Unreadable):
    """A part of the database is corrupt. The rest may work."""


class InUse(StoreError):
    """Another okeybot has claimed the database."""


class Lost(StoreError):
    """Another okeybot has had this one's shards, so this one can store nothing more."""


class Conflict(StoreError):
    """A write broke a key or a limit, so nothing was stored."""


class TooNew(Permanent):
    """A later release has upgraded the database."""


class Full(StoreError):
    """There is no room to write."""


_DAMAGED = "it is damaged, so restore a backup"
DAMAGED_FILE = f"{_DAMAGED}, with no old -wal file beside it"
DISK_FULL = "the disk is full, so make room"
_LOCKED = "another program has it locked"
# By SQLite's result code, PostgreSQL's SQLSTATE or the system's errno.
_KNOWN: dict[object, tuple[type[StoreError], str]] = {
    sqlite3.SQLITE_CORRUPT: (Damaged, DAMAGED_FILE),
    sqlite3.SQLITE_NOTADB: (Damaged, "it is not a database, or is damaged"),
    sqlite3.SQLITE_FULL: (Full, DISK_FULL),
    sqlite3.SQLITE_BUSY: (StoreError, _LOCKED),
    **dict.fromkeys(("XX001", "XX002"), (Damaged, _DAMAGED)),
    **dict.fromkeys(("53100", "ENOSPC", "EDQUOT", "EFBIG"), (Full, DISK_FULL)),
    "55P03": (StoreError, _LOCKED),
    **dict.fromkeys((sqlite3.SQLITE_READONLY, "EROFS"), (Misconfigured, "it is read-only")),
    **dict.fromkeys(("EACCES", "42501"), (Misconfigured, "permission is denied")),
    "ENAMETOOLONG": (Misconfigured, "its name is too long"),
}
# libpq gives no code for a connection that fails, only words.
_WRONG_URL = re.compile(
    r'password authentication failed|no password supplied|(database|role) ".*" does not exist'
    r"|invalid \S+ value|bad value for"
)


def _cause(error: BaseException) -> BaseException:
    return (error.orig or error) if isinstance(error, StatementError) else error


def _code(error: BaseException) -> object:
    cause = _cause(error)
    if isinstance(cause, OSError):
        return errno.errorcode.get(cause.errno or 0)
    # The low byte of SQLite's code is the kind, and the rest is detail.
    return getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF


def is_outage(error: BaseException) -> bool:
    """Say whether the whole database is at fault, and not one part or one write."""
    if known := _KNOWN.get(_code(error)):
        return known[0] is not Damaged
    if state := getattr(_cause(error), "sqlstate", None):
        return not state.startswith(("22", "23"))  # bad data, or a broken constraint
    if isinstance(error, DataError | ProgrammingError):  # a value that the driver would not send
        return False
    outage = isinstance(error, DBAPIError | sqlite3.Error | OSError | StoreError)
    return outage and not isinstance(error, IntegrityError | Damaged)


def failure(what: str, error: Exception) -> StoreError:
    """Turn any error into a StoreError of the right kind, whose one line begins with `what`."""
    if isinstance(error, StoreError):
        return type(error)(*error.args)
    cause = _cause(error)
    kind, reason = _KNOWN.get(_code(error), (StoreError, ""))
    if isinstance(error, IntegrityError):
        kind, reason = Conflict, "it does not agree with what is stored already"
    elif isinstance(cause, TimeoutError):
        reason = "it did not answer in time"
    elif (is_outage(error) or _WRONG_URL.match(str(cause))) and not reason:
        reason = str(cause).partition("\n")[0].rstrip(".")  # drivers quote values after that
        reason = " ".join(reason.split())
        kind = Misconfigured if _WRONG_URL.search(reason) else kind
    refusal = kind(f"{what}: {reason or type(cause).__name__}.")
    if not isinstance(error, SQLAlchemyError | sqlite3.Error) and not is_outage(error):
        refusal.__cause__ = error  # a bug of ours, whose traceback is wanted
    refusal.__suppress_context__ = True
    return refusal
