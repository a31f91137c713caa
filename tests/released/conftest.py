import pytest

from okeybot.db import scrubbing
from testkit.chat.world import open_world
from testkit.upgrade import upgrade


@pytest.fixture
async def old(tmp_path, unlimited, monkeypatch):
    # SimCord lets timers run in real time too, and gives up on one that rings late in a tap.
    monkeypatch.setattr(scrubbing, "LOOK_EVERY", 3600)
    async with open_world(f"sqlite:///{tmp_path / 'empty.db'}") as world:
        yield await upgrade(world, tmp_path / "released.db")
