import asyncio
import gc
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from okeybot.chat.transport import api
from okeybot.db.backends import backend_for
from okeybot.db.migrate import migrate
from testkit.chat.world import open_world
from testkit.dealer import dealer  # noqa: F401
from testkit.evening import open_evening
from testkit.store.databases import database_url, store  # noqa: F401
from testkit.store.releases import next_release  # noqa: F401


def pytest_configure(config):
    """Keep each worker to one core: its threads take turns, and waking one elsewhere is slow."""
    if hasattr(config, "workerinput") and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        number = int(config.workerinput["workerid"].removeprefix("gw"))
        os.sched_setaffinity(0, {cores[number % len(cores)]})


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


@pytest.fixture
def unlimited(monkeypatch):
    """SimCord's clock stands still between taps, so calls would wait for the limiter."""
    monkeypatch.setattr(api, "BURST", 10**9)


@pytest.fixture
async def world(new_database, dealer, unlimited):  # noqa: F811
    async with open_world(new_database, dealer) as world:
        yield world


@pytest.fixture
def ada(world):
    return world.person("Ada")


@pytest.fixture
def bora(world):
    return world.person("Bora")


@pytest.fixture
def can(world):
    return world.person("Can")


@pytest.fixture
async def evening(new_database, dealer):  # noqa: F811
    async with open_evening(new_database, dealer) as evening:
        yield evening


@pytest.fixture
def app(evening):
    return evening.app
