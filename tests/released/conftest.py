import pytest

from testkit.chat.world import open_world
from testkit.upgrade import upgrade


@pytest.fixture
async def old(tmp_path, unlimited):
    async with open_world(f"sqlite:///{tmp_path / 'empty.db'}") as world:
        yield await upgrade(world, tmp_path / "released.db")
