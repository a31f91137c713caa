"""The real bot in a process of its own, talking to the stand-in over loopback."""

import pytest
import pytest_asyncio

from testkit.standin import hurried
from testkit.standin.process import Bot
from testkit.standin.server import StandIn
from testkit.standin.weather import Weather


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        discord.limits.haste = 5
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    """The tests that leave the process alone share one start."""
    async with StandIn() as discord:
        discord.gateway.recommended_shards = 2
        discord.limits.haste = 5
        settings = {"computer_delay": 0, "log_level": "debug"}
        folder = tmp_path_factory.mktemp("bot")
        async with Bot(discord, folder, program=hurried.PROGRAM, **settings) as bot:
            yield bot


@pytest.fixture
def bot(shared_bot):
    """In fair weather. Afterwards it has logged no error, and sent nothing malformed."""
    discord, logged = shared_bot.discord, len(shared_bot.output)
    discord.calls.clear()
    yield shared_bot
    discord.weather = Weather()
    assert shared_bot.alive
    assert " ERROR " not in shared_bot.output[logged:], shared_bot.output[logged:]
    assert not [call for call in discord.calls if call.malformed]
