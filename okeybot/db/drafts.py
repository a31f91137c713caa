"""Writing a copy of a SQLite database under a draft's name, until the copy is whole."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

SUFFIX = ".okeybot.part"


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Yield an empty file, which replaces `target` on success and is deleted on failure."""
    _sweep(target.parent)
    draft = target.with_name(f"{target.name}.{secrets.token_hex(4)}{SUFFIX}").absolute()
    try:
        draft.touch(mode=0o600)
        yield draft
        draft.replace(target)
    finally:
        _delete(draft)


def _sweep(folder: Path) -> None:
    """Delete the drafts that killed processes left in a folder."""
    for draft in folder.glob(f"*{SUFFIX}"):
        if not _is_being_written(draft):
            _delete(draft)


def _is_being_written(draft: Path) -> bool:
    try:
        uri = f"{draft.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, timeout=0, uri=True)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _delete(draft: Path) -> None:
    for file in (Path(f"{draft}-journal"), draft):
        with suppress(OSError):
            file.unlink()
