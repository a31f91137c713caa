"""Screens that Discord will not take: their emojis, pictures or words."""

import pytest

from okeybot.chat.ui.emojis import UNICODE
from testkit.chat.faults import fail


async def test_deleted_emojis_give_way_to_unicode(world, ada):
    await world.seat(ada)
    assert ada.rack.does(":throw ")["emoji"]["id"]
    fail(world, "POST", "/interactions/*", 400, 10014, times=1)
    await ada.turn()

    assert {b["emoji"]["name"] for b in ada.rack.buttons if "emoji" in b} <= set(UNICODE.values())
    assert ada.rack.button("Draw")


async def test_emojis_are_uploaded_once_and_unicode_stands_in_if_that_fails(world, ada):
    await world.restart()
    assert len(world.calls("POST", "/emojis")) == 6
    fail(world, "*", "*/emojis", 500, 0)
    await world.restart()
    await world.seat(ada)

    assert ada.rack.does(":throw ")["emoji"]["name"] in UNICODE.values()


@pytest.mark.parametrize(("times", "shown"), [(1, "a simpler version"), (2, "nothing is lost")])
async def test_a_refused_rack_gets_plainer_until_it_is_taken(
    world, ada, bora, times, shown, expected_errors
):
    await world.seat(ada, bora)
    fail(world, "PATCH", "/webhooks/*", 400, 50035, times)
    await ada.turn()

    assert shown in bora.last.text
    assert bool(bora.last.button("Draw")) == (times == 1)
    await bora.command("rack")
    await bora.turn()
    assert len(expected_errors) == times


async def test_a_rack_whose_unicode_emojis_are_refused_too_does_not_freeze(world, ada, bora):
    await world.seat(ada, bora)
    fail(world, "PATCH", "/webhooks/*", 400, 10014, times=3)
    await ada.turn()

    assert "nothing is lost" in bora.last.text


@pytest.mark.parametrize(
    "code, cause",
    [(400001, "limited uploads"), (20009, "explicit"), (200000, "AutoMod"), (240000, "links")],
)
async def test_a_blocked_rack_names_the_cause_and_plays_on(world, ada, bora, code, cause):
    await world.seat(ada, bora)
    fail(world, "PATCH", "/webhooks/*", 403, code, times=1)
    await ada.turn()
    assert cause in bora.rack.text and not bora.rack.files

    await bora.turn()  # and Discord is not asked for the picture again
    assert cause in bora.rack.text and not bora.rack.files
    assert world.table.dealt.turn == 0


async def test_a_rack_whose_words_are_blocked_too_keeps_its_buttons(world, ada, bora):
    await world.seat(ada, bora)
    fail(world, "PATCH", "/webhooks/*", 400, 200000, times=2)
    await ada.turn()
    assert "AutoMod" in bora.last.text and "Ada" not in bora.last.text
    assert bora.last.does("^move:")


async def test_a_blocked_screen_that_answers_a_command_names_the_cause(world, ada):
    fail(world, "POST", "/interactions/*", 403, 400001, times=1)
    await ada.command("rules")
    assert "limited uploads" in ada.last.text and ada.last.buttons and not ada.last.files
