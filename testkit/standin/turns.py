"""Playing a few turns of a party's match."""

import asyncio

from testkit.standin.people import next_tap
from testkit.standin.process import until


async def on_turn(party):
    return await until(lambda: next((p for p in party.players if next_tap(p.screen)), None))


async def play_turns(party, turns):
    """Play until the log is that many turns longer, whoever took them."""
    goal = max(rack.number for _, rack in party.shown) + 2 * turns
    async with asyncio.timeout(90):
        await party.play(lambda: any(rack.number >= goal for _, rack in party.shown))


async def move_rack(player, place):
    """To "DMs" or "the channel", through the rack's own menu."""
    rack = player.screen
    player.click(rack, rack.choice("My tiles"))
    player.click(rack, await until(lambda: rack.button(f"Move my rack to {place}")))
