import pytest

from okeybot.chat.delivery import budget
from tests.chat.world import open_world
from tests.store.databases import database_url  # noqa: F401
from tests.tables.dealer import dealer  # noqa: F401


@pytest.fixture
def unlimited(monkeypatch):
    """SimCord's clock stands still between taps, so the budget would never fill up again."""
    monkeypatch.setattr(budget.Lane, "reserve", lambda lane: 0)
    monkeypatch.setattr(budget, "MOST_IN_A_SECOND", 10_000)


@pytest.fixture
async def world(tmp_path, dealer, unlimited):  # noqa: F811
    async with open_world(f"sqlite:///{tmp_path / 'okeybot.db'}") as world:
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
