import re

import pytest

from okeybot.tables.info import Stage
from testkit.chat.world import messages_of
from testkit.dealer import WINNING

DAY = 24 * 3600


def deadline(screen):
    return int(re.search(r"<t:(\d+):R>", screen.text)[1])


async def test_a_computer_plays_the_turn_when_the_clock_runs_out(world, ada, bora):
    seconds = 30
    await world.seat(ada, bora, timer=seconds)
    assert deadline(ada.rack) == deadline(world.board) == int(world.env.now().timestamp()) + seconds
    await world.wait(seconds - 6)
    assert world.table.dealt.turn == 0

    await world.wait(6)

    assert "**Bora** is playing" in world.board.text


async def test_two_timeouts_in_a_row_mark_a_seat_away_until_any_tap(world, ada, bora):
    await world.seat(ada, bora)
    for _ in range(2):
        await ada.turn()
        assert "Bora is playing" in ada.rack.text
        await world.wait(60)
    assert "A computer plays for you" in bora.rack.text
    await ada.turn()
    assert "Your turn" in ada.rack.text

    await bora.tap("Sort runs")
    await ada.turn()

    assert "Your turn" in bora.rack.text


async def test_one_reminder_at_half_the_clock_goes_once_they_move(world, ada, bora):
    await world.seat(ada, bora)
    await world.wait(20)
    assert not world.reminders
    await world.wait(20)

    (reminder,) = world.reminders
    assert reminder.notifies
    assert re.fullmatch(
        rf"<@{ada.id}>, it is your turn. You have 30 seconds left.\nTable \d+ · Bora", reminder.text
    )
    assert [user.id for user in reminder.handle.message.mentions] == [ada.id]
    await bora.tap("My rack", reminder)
    assert world.reminders
    await ada.turn()
    assert not world.reminders


async def test_a_dm_rack_is_reminded_in_dms(world, ada, bora):
    await world.seat(ada, bora)
    await ada.choose("Move my rack to DMs")
    await world.wait(30)
    assert not world.reminders
    assert "it is your turn" in ada.last.text

    await ada.tap("My rack", ada.last)

    assert [each.is_rack for each in ada.sees() if not each.ephemeral] == [True]


async def test_reminders_can_be_turned_off(world, ada, bora):
    await world.seat(ada, bora)
    await world.bot.core.preferences.change(ada.id, reminders=False)
    await world.wait(40)

    assert not world.reminders


async def test_a_rack_past_its_15_minutes_gets_a_reminder_at_once(world, ada, bora):
    await world.seat(ada, bora)
    for person in (ada, bora):
        await person.choose("Tea break")
    await world.wait(15 * 60 + 5)
    await ada.tap("My rack", world.reminders[0])
    since = len(world.env.http_requests)
    await ada.turn()

    assert not world.calls("PATCH", "^/webhooks", since)
    await bora.tap("My rack", world.reminders[0])
    assert bora.rack.button("Draw")
    assert not world.reminders


async def test_alone_there_is_no_clock_but_ten_idle_minutes_pause_the_table(world, ada):
    await world.seat(ada)
    assert "<t:" not in ada.rack.text
    await world.wait(9 * 60)
    await ada.tap("Sort runs")
    await world.wait(9 * 60)
    assert world.table.log_length == 1

    await world.wait(60)

    assert "Paused" in ada.rack.text
    assert "Paused" in world.board.text
    await world.wait(120)
    assert not world.bot.core.tables.running
    assert not messages_of(world.bot)


@pytest.mark.parametrize("by", ["a tile", "My rack", "/okey rack"])
async def test_a_paused_table_resumes_for_seven_days(world, ada, by):
    await world.seat(ada)
    await world.wait(600)
    await world.restart()
    assert not world.bot.core.tables.running
    await world.wait(6 * DAY)

    if by == "a tile":
        await ada.turn()
    else:
        await (ada.tap(by, world.board) if by == "My rack" else ada.command("rack"))

    assert world.table.info.stage is Stage.PLAYING
    assert "Your turn" in ada.rack.text
    assert ["Paused" in each.text for each in world.public()] == [False]


async def test_a_table_pauses_when_everyone_is_away(world, ada, bora):
    await world.seat(ada, bora)
    await world.wait(2 * (60 + 15))
    assert not world.bot.core.tables.running
    assert not world.reminders

    await bora.command("rack")

    assert "Your turn" in bora.rack.text
    assert "A computer plays for you" in ada.rack.text


async def test_after_seven_days_its_people_have_left_and_hands_stay(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada)
    await ada.tap("Finish")

    await world.wait(7 * DAY + 2 * 3600)

    assert "Nobody came back for 7 days" in world.board.text
    assert await world.record(ada) == {"matches": 1, "wins": 0, "hands_won": 1}
    await ada.tap("Next hand")
    assert "has closed" in ada.last.text
    await world.seat(ada)
    assert ada.rack.does(":throw ")


async def test_a_restart_gives_the_clock_back_and_calls_whoever_is_on_turn(world, ada, bora):
    await world.seat(ada, bora)
    await world.wait(20)

    await world.restart()

    assert deadline(world.board) == int(world.env.now().timestamp()) + 60
    assert [each.text.split(",")[0] for each in world.reminders] == [f"<@{ada.id}>"]
    await world.wait(50)
    assert world.table.log_length == 1
    assert len(world.reminders) == 1


async def test_a_pause_between_hands_leaves_the_result_in_the_channel(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada)
    await ada.tap("Finish")
    result = world.board.text
    await world.wait(15 * 60)

    await ada.tap("Next hand")

    assert [each.text for each in world.public()] == [result, world.board.text]
    assert "Hand 2" in world.board.text
