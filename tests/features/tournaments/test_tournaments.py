"""A tournament, by its command and buttons."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from okeybot.chat.permissions import Lacking
from okeybot.db.errors import StoreError
from okeybot.features.tournaments.model import Phase, rounds
from okeybot.features.tournaments.screens import home, manage, notices, public
from okeybot.paging import Page
from okeybot.tables import Options
from okeybot.text import translator
from testkit.chat.limits import check_limits
from testkit.chat.scope import as_bot
from testkit.chat.tournaments import (
    begin,
    describe,
    in_thread,
    message,
    notices_in,
    pings,
    sign_up,
    stored,
)
from testkit.dealer import WINNING
from testkit.screens.tournaments import view_of
from testkit.tournaments import HOST, begun, played, signed_up


async def test_from_the_set_up_to_a_podium_that_the_server_keeps(world, four, dealer):
    ada, *others = four
    await ada.command("tournament")
    assert "Classic Okey · 3 rounds · 4 hands" in ada.last.text
    await describe(ada, name="@everyone **Cup**")
    await sign_up(world, four, "1 round", "1 hand")
    first = message(world)
    assert "@\u200beveryone \\*\\*Cup" in first.text and "Ada, Bora, Can, Deniz" in first.text
    dealer.stack(WINNING)
    await begin(world, four)

    assert "Round 1 of 1" in message(world).text and "standings.png" in message(world).files
    reminded, called = pings(world)
    assert reminded == [each.id for each in others] and sorted(called) == [p.id for p in four]
    (thread,) = world.channel.threads
    assert not notices_in(world) and "Hand 1 of 1" in message(world).text
    assert world.bot.get_channel(thread.id).auto_archive_duration == 10080
    assert len(world.calls("PUT", f"{thread.id}/thread-members/")) == 4
    assert [each.notifies for each in in_thread(world) if "is ready" in each.text] == [True]
    await world.restart()
    winner = next(each for each in four if each.id == world.table.info.in_seat(0).id)
    await winner.tap("My table", message(world))
    await winner.tap("My rack", winner.last)
    await winner.tap("Finish")

    assert message(world).id == first.id and "podium.png" in message(world).files
    (announced,) = notices_in(world)
    assert f"**{winner.user.name}** wins" in announced.text and len(pings(world)) == 2
    assert not any("is ready" in each.text for each in in_thread(world))
    await winner.tap("Standings", message(world))
    assert f"1. {winner.user.name}: Points 7" in winner.last.alt
    await others[1].tap("Same again", message(world))
    assert "Cup" in others[1].last.text and "1 round · " in others[1].last.text
    await world.wait(700)
    assert world.bot.get_channel(world.channel.threads[0].id) is None, "it was not archived"
    await others[0].command("tournament")
    await others[0].tap("Past podiums")
    assert f"🥇 {winner.user.name}" in others[0].last.text


async def test_a_starting_time_brings_one_reminder_and_starts_by_itself(world, four):
    ada = four[0]
    await ada.command("tournament")
    await describe(ada, name="Kupa", when="20")
    assert "a delay or a time" in ada.last.text and (await stored(world)).name == "Kupa"
    await describe(ada, when="in 2 hours")
    await sign_up(world, four)
    first = message(world).id
    assert not message(world).button("Begin")
    await ada.tap("Manage", message(world))
    await ada.tap("Begin", ada.last)
    assert "Begin now instead?" in ada.last.text and not pings(world)
    await world.wait(6610)
    await world.restart()
    assert pings(world) == [[each.id for each in four]]
    assert "starts in 10 min" in notices_in(world)[0].text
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
    async with as_bot(world):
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


async def test_only_an_organiser_who_does_not_play_manages_and_each_step_asks_first(world, four):
    _ada, bora, can, _deniz = four
    ada = world.person("Ece")
    await sign_up(world, [ada, *four])
    await ada.tap("Withdraw", message(world))
    for label in ("Begin", "Manage"):
        await bora.tap(label, message(world))
        assert "for the organiser" in bora.last.text
    await begin(world, [ada, *four])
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
    assert "cancelled" in world.public()[0].text and not world.bot.core.tables.running


async def test_partners_choose_each_other(world, four):
    ada, _bora, can, _deniz = four
    await sign_up(world, four, "Partners: yes")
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
    async with as_bot(world):
        await world.bot.core.preferences.set_server(world.guild.id, presets=presets)
    await ada.command("tournament")
    await ada.tap("Options", ada.last)
    await ada.choose("a:b #1", ada.last)
    assert "Rising opening" in ada.last.text and "Two seats" not in ada.last.text


async def test_posting_and_cancelling_leaves_no_litter_and_is_limited(world, ada):
    for _ in range(3):
        await sign_up(world, [ada])
        await ada.tap("Manage", message(world))
        for _ in range(2):
            await ada.tap("Cancel tournament", ada.last)
    await ada.command("tournament")
    await ada.tap("Open sign-up", ada.last)
    assert "posted a lot" in ada.last.text and not world.public()


async def test_someone_who_has_left_the_server_is_not_called(world, four):
    gone = world.person("Ece")
    await sign_up(world, [*four, gone])
    world.env.backend.remove_member(world.guild.id, gone.id)
    await begin(world, four)
    assert gone.id not in pings(world)[0] and len(world.table.info.people()) == 4


async def test_two_tournaments_of_one_name_share_no_thread(world, four):
    await sign_up(world, four)
    await begin(world, four)
    await world.restart()
    others, first = [world.person(f"P{n}") for n in range(4)], world.table.info.channel_id
    await others[0].command("tournament")
    await others[0].tap("New tournament")
    await others[0].tap("Open sign-up")
    for label, people in (("Sign up", others), ("Begin", others[:1]), ("Check in", others[1:])):
        for person in people:
            await person.tap(label, [m for m in world.public() if m.button(label)][-1])
    channels = [each.info.channel_id for each in world.bot.core.tables.running.values()]
    assert len(channels) == 2 and channels.count(first) == 1


async def test_in_a_dm_it_says_where_tournaments_are(ada):
    await ada.command("tournament", dm=True)
    assert "held in servers" in ada.last.text


@pytest.mark.parametrize("name", ["Şükrü_Çağrı*Öğüt_İğneci.", "😀" * 30])
def test_every_screen_fits_a_message_with_64_long_names(name):
    _, missing = translator("tr"), Lacking(("create_public_threads",))

    def named(cup):
        people = (replace(e, id=e.id + 10**18, name=f"{name}{e.id}") for e in cup.entrants)
        return replace(cup, entrants=tuple(people), name="ğ_" * 20)

    waiting = signed_up(64, rounds=1, final_if_many=False)
    playing, over = named(begun(waiting)), named(played(begun(waiting), {}))
    checking = named(rounds.begin(waiting, HOST, Phase.SIGN_UP))
    assert (
        "<@1000000000000000064>"
        in notices.reminder(checking, [e.id for e in checking.entrants], _).to_send()["content"]
    )
    for screen in (
        *(public.public_screen(view_of(each), missing, _) for each in (checking, playing, over)),
        manage.manage_screen(playing, 0, _),
        home.past_screen(Page((over,) * 4, 1, 3, 12), _),
    ):
        check_limits(screen.to_send()["view"].to_components())
