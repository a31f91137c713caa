"""A tournament, by its command and buttons."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from okeybot.chat.permissions import Lacking
from okeybot.core.server import Server
from okeybot.db.errors import StoreError
from okeybot.features.tournaments.model import Phase, rounds
from okeybot.features.tournaments.screens import private, public, setup
from okeybot.tables import Options
from okeybot.text import translator
from testkit.chat.limits import check_limits
from testkit.dealer import WINNING
from testkit.tournaments import HOST, begun, played, signed_up


@pytest.fixture
def four(world, ada, bora, can):
    return [ada, bora, can, world.person("Deniz")]


def message(world):
    (only,) = (each for each in world.public() if "### 🏆" in each.text)
    return only


def in_thread(world, number=-1):
    return world.public(world.channel.threads[number])


def pings(world):
    sent = (each.json or {} for each in world.calls("POST", r"/channels/\d+/messages$"))
    return [[*map(int, who)] for each in sent if (who := each["allowed_mentions"].get("users"))]


async def describe(person, **typed):
    await person.member.submit_modal(await person.tap("Name and time"), typed)


async def sign_up(world, people, *choices):
    await people[0].command("tournament")
    for label in choices:
        await people[0].choose(label, people[0].last)
    await people[0].tap("Open sign-up")
    for person in people:
        await person.tap("Sign up", message(world))


async def begin(world, people):
    await people[0].tap("Begin", message(world))
    for person in people[1:]:
        await person.tap("Check in", message(world))


async def test_from_the_set_up_to_a_podium_that_the_server_keeps(world, four, dealer):
    ada, *others = four
    await ada.command("tournament")
    assert "Classic Okey · 3 rounds · 4 hands" in ada.last.text and "about 60 min" in ada.last.text
    await describe(ada, name="@everyone **Cup**")
    await sign_up(world, four, "1 round", "1 hand")
    first = message(world)
    assert "@\u200beveryone \\*\\*Cup" in first.text and "Ada, Bora, Can, Deniz" in first.text
    dealer.stack(WINNING)
    await begin(world, four)

    assert "Round 1 of 1" in message(world).text and "standings.png" in message(world).files
    reminded, called = pings(world)
    assert reminded == [each.id for each in others] and sorted(called) == [p.id for p in four]
    await world.restart()
    winner = next(each for each in four if each.id == world.table.info.in_seat(0).id)
    await winner.tap("My table", message(world))
    await winner.tap("My rack", winner.last)
    await winner.tap("Finish")

    assert message(world).id == first.id and "podium.png" in message(world).files
    assert f"🥇 {winner.user.name}" in message(world).text and len(pings(world)) == 2
    await winner.tap("Standings", message(world))
    assert "Your place: **1** of 4" in winner.last.text
    await world.wait(700)
    assert world.bot.get_channel(world.channel.threads[0].id) is None, "it was not archived"
    await others[0].command("tournament")
    await others[0].tap("Past podiums")
    assert f"🥇 {winner.user.name}" in others[0].last.text


async def test_a_starting_time_brings_one_reminder_and_starts_by_itself(world, four):
    ada = four[0]
    await ada.command("tournament")
    await describe(ada, when="20")
    assert "a delay or a time" in ada.last.text
    await describe(ada, when="in 2 hours")
    await sign_up(world, four)
    first = message(world).id
    await world.wait(6610)
    await world.restart()
    assert pings(world) == [[each.id for each in four]]
    for person in four:
        await person.tap("Check in")
    assert not world.bot.core.tables.running
    await world.wait(595)
    assert len(world.table.info.people()) == 4 and message(world).id == first


async def test_a_refused_save_or_a_deleted_thread_or_message_holds_nothing_up(world, four):
    await sign_up(world, four)
    with patch.object(world.bot.app.lobbies, "seat", side_effect=StoreError("The disk is full.")):
        await begin(world, four)
    await world.wait(7)
    assert [thread.id for thread in world.channel.threads] == [world.table.info.channel_id]

    world.env.backend.delete_message(world.channel.id, message(world).id)
    world.env.backend.delete_channel(world.channel.threads[0].id)
    await world.env.settle()
    await world.wait(31)
    assert "Round 2 of 3" in message(world).text
    await four[1].tap("My rack", next(m for m in in_thread(world) if "is ready" in m.text))
    assert four[1].rack


async def test_it_goes_to_the_games_channel_and_ends_with_it(world, four):
    elsewhere, world.channel = world.channel, world.guild.create_text_channel("games")
    with world.env._bot_scope():
        await world.bot.core.preferences.set_server(world.guild.id, games_channel=world.channel.id)
    await four[0].command("tournament", channel=elsewhere)
    await four[0].tap("Open sign-up", four[0].last)
    await four[1].command("tournament", channel=elsewhere)
    assert message(world).button("Sign up") and "Sign-up is open" in four[1].last.text
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    await four[1].command("tournament", channel=elsewhere)
    assert four[1].last.button("Open sign-up")


async def test_without_threads_it_names_the_permission_and_plays_in_the_channel(world, four):
    await world.allow(create_public_threads=False)
    await sign_up(world, four)
    await begin(world, four)
    assert "Create Public Threads" in message(world).text
    assert world.table.info.channel_id == world.channel.id


async def test_only_the_organiser_manages_and_each_step_asks_first(world, four):
    ada, bora, can, _deniz = four
    await sign_up(world, four)
    for label in ("Begin", "Manage"):
        await bora.tap(label, message(world))
        assert "for the organiser" in bora.last.text
    await begin(world, four)
    await can.tap("Withdraw", message(world))
    await ada.tap("Manage", message(world))
    await ada.choose("Bora", ada.last)
    assert len(world.table.info.people()) == 4
    await ada.tap("Remove", ada.last)
    await can.tap("Withdraw", can.last)
    assert len(world.table.info.people()) == 2
    for _ in range(2):
        await ada.tap("End the round", ada.last)
    assert world.table.dealt.last_hand and "last hand" in message(world).text
    for _ in range(2):
        await ada.tap("Cancel tournament", ada.last)
    assert "cancelled" in message(world).text and not world.bot.core.tables.running


async def test_partners_choose_each_other(world, four):
    ada, _bora, can, _deniz = four
    await sign_up(world, four, "Partners")
    for one, other in ((ada, can), (can, ada)):
        await one.member.select(one.last.handle, [other.member])
    assert "Your partner is Ada" in can.last.text and "Ada & Can, Bora" in message(world).text


async def test_someone_at_another_table_is_warned_and_offered_to_change(world, four):
    bora = four[1]
    await world.seat(bora, start=False)
    await sign_up(world, four)
    await begin(world, four)
    assert "another table" in bora.last.text
    await bora.tap("My rack", next(m for m in in_thread(world) if "until you come" in m.text))
    await bora.tap("Leave it and play here")
    assert bora.rack and len(world.table.info.people()) == 4


async def test_a_preset_sets_the_rules_whatever_its_name(world, ada):
    presets = {"a:b #1": Options.of(game="101", rising=True, seats=2)}
    with world.env._bot_scope():
        await world.bot.core.preferences.set_server(world.guild.id, presets=presets)
    await ada.command("tournament")
    await ada.choose("a:b #1", ada.last)
    assert "Rising opening" in ada.last.text and "Two seats" not in ada.last.text


async def test_in_a_dm_it_says_where_tournaments_are(ada):
    await ada.command("tournament", dm=True)
    assert "held in servers" in ada.last.text


@pytest.mark.parametrize("name", ["Şükrü_Çağrı*Öğüt_İğneci.", "😀" * 30])
def test_every_screen_fits_a_message_with_64_long_names(name):
    _, missing = translator("tr"), Lacking(("create_public_threads",))

    def named(cup):
        people = (replace(e, id=e.id + 10**18, name=f"{name}{e.id}") for e in cup.entrants)
        return replace(cup, entrants=tuple(people), name="ğ_" * 20)

    waiting = signed_up(64, rounds=1)
    playing, over = named(begun(waiting)), named(played(begun(waiting), {}))
    server = Server(1, presets={"ğ" * 31 + str(n): Options() for n in range(10)})
    for screen in (
        public.public_screen(named(rounds.begin(waiting, HOST, Phase.SIGN_UP)), missing, _),
        public.public_screen(playing, missing, _),
        public.public_screen(over, missing, _),
        public.reminder_screen(playing, [each.id for each in playing.entrants], _),
        private.manage_screen(playing, 0, _),
        setup.setup_screen(replace(playing, id=2**52), server, missing, _),
        setup.past_screen([over] * 5, 1, True, _),
    ):
        check_limits(screen.to_send()["view"].to_components())
