"""Calling into the bot under SimCord, without a tap."""

from contextlib import asynccontextmanager


@asynccontextmanager
async def as_bot(world):
    """What is started inside counts as the bot's own work, and is waited for afterwards."""
    with world.env._bot_scope():
        yield
    await world.env.settle()
