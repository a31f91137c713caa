"""What `/healthz` says of a running bot."""

import sqlite3
from contextlib import closing

import aiohttp
import pytest

from testkit.standin import hurried
from testkit.standin.parties import Party
from testkit.standin.process import Bot, free_port, until
from testkit.standin.turns import move_rack


@pytest.fixture
async def bot(discord, tmp_path, new_database):
    settings = {"database_url": new_database, "health_port": free_port(), "computer_delay": 0}
    async with Bot(discord, tmp_path, program=hurried.PROGRAM, **settings) as bot:
        yield bot
        assert " ERROR " not in bot.output, bot.output


async def health(bot):
    address = f"http://127.0.0.1:{bot.settings['health_port']}/healthz"
    async with aiohttp.request("GET", address) as response:
        return response.status, await response.json()


async def test_it_counts_tables_and_notices_a_lost_gateway(bot):
    await Party(bot.discord, 1).sit()
    status, report = await health(bot)
    assert (status, report["gateway"], report["database"], report["tables"]) == (200, True, True, 1)
    assert report["loop_lag_ms"] >= 0

    gateway = bot.discord.gateway
    gateway.open.clear()
    gateway.drop()
    await until(lambda: gateway.waiting)
    status, report = await health(bot)
    gateway.open.set()
    assert (status, report["gateway"], report["database"]) == (503, False, True)


async def test_it_names_a_locked_database_while_that_lasts(bot):
    with closing(sqlite3.connect(bot.folder / "okeybot.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        status, report = await health(bot)
    assert status == 503 and "locked" in report["cause"]
    status, report = await health(bot)
    assert (status, report["cause"]) == (200, None)


async def test_it_names_a_long_global_limit(bot):
    party = await Party(bot.discord, 1).sit()
    bot.discord.limits.overall.shut(64)
    await move_rack(party.host, "DMs")
    await until(lambda: "Global rate limit has been hit" in bot.output)
    status, report = await health(bot)
    assert status == 503 and "global rate limit" in report["cause"]
