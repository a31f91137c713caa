"""What Discord does in a server that SimCord does not: lock screens, hidden channels, threads."""

import math

import pytest

from testkit.standin.limits import RateLimited
from testkit.standin.parties import Party
from testkit.standin.people import Person, best_throw
from testkit.standin.process import until
from testkit.standin.turns import on_turn, play_turns
from testkit.standin.world import EMBED_LINKS, MANAGE_SERVER

pytestmark = pytest.mark.asyncio(loop_scope="module")

A_DAY = 86400  # seconds


async def set_up(channel, discord, *, games=None, threads=False):
    """Change the server's settings as its manager does."""
    manager = Person(discord, channel, "Manager")
    manager.user.permissions |= MANAGE_SERVER
    manager.command("server")
    await manager.press("Gathering")
    settings, _choice = await manager.offered("Threads")
    if games:
        assert await manager.pick(settings, games).answered()
    if threads:
        assert await (await manager.press("Threads: one")).answered()


def public(channel):
    return [each for each in channel.messages.values() if not each.viewer]


def lobby_in(channel):
    return next((each for each in public(channel) if each.button("Start")), None)


async def test_an_invitation_can_be_read_on_a_lock_screen(bot):
    host, guest = Party(bot.discord, 2).players
    host.command("start", invite=guest.user)

    (text,) = await until(lambda: guest.user.notifications)
    assert f"{host.user.name} invited you" in text and "waits for 15 min" in text
    assert guest.mention.button("Join") and guest.mention.button("Not now")


async def test_a_turn_of_a_game_by_the_day_can_be_read_on_a_lock_screen(bot):
    while True:  # until a guest starts, since the host's tap on Start answers their own call
        party = await Party(bot.discord, 4).sit(timer=A_DAY, dms=True)
        if (starter := await on_turn(party)) is not party.host:
            break
    await until(lambda: any("your turn" in each for each in starter.user.notifications))
    others = [each for each in party.players if each is not starter]
    for player in others:
        player.user.notifications.clear()

    starter.click(starter.screen, best_throw(starter.screen))

    called = await until(lambda: next((p for p in others if p.user.notifications), None))
    await until(lambda: called.messages()[0] is called.screen and "▶️" in called.screen.text)
    (text,) = called.user.notifications  # the rack below that line comes in silence
    assert "it is your turn" in text and "24 hours left" in text and starter.user.name in text


async def test_a_games_channel_that_the_bot_cannot_see_is_not_blamed_on_the_member(bot):
    party = Party(bot.discord, 1)
    games = bot.discord.add_channel(guild=party.channel.guild)
    await set_up(party.channel, bot.discord, games=games)
    bot.discord.change(games, hidden=True)

    party.host.command("start")

    await until(lambda: lobby_in(party.channel))
    told = await until(lambda: next((m for m in party.host.messages() if m.viewer), None))
    assert "until I have **View Channel**" in told.text and f"<#{games.id}>" in told.text
    assert not [call for call in bot.discord.calls if str(games.id) in call.path]


async def test_play_needs_no_embed_links(bot):
    party = Party(bot.discord, 1)
    bot.discord.change(party.channel, denied=EMBED_LINKS)
    await party.sit()
    await until(lambda: party.public)


async def test_where_uploads_are_limited_people_are_told_and_play_on(bot):
    party = await Party(bot.discord, 1, bot.discord.add_channel(uploads_limited=True)).sit()
    await play_turns(party, 8)

    rack = party.host.screen
    assert "limited uploads" in rack.text and "Your rack: " in rack.text
    refused = [call for call in bot.discord.calls if call.code == 400001]
    assert 0 < len(refused) <= 2  # the table and the rack, once each


async def test_a_thread_has_a_way_in_and_is_in_its_people_s_sidebars(bot):
    party = Party(bot.discord, 2)
    (host, guest), parent = party.players, party.channel
    await set_up(parent, bot.discord, threads=True)

    host.command("start")
    start, join = await guest.offered("Join")
    guest.click(start, join)

    thread = bot.discord.channels[start.id]
    await until(lambda: thread.members == {host.user.id, guest.user.id})
    assert thread.parent is parent and thread.awake_for == 24 * 60

    await host.press("Options")
    await host.press("Time for a turn: 24 h")
    await until(lambda: thread.awake_for == 7 * 24 * 60)


async def test_a_thread_that_meets_a_long_rate_limit_leaves_the_table_in_the_channel(bot):
    party = Party(bot.discord, 1)
    await set_up(party.channel, bot.discord, threads=True)
    bot.discord.weather.refuse(RateLimited(280, "user"), "open_thread", times=math.inf)

    start = party.host.command("start")

    lobby = await until(lambda: lobby_in(party.channel))
    await until(lambda: public(party.channel) == [lobby])
    await until(lambda: start.original.text or start.original.deleted)  # it no longer thinks
    assert [call.status for call in bot.discord.calls if call.route == "open_thread"] == [429]
