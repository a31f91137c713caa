"""One running bot, on two shards: races, bad weather, limits, and what an operator sees."""

import asyncio
import math
import re
import time
from collections import Counter

import pytest

from okeybot.rules import Draw, Play, Throw
from okeybot.tables.options import Options
from testkit.standin.audit import audit, log_of, lost_moves
from testkit.standin.hurried import SHORT_CLOCK
from testkit.standin.parties import Party, seat_parties
from testkit.standin.people import best_throw, is_okey, next_tap, throws, tiles_drawn
from testkit.standin.process import Bot, until
from testkit.standin.turns import on_turn, play_turns
from testkit.standin.weather import Fault, Weather
from testkit.standin.world import BOT_PERMISSIONS
from testkit.store.databases import sql

pytestmark = pytest.mark.asyncio(loop_scope="module")


def url(bot):
    return bot.settings["database_url"]


async def test_it_prints_the_invite_link_and_the_database(bot):
    link = re.search(r"Invite the bot: (\S+)", bot.output)[1]
    assert f"client_id={bot.discord.bot.id}" in link
    assert f"permissions={BOT_PERMISSIONS}" in link
    assert f"Database: {bot.folder / 'okeybot.db'}" in bot.output


async def test_a_second_copy_is_refused_but_the_doctor_is_welcome(bot):
    await until(lambda: len(bot.discord.emojis) == 6)  # they are uploaded in the background
    second = Bot(bot.discord, bot.folder)
    doctor = Bot(bot.discord, bot.folder, program=("-m", "okeybot", "doctor"))
    identifies = bot.discord.gateway.identifies
    assert await asyncio.gather(second.run(), doctor.run()) == [1, 0], doctor.output
    (line,) = second.output.splitlines()
    assert "Another okeybot is using the database" in line
    assert [line[:2] for line in doctor.output.splitlines()] == ["ok"] * 8
    assert bot.discord.gateway.identifies == identifies


async def test_two_clicks_at_once_apply_once(bot):
    party = await Party(bot.discord, 4).sit(timer=120, assist=False)  # so nothing is drawn for them
    starter = await on_turn(party)
    rack = starter.screen
    plain = [button for button in throws(rack).values() if not is_okey(button)]
    taps = [starter.click(rack, button) for button in plain[:2]]
    assert all([await tap.answered() for tap in taps])
    assert await starter.sees(lambda: starter.rack.number == 2, 30)

    follower = await on_turn(party)
    taps = [follower.click(follower.screen, follower.screen.button("Draw")) for _ in range(2)]
    assert all([await tap.answered() for tap in taps])
    assert await follower.sees(lambda: len(follower.rack.tiles) == 15, 30)
    _deal, *plays = await log_of(url(bot), party)
    assert [type(play.move) for play in plays] == [Throw, Draw]
    assert not await lost_moves(url(bot), party, Options())


async def test_a_click_that_races_the_clock_applies_once(bot):
    async def race(party, lead):
        """Whether the click won, made so many seconds before the clock runs out."""
        await party.sit(timer=120 if lead == math.inf else 30)
        starter = await on_turn(party)
        rack, button = starter.screen, best_throw(starter.screen)
        if lead == -math.inf:
            assert await starter.sees(lambda: starter.rack.number > 1, 30)
        else:
            await asyncio.sleep(party.host.taps[-1].at + SHORT_CLOCK - lead - time.monotonic())
        assert await starter.click(rack, button).answered()
        assert await starter.sees(lambda: starter.rack.number > 1, 30)
        _deal, throw, *later = await log_of(url(bot), party)
        assert later in ([], [Play((throw.seat + 1) % 4, Draw())])  # which is Quick draw
        mine = f"SELECT timeouts FROM sitters WHERE person_id = {starter.user.id}"
        assert throw.by_computer or await sql(url(bot), mine) == [(0,)]
        assert throw.by_computer or f":{throw.move}:" in button.custom_id
        return not throw.by_computer

    async def in_turn(place, lead):  # one by one, so that each clock starts with its own Start
        await asyncio.sleep(place * 0.2)
        return await race(Party(bot.discord, 4), lead)

    leads = [-math.inf, 0, -0.004, -0.008, -0.016, math.inf]
    won = await asyncio.gather(*(in_turn(place, lead) for place, lead in enumerate(leads)))
    assert (won[0], won[-1]) == (False, True)


async def test_with_slow_uploads_and_reordered_calls_every_message_ends_newest(bot):
    parties = await seat_parties(bot.discord, 2, size=3, timer=120)
    parties += await seat_parties(bot.discord, 2, size=3, timer=120, dms=True)
    bot.discord.weather = Weather(jitter=0.25, upload=0.25)

    async def fidget(player):  # so that answers and edits of one message cross
        for label in ["Sort pairs", "Sort runs"] * 4:
            if button := player.screen and player.screen.button(label):
                player.click(player.screen, button)
            await asyncio.sleep(player.chance.uniform(0.05, 0.4))

    players = [player for party in parties for player in party.players]
    await asyncio.gather(*(play_turns(party, 3) for party in parties), *map(fidget, players))
    assert all([await tap.answered() for player in players for tap in player.taps])
    for party in parties:
        await ends_on_the_newest_screens(bot, party)
        assert not party.went_back


async def ends_on_the_newest_screens(bot, party):
    await on_turn(party)
    log = await log_of(url(bot), party)
    if isinstance(log[-1], Play) and log[-1].move == Draw():  # only the drawer is shown that
        log.pop()
    await until(lambda: all(player.rack.number >= len(log) for player in party.players))
    drawn = sum(isinstance(entry, Play) and entry.move == Draw() for entry in log)
    await until(lambda: tiles_drawn(party.public) >= drawn)


async def test_a_match_is_played_out_through_errors_limits_and_dropped_connections(bot):
    manner = {"patience": 0.5}
    parties = await seat_parties(bot.discord, 2, size=1, manner=manner, scoring="single")
    parties += await seat_parties(bot.discord, 2, size=1, manner=manner, scoring="single", dms=True)
    bot.discord.weather = Weather(failing=0.25)
    games = asyncio.gather(*(party.play() for party in parties))
    await until(lambda: games.done() or {call.fault for call in bot.discord.calls} >= set(Fault))
    await asyncio.sleep(2)
    bot.discord.weather = Weather()
    await asyncio.wait_for(games, 120)
    for party in parties:
        assert not await audit(url(bot), party, scoring="single")
        assert not party.went_back


@pytest.mark.parametrize("fault", [Fault.DROP_AFTER, Fault.ERROR_AFTER])
async def test_a_rack_that_was_sent_though_the_call_failed_gets_no_stale_twin(bot, fault):
    party = await Party(bot.discord, 1).sit(dms=True)
    player = await on_turn(party)
    path = f"/channels/{player.dm.id}/messages"  # other tests' tables send messages too
    bot.discord.weather = Weather(planned=[(path, fault)])
    bot.discord.calls.clear()
    assert await player.fetch_rack().answered()

    def sent():
        return [call.status for call in bot.discord.calls if call.path.endswith(path)]

    await until(lambda: 200 in sent())
    assert len(sent()) == 2
    await until(lambda: len(player.dm.messages) == 1, 10)


@pytest.mark.parametrize("fault", Fault)
async def test_a_click_whose_answer_fails_is_still_shown_in_time(bot, fault):
    party = await Party(bot.discord, 1).sit()
    player = await on_turn(party)
    number = player.rack.number
    bot.discord.weather = Weather(planned=[("/callback", fault)])
    assert await player.click(player.screen, next_tap(player.screen)).answered()
    assert await player.sees(lambda: player.rack.number > number, 30)
    assert not bot.discord.weather.planned


async def test_a_click_made_while_the_gateway_is_down_is_replayed(bot):
    gateway = bot.discord.gateway
    party = await Party(bot.discord, 1).sit()
    player = await on_turn(party)
    number, identifies, resumes = player.rack.number, gateway.identifies, gateway.resumes
    gateway.drop()
    assert await player.click(player.screen, next_tap(player.screen)).answered()
    assert await player.sees(lambda: player.rack.number > number, 30)
    await until(lambda: gateway.connected)
    assert (gateway.identifies, gateway.resumes) == (identifies, resumes + 2)


async def test_a_lost_session_is_opened_anew_at_the_same_gateway(bot):
    gateway = bot.discord.gateway
    party = await Party(bot.discord, 1).sit()
    identifies = gateway.identifies
    gateway.drop(resumable=False)
    await until(lambda: gateway.identifies == identifies + 2)
    await play_turns(party, 4)


async def test_dm_racks_work_for_tables_on_every_shard(bot):
    parties = await seat_parties(bot.discord, 2, size=1, scoring="single", dms=True)
    assert {party.channel.guild.shard(2) for party in parties} == {0, 1}
    assert set(bot.discord.gateway.sessions) == {0, 1}
    for party in parties:
        await play_turns(party, 8)
        assert party.host.screen.channel is party.host.dm
        assert party.host.taps[-1].channel is party.host.dm
        assert not await lost_moves(url(bot), party, Options.of(scoring="single"))


async def test_no_401_or_403_is_repeated(bot):
    discord = bot.discord
    locked_out, no_dms, expired = (Party(discord, 2, patience=0.5) for _ in range(3))
    for player in no_dms.players:
        player.user.dms_closed = True
    await asyncio.gather(
        locked_out.sit(timer=120, dms=True), no_dms.sit(timer=120, dms=True), expired.sit(timer=120)
    )
    await until(lambda: locked_out.public)
    locked_out.channel.forbidden = True
    for interaction in discord.interactions.values():
        if interaction.channel is expired.channel:
            interaction.expires_at = 0
    for party in (locked_out, no_dms, expired):
        await play_turns(party, 8)

    def refusals():
        refused = (call for call in discord.calls if call.status in (401, 403))
        return Counter(call.path.partition("/messages")[0] for call in refused)

    await until(lambda: f"/api/v10/channels/{locked_out.channel.id}" in refusals())
    await play_turns(locked_out, 8)
    assert {call.status for call in discord.calls} >= {401, 403}
    assert max(refusals().values()) == 1, refusals()


async def test_a_rush_stays_under_the_global_limit(bot):
    await seat_parties(bot.discord, 20, size=2, timer=43200, dms=True)
    counted = [call for call in bot.discord.calls if not call.by_token]
    assert len(counted) > 75
    assert not [call for call in counted if call.status == 429]


async def test_the_log_holds_no_token_and_no_rack(bot):
    """Last, so that it also reads whatever the other tests made the bot log, at DEBUG."""
    party = await Party(bot.discord, 1, patience=0.5).sit()
    bot.discord.weather = Weather(failing=0.3, faults=(Fault.RATE_LIMIT, Fault.DROP_AFTER))
    await play_turns(party, 12)
    log = bot.output
    assert "rate limited" in log
    assert not [token for token in (bot.discord.token, *bot.discord.interactions) if token in log]
    assert not re.search(r"\b[RKBY](1[0-3]|[1-9])\b|(?i:\b(red|black|blue|yellow) \d)", log)
