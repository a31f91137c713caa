"""The real bot in a process of its own, talking to the stand-in over loopback."""

import socket

import pytest
import pytest_asyncio

from testkit.standin import hurried
from testkit.standin.process import Bot
from testkit.standin.server import StandIn
from testkit.standin.weather import Weather
from testkit.store.databases import database_url  # noqa: F401


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        discord.limits.haste = 5
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    """A start takes seconds, so the tests that leave the process alone share one."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    async with StandIn() as discord:
        discord.gateway.recommended_shards = 2
        discord.limits.haste = 5
        settings = {"computer_delay": 0, "health_port": port, "log_level": "debug"}
        folder = tmp_path_factory.mktemp("bot")
        async with Bot(discord, folder, program=hurried.PROGRAM, fresh=True, **settings) as bot:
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
