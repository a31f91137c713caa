import pytest
from discord import Client, Intents
from discord.http import Route

from testkit.standin.people import Person
from testkit.standin.server import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


@pytest.fixture
def person(discord):
    return Person(discord, discord.add_channel(), "Ayşe")


@pytest.fixture
async def client(discord, monkeypatch):
    """discord.py, logged in: it must be able to read whatever the stand-in answers."""
    monkeypatch.setattr(Route, "BASE", discord.api_base)
    async with Client(intents=Intents(guilds=True)) as client:
        await client.login(discord.token)
        yield client
