"""What a tap leaves for the garbage collector sets how much memory a busy bot needs."""

import gc
from io import BytesIO

import discord
import pytest


@pytest.fixture
def garbage():
    """Gives all that only a collection could have freed."""

    def collect():
        gc.garbage.clear()
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        gc.set_debug(0)
        return gc.garbage

    gc.disable()
    yield collect
    gc.garbage.clear()
    gc.enable()


async def test_turns_leave_no_picture_or_button_for_the_collector(world, ada, garbage):
    await world.seat(ada)
    gc.collect()

    for _ in range(3):
        await ada.turn()

    left = garbage()
    assert any(isinstance(each, discord.Interaction) for each in left)
    assert not [each for each in left if isinstance(each, BytesIO) and not each.closed]
    assert not [each for each in left if isinstance(each, discord.Button)]
