import asyncio
import gc
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from okeybot.store.backends import backend_for
from okeybot.store.migrate import migrate


def pytest_collection_finish():
    """As the bot does once it has started: what is loaded by now is never garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


@pytest.fixture(autouse=True)
def logged_errors(request):
    """The bot survives its own bugs by logging them, so an ERROR record fails the test."""
    errors = Errors()
    logging.getLogger().addHandler(errors)
    yield errors.records
    logging.getLogger().removeHandler(errors)
    if "expected_errors" not in request.fixturenames:
        assert not errors.records, "\n".join(map(errors.format, errors.records))


@pytest.fixture
def expected_errors(logged_errors):
    return logged_errors


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "okeybot.db"
    with ThreadPoolExecutor() as thread:  # which leaves the tests' event loop alone
        thread.submit(asyncio.run, migrate(backend_for(f"sqlite:///{path}"))).result()
    return path


@pytest.fixture
def new_database(migrated, tmp_path):
    """An empty SQLite database's URL. Copying one is quicker than migrating it."""
    return f"sqlite:///{shutil.copy(migrated, tmp_path)}"
