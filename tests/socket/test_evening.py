"""What a first evening meets: half an install, bouncing thumbs, slow uploads."""

import asyncio
import re

import pytest

from okeybot.chat.messages.refused import MALFORMED
from okeybot.text import translator
from testkit.standin import errors
from testkit.standin.parties import Party
from testkit.standin.people import Person, Rack, next_tap
from testkit.standin.process import until
from testkit.standin.turns import move_rack
from testkit.standin.weather import Weather
from testkit.standin.world import CONNECT, VOICE

pytestmark = pytest.mark.asyncio(loop_scope="module")

PASSING = re.compile("asked for a rematch")  # the quicker of two people decides


async def answer_to(tap):
    assert await tap.answered()
    return await until(lambda: tap.original.text and tap.original)


async def quiet(discord, seconds=0.5):
    seen = None
    while seen != (seen := len(discord.calls)):
        await asyncio.sleep(seconds)


async def test_a_server_with_the_commands_alone_is_told_to_add_the_bot(bot):
    channel = bot.discord.add_channel(has_bot=False)
    party = Party(bot.discord, 1, channel)

    told = await answer_to(party.host.command("start"))

    link = re.search(r"Invite the bot: (\S+)", bot.output)[1]
    assert "has my commands, but not me" in told.text and link in told.text
    assert told.viewer and not party.lobbies
    bot.discord.invite_bot(channel.guild)
    await party.sit()
    await until(lambda: party.public)


async def test_a_voice_channel_s_chat_needs_connect(bot):
    party = Party(bot.discord, 1, bot.discord.add_channel(VOICE))
    bot.discord.change(party.channel, denied=CONNECT)
    assert "give me **Connect**" in (await answer_to(party.host.command("start"))).text

    bot.discord.change(party.channel, denied=0)
    await party.sit()
    await until(lambda: party.public)


class Evening:
    """Two people who tap each button twice, so many seconds apart, or with 0 once."""

    def __init__(self, discord, gap):
        self.party, self.gap = Party(discord, 2), gap

    async def tap(self, person, label):
        message, control = await person.offered(label)
        if self.gap:
            taps = await person.double_click(message, control, self.gap)
        else:
            taps = [person.click(message, control)]
        await answer_to(taps[0])
        assert await taps[-1].answered()
        await asyncio.sleep(0.3)

    async def sit_down(self):
        host, guest = self.party.players
        host.command("start", timer=120)
        for person, label in ((guest, "Join"), (host, "Options"), (host, "Start")):
            await self.tap(person, label)

    async def stop_and_play_again(self):
        for label in ("My rack", "Sort pairs", "How to play"):
            await self.tap(self.party.players[1], label)
        for person in self.party.players:
            await answer_to(person.command("end"))
        for person in self.party.players:
            await self.tap(person, "Rematch")

    def seen(self):
        """For each message, who sees it and whether it has buttons. None while more is to come."""
        party, (host, guest) = self.party, self.party.players
        messages = [m for m in party.channel.messages.values() if not PASSING.search(m.text)]
        if party.lobbies or not (host.rack and guest.rack and all(m.text for m in messages)):
            return None
        viewers = {None: "all", host.user: "host", guest.user: "guest"}
        return sorted((viewers[m.viewer], bool(m.buttons)) for m in messages)


async def test_a_double_tap_on_any_button_ends_as_a_single_tap_would(bot):
    bot.discord.weather = Weather(delay=0.1)
    single, *doubles = evenings = [Evening(bot.discord, gap) for gap in (0, 0.02, 0.08)]
    for part in (Evening.sit_down, Evening.stop_and_play_again):
        await asyncio.gather(*map(part, evenings))
        await quiet(bot.discord)
        await until(lambda: all(each.seen() and each.seen() == single.seen() for each in doubles))


async def test_a_token_that_is_unknown_just_after_a_slow_upload_gets_one_more_try(bot):
    party = await Party(bot.discord, 1).sit()
    player = party.host
    button = await until(lambda: next_tap(player.screen))
    await quiet(bot.discord, 0.1)
    bot.discord.weather = Weather(settling=2.2)

    tap = player.click(player.screen, button)

    def edits():
        return [c.code for c in bot.discord.calls if tap.token in c.path and c.method == "PATCH"]

    await until(lambda: edits()[:2] == [10015, None], 30)


async def test_a_rack_that_is_sent_afresh_leaves_nothing_behind(bot):
    party = await Party(bot.discord, 2).sit(timer=120)
    for player in party.players:
        for ask in (player.fetch_rack, lambda player=player: player.command("rack")):
            old = player.screen
            ask()
            await until(lambda old=old, player=player: player.screen not in (old, None))
            await until(lambda old=old: old.deleted)
            assert not player.screen.orphaned
    guest = party.players[1]
    for name, place in (("DMs", guest.dm), ("the channel", party.channel)):
        old = guest.screen
        await move_rack(guest, name)
        await until(lambda place=place: guest.screen and guest.screen.channel is place)
        await until(lambda old=old: old.deleted or not Rack.read(old))
    assert [each for each in guest.messages() if Rack.read(each)] == [guest.screen]


async def test_a_refused_screen_names_its_field_in_the_log_and_can_be_played_on(shared_bot):
    discord, logged = shared_bot.discord, len(shared_bot.output)
    player = Person(discord, discord.add_channel(), "Ayşe")
    player.user.locale, player.channel = "tr", player.dm
    player.command("start", scoring="single")
    rack = await until(lambda: player.screen)
    sort = next(each for each in rack.buttons if each.custom_id.startswith("sort:"))
    other = next(each for each in rack.buttons if ":throw " in each.custom_id)
    discord.weather.refuse(errors.invalid("components.1.items"), when=lambda call: call.files)

    assert await player.click(rack, sort).answered()

    await until(lambda: not rack.attachments)
    assert "code 50035, in components.1.items" in shared_bot.output[logged:]
    assert rack.text.startswith(f"-# {translator('tr')(MALFORMED)}")
    assert any(each.custom_id.startswith("move:") for each in rack.buttons)
    assert await player.click(rack, other).answered()  # the same button could be a double tap
    await until(lambda: rack.attachments)
