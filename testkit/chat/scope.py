"""Calling into the bot under SimCord, without a tap."""

from contextlib import asynccontextmanager

from testkit.internals import bot_scope


@asynccontextmanager
async def as_bot(world):
    """What is started inside counts as the bot's own work, and is waited for afterwards."""
    with bot_scope(world.env):
        yield
    await world.env.settle()
