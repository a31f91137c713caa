"""Starting times and weekly nights, by their forms, menus and buttons."""

from dataclasses import replace
from datetime import datetime, timedelta
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from okeybot.features.lobby.store import CallerStore
from okeybot.features.tournaments.service.tournaments import Tournaments
from testkit.chat.scope import as_bot
from testkit.chat.tournaments import (
    describe,
    message,
    notices_in,
    pings,
    set_zone,
    stored,
)
from testkit.store.databases import sql


async def test_times_are_read_through_the_form(world, ada):
    zone = ZoneInfo("Europe/Istanbul")
    await set_zone(world, "Etc/GMT-3")
    await ada.command("tournament")
    assert "a time in UTC+3" in str((await ada.tap("Name and time")).modal)
    rows = {
        10: {"tonight 12:30": "01 00:30", "tonight 1:00": "01 01:00"},
        19: {
            "tonight at 1am": "01 01:00", "bu akşam 21:00": "31 21:00", "akşam 9'da": "31 21:00",
            "21:30da": "31 21:30", "yarın akşam 20:00": "01 20:00", "cuma günü 21:00": "01 21:00",
            "5 Ocak 21:00": "05 21:00", "yarım saat sonra": "31 19:30", "in an hour": "31 20:00",
            "thurs 8pm": "31 20:00", "midnight": "01 00:00", "<t:1798826400:F>": "01 21:00",
            "9:30": "31 21:30",
        },
    }  # fmt: skip
    get = Tournaments.get
    for hour, meanings in rows.items():

        async def on_thursday(self, number, now=datetime(2026, 12, 31, hour, tzinfo=zone)):
            return replace(
                await get(self, number), now=now, deadline=datetime(2100, 1, 1, tzinfo=zone)
            )

        with patch.object(Tournaments, "get", on_thursday):
            for typed, meant in meanings.items():
                await describe(ada, when=typed)
                if typed == "9:30":
                    assert len(ada.last.choices) == 2
                    await ada.choose("Thursday 21:30", ada.last)
                assert f"{(await stored(world)).starts_at.astimezone(zone):%d %H:%M}" == meant, (
                    typed
                )


@pytest.mark.parametrize("manager", [False, True])
async def test_a_time_on_the_clock_asks_for_the_zone_first(world, manager):
    person = world.person("Ece", moderator=manager)
    await person.command("tournament")
    await describe(person, when="cuma 21:00")
    await person.choose(next(each for each in person.last.choices if "UTC+3" in each), person.last)
    assert f"{(await stored(world)).starts_at:%a %H:%M}" == "Fri 18:00"
    assert bool(person.last.button("Repeat weekly")) is manager
    await person.choose(
        [each for each in person.last.choices if each.startswith("Day")][-1], person.last
    )
    await person.choose("Hour: 20:30", person.last)
    draft = await stored(world)
    assert f"{draft.starts_at:%H:%M}" == "17:30" and draft.starts_at > draft.now + timedelta(5)


async def test_a_weekly_night_posts_nothing_twice_however_long_a_crash_lasts(world, ada):
    mod = world.person("Ece", moderator=True)
    await set_zone(world)
    async with as_bot(world):
        await CallerStore(world.bot.core.database).set(world.guild.id, ada.id, True)
    await mod.command("tournament")
    await describe(mod, name="Cuma", when="in 2 days")
    await mod.tap("Repeat weekly", mod.last)
    await mod.tap("Open sign-up", mod.last)
    assert pings(world) == [[ada.id]] and notices_in(world)[0].button("Sign up")
    assert len(world.calls("POST", "scheduled-events")) == 1
    posted, night = [each.id for each in world.public()], await stored(world)

    # As if the process had died between each sending and its note, and stayed down for an hour.
    await world.wait(3600)
    await sql(world.settings.database_url, "UPDATE tournament_posts SET discord_id = NULL")
    await sql(world.settings.database_url, "UPDATE tournaments SET message_id = NULL")
    await world.restart()
    await world.wait(1)
    assert [each.id for each in world.public()] == posted and await stored(world) == night
    assert len(world.calls("POST", r"/channels/\d+/messages$|scheduled-events")) == 3

    await mod.tap("Manage", message(world))
    await describe(mod, name="Cumartesi", when="in 3 days")
    assert "Cumartesi" in message(world).text and len(pings(world)) == 1
    assert len(world.calls("DELETE", "scheduled-events")) == 1
    await mod.tap("Done", mod.last)
    for _ in range(2):
        await mod.tap("Cancel tournament", mod.last)
    await mod.command("tournament")
    await mod.tap("Manage", mod.last)
    for _ in range(2):
        await mod.tap("Stop repeating", mod.last)
    await mod.command("tournament")
    assert mod.last.button("Open sign-up") and not world.public()


async def weekly_night(world):
    mod = world.person("Ece", moderator=True)
    await set_zone(world)
    await mod.command("tournament")
    await describe(mod, when="in 2 days")
    await mod.tap("Repeat weekly", mod.last)
    await mod.tap("Open sign-up", mod.last)
    return mod


async def test_a_night_that_is_moved_and_moved_back_has_its_event_and_no_stale_call(world):
    mod = await weekly_night(world)
    await mod.tap("Manage", message(world))
    for day in ("2026-01-05 21:00", "2026-01-06 21:00", "2026-01-05 21:00"):
        await describe(mod, when=day)
        assert not notices_in(world)
    async with as_bot(world):
        (event,) = await world.bot.get_guild(world.guild.id).fetch_scheduled_events()
    assert event.start_time == (await stored(world)).starts_at


async def test_next_weeks_sign_up_follows_the_games_channel_and_calls_only_the_willing(
    world, ada, bora, can
):
    await weekly_night(world)
    starts_at, games = (await stored(world)).starts_at, world.guild.create_text_channel("games")
    async with as_bot(world):
        for each in (ada, bora, can):
            await CallerStore(world.bot.core.database).set(world.guild.id, each.id, True)
        await world.bot.core.preferences.change(bora.id, invitations=False)
        await world.bot.core.preferences.set_server(world.guild.id, games_channel=games.id)
    world.env.backend.remove_member(world.guild.id, can.id)
    await world.wait(7 * 86400 - 60)
    assert "Too few people" in world.public()[0].text and not world.public(games)

    await world.restart()
    await world.wait(120)
    assert [each.notifies for each in world.public(games)] == [False, True]
    assert pings(world) == [[ada.id]]
    assert (await stored(world)).starts_at == starts_at.replace(
        second=0, microsecond=0
    ) + timedelta(7)
