"""The time limit on calls, and knowing when they no longer get through."""

import asyncio

import pytest
from discord import HTTPException
from discord.http import Route

from okeybot.chat.transport import traffic
from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.client import Client
from okeybot.chat.ui.parts import Screen
from okeybot.core.tasks import BackgroundTasks
from okeybot.settings import Settings
from testkit.standin.process import until
from testkit.standin.weather import Fault, Weather


@pytest.fixture
async def client(discord, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.api_base)
    monkeypatch.setattr(traffic, "LASTING", 0)
    async with Client(Settings(api_base=discord.api_base)) as client:
        await client.login(discord.token)
        yield client


@pytest.fixture
def send(discord, client):
    async def draw():
        return Screen("Merhaba")

    return lambda: MessageApi(client, BackgroundTasks()).send(discord.add_channel().id, draw, 1)


async def test_a_global_limit_that_outlasts_the_time_limit_is_waited_out(
    discord, client, send, monkeypatch
):
    monkeypatch.setattr(traffic, "LONGEST_REQUEST", 1)
    discord.limits.overall.shut(1.5)
    first = asyncio.create_task(send())
    assert "global rate limit" in await until(lambda: client.traffic.trouble)

    await asyncio.wait_for(asyncio.gather(first, send()), 30)

    assert discord.written == 2
    await until(lambda: not client.traffic.trouble)


async def test_a_call_that_hangs_is_given_up_and_blocks_no_other(discord, send, monkeypatch):
    discord.weather = Weather(delay=5)
    with monkeypatch.context() as patch, pytest.raises(TimeoutError):
        patch.setattr(traffic, "LONGEST_REQUEST", 0.05)
        await send()
    discord.weather = Weather()
    assert await send()


async def test_failures_in_a_row_are_trouble_until_a_call_gets_through(discord, client, send):
    discord.weather = Weather(failing=1, faults=(Fault.ERROR_503,))
    for _ in range(traffic.FAILURES):
        assert not client.traffic.trouble
        with pytest.raises(HTTPException):
            await send()
    assert client.traffic.trouble == "The last 3 calls to Discord failed (HTTP 503)."

    discord.weather = Weather()
    await send()
    assert not client.traffic.trouble
