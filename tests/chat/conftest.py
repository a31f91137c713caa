import pytest

from okeybot.chat.transport import api
from tests.chat.world import open_world
from tests.store.databases import database_url  # noqa: F401
from tests.tables.dealer import dealer  # noqa: F401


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
