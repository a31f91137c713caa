"""A running bot seldom collects garbage, so a tap must be freed without that."""

import gc
from collections import Counter
from io import BytesIO

import discord
import pytest

HEAVY = (BytesIO, discord.Interaction, discord.Button)


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()


def census():
    return Counter(type(each) for each in gc.get_objects() if type(each) in HEAVY)


async def test_turns_leave_no_picture_or_interaction_for_the_collector(world, ada, no_collections):
    await world.seat(ada)
    gc.collect()
    for _ in range(3):
        await ada.turn()

    held = census()
    gc.collect()

    assert held[discord.Interaction] and census() == held
