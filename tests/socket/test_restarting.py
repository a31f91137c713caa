"""The process ends, kindly or not, and every table goes on."""

import signal
import sys

import pytest

from okeybot.tables.options import Options
from testkit.standin import hurried
from testkit.standin.audit import lost_moves
from testkit.standin.killing import play_through_kills
from testkit.standin.parties import seat_parties
from testkit.standin.people import next_tap
from testkit.standin.process import Bot, until
from testkit.standin.weather import Weather


def woken_at(player):
    """When the bot first touched this person's DM."""
    calls = player.discord.calls
    return next((call.at for call in calls if f"/{player.dm.id}/" in call.path), None)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child these signals")
async def test_a_signal_drains_and_a_restart_goes_on_without_a_burst(
    discord, tmp_path, database_url
):
    settings = {"database_url": database_url, "computer_delay": 0}
    async with Bot(discord, tmp_path, program=hurried.PROGRAM, **settings) as bot:
        parties = await seat_parties(discord, 12, size=1, dms=True)
        players = [party.host for party in parties]
        await until(lambda: all(next_tap(player.screen) for player in players))

        discord.weather = Weather(upload=0.5)
        numbers = [player.rack.number for player in players]
        taps = [player.click(player.screen, next_tap(player.screen)) for player in players]
        await until(lambda: all(any(t.token in c.path for c in discord.calls) for t in taps))
        assert await bot.stop(signal.SIGTERM) == 0, bot.output
        assert all(tap.answered_at for tap in taps)
        assert all(player.rack.number > n for player, n in zip(players, numbers, strict=True))
        assert not discord.gateway.sessions, "it left without a goodbye"

        discord.weather = Weather()
        discord.calls.clear()
        await bot.start()
        await until(lambda: all(woken_at(player) for player in players))
        moments = [woken_at(player) for player in players]
        assert max(moments) - min(moments) > 0.6, "the tables woke all at once"
        assert not [call for call in discord.calls if call.route == "add_emoji"]

        await until(lambda: all(next_tap(player.screen) for player in players))
        racks = {player: player.rack for player in players}
        taps = [player.click(player.screen, next_tap(player.screen)) for player in players]
        assert all([await tap.answered() for tap in taps])
        await until(lambda: all(player.rack != before for player, before in racks.items()))
        for party in parties:
            assert not await lost_moves(database_url, party, Options())
        assert await bot.stop(signal.SIGINT) == 0, bot.output
        assert " ERROR " not in bot.output
        assert "Traceback" not in bot.output


async def test_tables_lose_nothing_to_kill_9(discord, tmp_path):
    async with Bot(discord, tmp_path, program=hurried.PROGRAM, computer_delay=0) as bot:
        report = await play_through_kills(
            bot, kills=3, tables=4, sizes=[1, 2], matches=["single", "101"],
            failing=0, uptime=0.6, think=0.02, seed=0,
        )  # fmt: skip
        assert report["faults"] == []
        assert report["lobbies_left_behind"] == report["calls_malformed"] == 0
        assert 0 < report["matches_of_101"] < report["matches"]
        assert report["racks_checked"] > report["racks_shown_before_the_last_kill"] > 4
        assert not report["errors_logged"], bot.output
