"""Playing a few turns of a party's match."""

import asyncio

from testkit.standin.people import next_tap, throws
from testkit.standin.process import until


async def on_turn(party):
    return await until(lambda: next((p for p in party.players if next_tap(p.screen)), None))


async def play_turns(party, turns):
    """Each is a person's whole turn, and the match is left at the start of another."""
    start = max(rack.number for _, rack in party.shown)

    def enough():
        between_turns = not any(player.screen and throws(player.screen) for player in party.players)
        return between_turns and any(rack.number >= start + 2 * turns for _, rack in party.shown)

    async with asyncio.timeout(90):
        await party.play(enough)
