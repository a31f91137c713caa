"""Tables whose clock runs for hours."""

from testkit.dealer import WINNING

HOUR, DAY = 3600, 24 * 3600


async def test_the_person_on_turn_gets_a_dm_at_once_and_one_reminder_near_the_end(world, ada, bora):
    await world.seat(ada, bora, timer=DAY)
    old, public = bora.rack, len(world.public())
    await world.wait(HOUR)

    await ada.turn()

    (rack,) = [each for each in bora.sees() if not each.ephemeral]
    assert rack.id > old.id and rack.button("Draw")
    await world.wait(22 * HOUR)
    assert bora.last.id == rack.id
    await world.wait(1.5 * HOUR)
    assert "it is your turn" in bora.last.text
    assert all("**Table " in each.text for each in (rack, bora.last, world.board))
    assert len(world.public()) == public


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

    assert "Hand 2" in bora.rack.text and bora.rack.button("Sort runs")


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
