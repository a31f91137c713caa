"""A running bot seldom collects garbage, so a tap must be freed without that."""

import asyncio
import gc
import weakref
from collections import Counter
from io import BytesIO

import discord
import pytest

from okeybot.chat import memory
from okeybot.pictures import lettering
from okeybot.pictures.palette import Ink

HEAVY = (BytesIO, discord.Interaction, discord.Button)


@pytest.fixture
def no_collections():
    thresholds = gc.get_threshold()
    gc.disable()
    yield
    gc.unfreeze()
    gc.set_threshold(*thresholds)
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


async def test_old_names_and_cycles_are_let_go_again_and_again(no_collections, monkeypatch):
    monkeypatch.setattr(memory, "TIDY_EVERY", 0.01)
    memory.keep_memory_level()
    for _ in range(2):
        name = weakref.ref(lettering.line("Ada", 34, "Bold", 300, Ink.GOLD, Ink.FELT).image)
        cycle = asyncio.Event()
        cycle.itself, cycle = cycle, weakref.ref(cycle)
        assert name() and cycle()

        await asyncio.sleep(0.02)

        assert name() is None and cycle() is None
