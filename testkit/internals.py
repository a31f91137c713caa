"""What SimCord, discord.py and asyncio offer only under private names, which no test may use."""

import discord
import simcord


def bot_scope(env):
    """Return a context in which whatever is started counts as the bot's own work."""
    return env._bot_scope()


def still_thinking(result):
    """Whether an interaction's answer still shows "thinking…"."""
    return result._interaction.loading


async def click_unchecked(actor, message, data):
    """Send a component's interaction, whether or not the message still has that component."""
    return await simcord.actors._component_interaction(actor, message, data)


def read_interaction(client, data):
    """Return a payload as discord.py reads it from the gateway."""
    return discord.Interaction(data=data, state=client._connection)


def timers(loop):
    """Return the times at which the event loop's timers are due."""
    return [timer.when() for timer in loop._scheduled if not timer.cancelled()]


def selector(loop):
    """Return the selector in which the event loop waits."""
    return loop._selector
