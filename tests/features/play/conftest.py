import pytest

from testkit.chat.yuzbir import set_scene


@pytest.fixture
async def scene(world, ada, bora):
    """Ada at 101 against Bora, who sits after her, so the table stands still after her throw."""

    async def scene(rack, *, table_options=None, **position):
        await world.seat(ada, bora, game="101", **table_options or {})
        await set_scene(world, rack, **position)

    return scene
