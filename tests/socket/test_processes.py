"""Two real processes on PostgreSQL, a shard each."""

import asyncio
import re
import signal

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from okeybot.tables.options import Options
from okeybot.text import translator
from testkit.standin.audit import lost_moves
from testkit.standin.cluster import Cluster, channel_on, deadline
from testkit.standin.parties import Party
from testkit.standin.people import Rack, next_tap
from testkit.standin.process import free_port, until
from testkit.standin.turns import on_turn, play_turns
from testkit.store.databases import postgres_only, sql


@pytest.fixture
async def cluster(discord, tmp_path, database_url):
    discord.gateway.max_concurrency = 2
    async with Cluster(discord, tmp_path, database_url, computer_delay=0) as cluster:
        yield cluster
        assert " ERROR " not in cluster.output, cluster.output
        assert not discord.gateway.hasty_logins


async def answer(tap):
    assert await tap.answered()
    await until(lambda: tap.original.text)
    return tap.original


@postgres_only
async def test_one_persons_evening_across_two_processes(cluster):
    discord = cluster.discord
    party = await Party(discord, 1, channel_on(cluster.discord, 1)).sit(dms=True, scoring="race")
    ayse, home = party.host, party.channel
    await play_turns(party, 2)
    assert ayse.taps[-1].channel is ayse.dm
    assert not any(tap.missed for tap in ayse.taps)
    assert any(call.path.endswith("/messages/@original") for call in discord.calls)

    ayse.channel, old_rack = ayse.dm, ayse.screen
    assert await ayse.command("rack").answered()
    await until(lambda: old_rack.deleted and ayse.screen)
    assert ayse.screen.channel is ayse.dm

    ayse.channel = channel_on(cluster.discord, 0)
    ayse.channel.guild.members[ayse.user.id] = ayse.user
    offer = await answer(ayse.command("start"))
    assert await ayse.click(offer, offer.button("Leave it and play here")).answered()
    seats = "SELECT channel_id FROM sitters JOIN tables ON id = table_id WHERE present"
    await until(lambda: party.lobbies or ayse.find("Start"))
    assert await sql(cluster.url, seats) == [(ayse.channel.id,)]

    # Erased through the other process, which must take her off the new table.
    ayse.channel = home
    data = await answer(ayse.command("forget"))
    erase = next(each for each in data.buttons if each.custom_id == "forget")
    assert await ayse.click(data, erase).answered()
    await until(lambda: "erased" in data.text and not data.buttons)
    assert await sql(cluster.url, f"SELECT 1 FROM sitters WHERE person_id = {ayse.user.id}") == []

    writes = [call.route for call in discord.calls if call.method != "GET"]
    assert writes.count("sync_commands") == 1
    assert len([route for route in writes if "emoji" in route]) == len(discord.emojis) == 6


@postgres_only
async def test_a_setting_reaches_tables_on_both_processes_and_is_answered_where_it_arrives(cluster):
    live = await Party(cluster.discord, 1, channel_on(cluster.discord, 1)).sit(dms=True)
    ayse, live_rack = live.host, live.host.screen
    ayse.channel = elsewhere = channel_on(cluster.discord, 0)
    lobby = await answer(ayse.command("start", timer=86400))
    ayse.click(lobby, lobby.button("Start"))
    slow_rack = await until(lambda: ayse.screen is not live_rack and ayse.screen)
    assert Rack.read(live_rack).table != Rack.read(slow_rack).table

    async def choose(place, language):
        ayse.channel, _ = place, translator(language)
        settings = await answer(ayse.command("settings"))
        (choice,) = (one for one in settings.choices if one.custom_id == f"my:language:{language}")
        tap = ayse.click(settings, choice)
        await until(lambda: _("Your settings") in settings.text)
        await until(lambda: all(rack.choice(_("My tiles")) for rack in (live_rack, slow_rack)))
        assert not tap.followups

    await choose(ayse.dm, "tr")
    await choose(live.channel, "en")
    await choose(elsewhere, "tr")


@postgres_only
async def test_a_standby_takes_over_and_until_then_people_are_told(cluster):
    port = free_port()
    party = await Party(cluster.discord, 2, channel_on(cluster.discord, 1)).sit(dms=True, timer=120)
    (owner,), standby = cluster.of(1), await cluster.standby(1, health_port=port)
    player = await on_turn(party)
    before, rack = await until(lambda: deadline(party)), player.rack

    owner.process.send_signal(signal.SIGSTOP)
    assert await player.click(player.screen, next_tap(player.screen)).answered()
    await until(lambda: "out of reach" in player.messages()[0].text)
    owner.process.send_signal(signal.SIGCONT)
    await asyncio.sleep(0.3)
    assert player.rack == rack  # a tap that was refused is not played later

    await owner.kill()
    await until(lambda: deadline(party) > before)
    await play_turns(party, 2)
    assert not await lost_moves(cluster.url, party, Options.of())

    await answer(player.command("stats"))
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    samples = {(one.name, *one.labels.values()): one.value for f in families for one in f.samples}
    assert samples["okeybot_tables", "playing"] == 1
    assert samples["okeybot_taps_total", "application_command"] >= 1
    assert samples["okeybot_tap_seconds_count",] >= 1
    assert samples["okeybot_discord_calls_total", "ok", "interaction"] > 0
    assert samples["okeybot_database_seconds_sum", "write"] > 0
    assert ("okeybot_loop_lag_seconds",) in samples
    assert not re.search(r"\d{9}|Ayşe|Mehmet", str(list(samples)))

    # Someone else signs for its shard while it is cut off, so it goes back to waiting.
    await sql(
        cluster.url,
        "UPDATE holders SET process = 1 WHERE shard = 1",
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'bot-2'",
    )
    await until(lambda: standby.output.count("Taking over") == 2)
    assert "has taken over" in standby.output
    await until(lambda: standby.output.count("has connected to Gateway") == 2)
    assert await standby.stop(signal.SIGTERM) == 0
