"""What a bad disk does to a SQLite file."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

PAGE = 4096


def zero_page(path, table=None, *, holding=None):
    """The table's root page, or else the page that holds these bytes."""
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage - 1 FROM sqlite_master WHERE name = ?"
        root = connection.execute(query, [table]).fetchone()
    with Path(path).open("r+b") as file:
        file.seek(PAGE * (root[0] if root else file.read().index(holding) // PAGE))
        file.write(bytes(PAGE))


@contextmanager
def no_room(most=40_000):
    """No file can grow past this many bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
