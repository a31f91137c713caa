"""Tables whose clock runs for hours."""

from datetime import timedelta

import pytest

from testkit.dealer import WINNING

HOUR, DAY = 3600, 24 * 3600


async def test_the_person_on_turn_gets_a_dm_at_once_and_one_reminder_near_the_end(world, ada, bora):
    await world.seat(ada, bora, timer=DAY)
    old, public = bora.rack, len(world.public())
    await world.wait(HOUR)

    await ada.turn()

    call, rack = [each for each in bora.sees() if not each.ephemeral]
    assert call.notifies and "it is your turn. You have 24 hours left.\nTable " in call.text
    assert rack.id > old.id and rack.button("Draw")
    await world.wait(22 * HOUR)
    assert bora.last.id == rack.id
    await world.wait(1.5 * HOUR)
    assert "it is your turn. You have 60 minutes left." in bora.last.text
    assert all("Table " in each.text for each in (rack, bora.last, world.board))
    assert len(world.public()) == public


@pytest.mark.parametrize("in_channel", [False, True])
async def test_restarts_neither_renew_the_clock_nor_send_a_dm(world, ada, bora, in_channel):
    await world.seat(ada, bora, timer=DAY)
    if in_channel:
        await bora.choose("Move my rack to the channel")
    await ada.turn()
    deadline, seen = world.table.deadline, [each.id for each in bora.sees()]

    for _ in range(2):
        await world.wait(8 * HOUR)
        await world.restart()

    assert timedelta() <= world.table.deadline - deadline <= timedelta(minutes=10)
    assert [each.id for each in bora.sees()] == seen
    await world.wait(8.5 * HOUR)
    assert world.table.dealt.turn == 0


async def test_a_game_that_ends_on_the_others_tap_sends_a_new_message(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await world.seat(ada, bora, timer=DAY, scoring="single")
    before, own = bora.last, ada.rack

    await ada.tap("Finish")

    call, podium = [each for each in bora.sees() if each.id > before.id]
    assert call.notifies and "Ada wins the hand.\nTable " in call.text
    assert podium.button("Rematch")
    assert [each.id for each in ada.sees() if not each.ephemeral] == [own.id]


async def test_a_result_stays_until_that_person_has_seen_it(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await world.seat(ada, bora, timer=DAY)
    await ada.tap("Finish")
    await ada.tap("Next hand")
    await world.wait(HOUR)
    await world.restart()
    await bora.command("rack", dm=True)
    assert "Ada finished with melds" in bora.rack.text

    await bora.tap("Next hand")

    assert world.table.hand_number == 2 and bora.rack.button("Sort runs")


async def test_five_run_beside_a_live_table_and_are_listed_with_my_turn_first(world, ada, bora):
    for host, guest in [(bora, ada)] * 4 + [(ada, bora)]:
        await world.seat(host, guest, timer=12 * HOUR)
        await world.wait(60)
    await ada.command("start", timer=DAY)
    assert "5 tables by the day" in ada.last.text
    await ada.command("start", timer=60)
    assert len(world.bot.core.tables.running) == 6

    await ada.command("rack")

    listed = ada.last
    assert listed.labels == ["My rack"] * 6
    assert listed.text.index("Waiting for you") < listed.text.index("Waiting for the others")
    await ada.press(listed.buttons[0], listed)
    assert "Your turn" in ada.rack.text


async def test_the_rack_can_move_to_the_channel(world, ada, bora):
    await world.seat(ada, bora, timer=DAY)
    await ada.choose("Move my rack to the channel")
    await ada.tap("My rack", world.board)

    assert ada.rack.ephemeral


async def test_a_lobby_by_the_day_closes_on_time_across_a_restart(world, ada):
    await ada.command("start", timer=DAY)
    await world.wait(13 * HOUR)
    await world.restart()

    await world.wait(12 * HOUR)

    assert not world.bot.core.tables.running
