"""The daily deal, through its command and buttons."""

import re

import pytest

from okeybot.features.daily.screens import board_screen
from okeybot.features.moderation.model import ModAction
from okeybot.rules.record import check_record
from okeybot.text import LANGUAGES, translator
from testkit.chat.limits import check_limits
from testkit.chat.scope import as_bot
from testkit.chat.tables import components_of
from testkit.days import stack_short_day
from testkit.scenes import CAN
from testkit.screens.daily import sample_board

HOUR, DAY = 3600, 86400


@pytest.fixture(autouse=True)
def short_day(dealer):
    stack_short_day(dealer)


async def play(world, person):
    await person.command("daily")
    await person.tap("Play")
    await world.play_out(person)


async def test_a_try_is_private_and_ends_with_the_result_and_a_line_to_share(world, ada, bora):
    await ada.command("daily")
    assert ada.last.ephemeral and ada.last.labels == ["Play", "Fair deal"]
    await ada.tap("Fair deal")
    walls = re.findall("`([0-9a-f]{32})`", ada.last.text)
    await ada.tap("Back")
    await ada.tap("Play")
    assert len(walls) == 3 and world.table.fingerprint.startswith(walls[0])
    assert "Hint" not in ada.rack.labels
    assert "The daily deal" in ada.rack.text
    await world.restart()
    await ada.command("rack")
    await world.play_out(ada)

    assert not world.public()
    for told in (
        "**Hand 1**: 1 point · 1 turn to finish",
        "**Hand 3**: 5 tiles short",
        "Your place: **1** of 1",
        "Hard computer, same seat: **1 point**",
        "Your streak: 1 day",
    ):
        assert told in ada.last.text
    assert not {"Review", "Hand record", "All racks", "Rematch"} & set(ada.last.labels)

    await ada.tap("Share")
    await ada.tap("Share")
    (line,) = world.public()
    assert "shared that result already" in ada.last.text and not line.files
    assert line.text.splitlines() == [
        "**Ada** ✅⬜⬜ · 1 point",
        "-# The daily deal · January 1 · place 1 of 1 · 🔥 1 day in a row",
    ]
    await bora.tap("Play", line)
    assert bora.last.alt == "1. Ada 🥇: Points 1, Turns 1, Tiles short 10, Streak 1"
    assert bora.last.button("Play")
    await ada.tap("Daily board")
    assert not {"Play", "Share"} & set(ada.last.labels)


async def test_history_and_review_keep_the_walls_until_yesterdays_board_opens_them(
    world, ada, bora, dealer
):
    await play(world, ada)
    await ada.command("history")
    await ada.tap("Score sheet")
    assert not ada.last.choices and not {"Review", "Hand record"} & set(ada.last.labels)
    await ada.command("review")
    assert "when the day is over" in ada.last.text and not ada.last.files

    await world.wait(DAY)
    stack_short_day(dealer)
    walls = []
    for person in (ada, bora):
        await person.command("daily")
        await person.tap("Yesterday")
        assert person.last.labels.count("Review") == (3 if person is ada else 0)
        await person.tap("Fair deal")
        fair = person.last
        await person.tap("Hand record")
        walls.append(check_record(person.last.files["hand-1.json"]).deal)
        assert walls[-1].fingerprint[:32] in fair.text
    assert walls[0] == walls[1]
    await ada.tap("Back")
    board = next(each for each in ada.sees() if each.button("Today"))
    await ada.tap("Review", board)
    assert "hand 1" in ada.last.text
    await ada.tap("Today", board)
    assert any("January 2" in each.text and each.button("Play") for each in ada.sees())


async def test_leaving_warns_of_the_one_try_and_an_old_play_button_gives_no_other(world, ada):
    await ada.command("daily")
    old = ada.last
    await ada.command("daily")
    await ada.tap("Play")
    await ada.command("leave")
    assert "no second try" in ada.last.text
    await ada.tap("Leave")
    await ada.tap("Play", old)

    assert "You have had your try" in ada.last.text and not world.bot.core.tables.running


async def test_a_rack_in_dms_shares_to_the_channel_and_midnight_says_why_it_ends(world, ada):
    await ada.command("daily", dm=True)
    assert "Each server has its own daily deal" in ada.last.text
    await world.bot.core.preferences.change(ada.id, dm_rack=True)
    await ada.command("daily")
    await ada.tap("Play")
    await ada.tap("Finish")
    await world.wait(DAY)

    (ended,) = (each for each in ada.sees() if each.button("Share"))
    assert not ended.ephemeral and "The day is over" in ended.text
    assert "**Hand 2**: not played" in ended.text and not world.public()
    await ada.tap("Share", ended)
    assert "✅➖➖" in world.board.text


async def test_nobody_shares_where_they_cannot_write(world, ada):
    await play(world, ada)
    await world.allow(send_messages=False)
    await ada.tap("Share")

    assert not world.public()


async def ask_for_reminder(world, person):
    """Play, ask, and wait until a minute before the next day's reminder."""
    await play(world, person)
    await person.tap("Daily board")
    await person.tap("Remind me")
    assert person.last.button("Stop reminding")
    await world.wait(DAY + 21 * HOUR - 60)  # the clock began at midnight


def reminders(person):
    return [each for each in person.sees() if each.notifies]


async def test_one_reminder_comes_before_a_streak_lapses_and_its_button_deals(world, ada, dealer):
    await ask_for_reminder(world, ada)
    assert not reminders(ada)
    await world.wait(120)
    await world.restart()
    await world.wait(60)

    (reminder,) = reminders(ada)
    assert "Your 1-day streak" in reminder.text and "ends in 3 hours" in reminder.text
    stack_short_day(dealer)
    await ada.tap("Play", reminder)
    await world.play_out(ada)
    assert "Your streak: 2 days" in ada.last.text and not reminders(ada)


@pytest.mark.parametrize("label", ["Play", "Stop reminding"])
async def test_a_reminder_goes_when_it_is_answered_on_the_daily_board(world, ada, dealer, label):
    await ask_for_reminder(world, ada)
    await world.wait(120)
    assert reminders(ada)
    stack_short_day(dealer)
    await ada.command("daily")
    await ada.tap(label, ada.last)
    assert not reminders(ada)


async def test_a_streaks_badge_is_told_with_the_result_and_only_once(
    world, ada, dealer, monkeypatch
):
    monkeypatch.setattr("okeybot.features.scores.store.awards.STREAK_DAYS", 1)
    await play(world, ada)
    assert "You have earned: **Week's streak**" in ada.last.text
    await world.wait(DAY)
    stack_short_day(dealer)
    await play(world, ada)
    assert "2 days" in ada.last.text and "earned" not in ada.last.text


async def test_with_closed_dms_the_reminder_is_a_mention_that_goes_with_the_day(world, ada):
    await ask_for_reminder(world, ada)
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await world.wait(120)
    assert [f"<@{ada.id}>" in each.text for each in world.public()] == [True]

    for seconds in (3 * HOUR, 22 * HOUR):
        await world.wait(seconds)
        assert not world.public() and not reminders(ada)


async def test_a_player_is_told_of_a_voided_try(world, ada):
    await world.bot.core.preferences.change(ada.id, dm_rack=True)
    await ada.command("daily")
    await ada.tap("Play")
    table_id = world.table.id
    await world.play_out(ada)
    async with as_bot(world):
        await world.bot.app.moderation.rule(world.guild.id, CAN, ModAction.VOID, ada.id, table_id)

    assert ["voided your daily deal of January 1" in each.text for each in reminders(ada)] == [True]
    await ada.command("daily")
    assert "voided your try of January 1" in ada.last.text and "streak" not in ada.last.text


async def test_the_servers_board_leads_to_the_deal_and_names_yesterdays_winner(world):
    ada = world.person("Ada", moderator=True)
    await ada.command("server")
    await ada.tap("The board")
    await ada.tap("Post the board")
    await ada.tap("Play", world.board)
    await ada.tap("Play")
    await world.play_out(ada)

    await world.wait(DAY + 10 * HOUR)
    assert "Yesterday: 🥇 Ada" in world.board.text
    await world.wait(15 * HOUR)
    assert "Ada" not in world.board.text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["Ğ" * 32, "@everyone *_[x](y)_* <@1> " + "`" * 6])
def test_the_fullest_board_fits_in_a_message_and_names_stay_text(language, name):
    board = sample_board([name] * 20, over=True)

    components = components_of(board_screen(board, {}, True, translator(language)))

    check_limits(components)
    texts = [each for each in components if "items" not in each]  # alt text is never parsed
    assert not re.search(r"@everyone|<@1>|\[x\]\(", str(texts))
