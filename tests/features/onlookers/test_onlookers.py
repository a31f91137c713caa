"""I'm next and Watch, through their buttons."""

import pytest

from testkit.dealer import WINNING


def calls(world, person):
    return [each for each in world.public() if each.notifies and f"<@{person.id}>" in each.text]


async def test_the_next_in_the_queue_is_called_to_a_leavers_seat(world, dealer, ada, bora, can):
    dealer.stack(WINNING, seats=2)
    await world.seat(ada, bora, seats=2, start=False)
    await can.tap("Join", world.board)
    await can.tap("I'm next", can.last)
    assert "number 1 in the queue" in can.last.text
    await ada.tap("Start", world.board)
    await world.restart()
    assert "Next for a seat: Can" in world.board.text

    await bora.command("leave")
    await bora.tap("Leave", bora.last)
    (call,) = calls(world, can)
    await can.tap("Take a seat", call)

    assert not calls(world, can)
    await ada.command("rack")
    await ada.tap("Finish")
    await ada.tap("Next hand")
    assert len(can.rack.tiles) >= 14


async def test_the_queue_is_called_for_the_rematch_where_last_place_gets_up(
    world, dealer, ada, bora, can
):
    dealer.stack(WINNING, seats=2)
    await world.seat(ada, bora, seats=2, scoring="single")
    await can.tap("I'm next", world.board)
    await ada.tap("Finish")

    await ada.tap("Rematch", ada.last)
    assert len(calls(world, can)) == 1
    assert "Can is next for a seat, and Bora came last" in ada.last.text
    await ada.tap("Last place gets up", ada.last)
    await can.tap("Join", calls(world, can)[-1])

    assert [each.name for each in world.table.info.people()] == ["Ada", "Can"]
    assert can.rack
    assert not calls(world, can)


@pytest.mark.parametrize("in_dms", [False, True])
async def test_a_watcher_sees_one_rack_for_as_long_as_its_player_agrees(
    world, ada, bora, can, in_dms
):
    def shown():
        return [each for each in can.sees() if "rack.png" in each.files]

    await world.bot.core.preferences.change(can.id, dm_rack=in_dms)
    await world.seat(ada, bora, hints=True)
    await can.tap("Watch", world.board)
    await can.choose("Bora", can.last)
    assert not shown()
    assert not ada.rack.button("Let them watch")

    await bora.tap("Let them watch", bora.rack)

    (first,) = shown()
    assert first.alt.startswith("Bora: " + bora.rack.alt.removeprefix("Your rack: ").split(".")[0])
    assert first.labels == ["Tea", "Refresh", "Stop watching"]
    assert "Can watches Bora" in world.board.text
    await world.restart()
    if not in_dms:  # only a tap gives the bot a way to an ephemeral message
        await can.tap("Refresh", first)
    await ada.turn()
    assert "Bora is playing" in shown()[0].text

    await bora.command("rack")
    await bora.choose("Hide my rack from Can")
    assert not shown()
    await can.press_stale(first.button("Refresh"), first)
    assert not shown()
    assert "watches" not in world.board.text


async def test_a_rated_match_offers_no_watching_and_refuses_it(world, dealer, ada, bora, can):
    await world.seat(ada, bora)
    assert not world.board.button("Watch")
    await can.press_stale({"custom_id": f"watch:{world.table.id}:{ada.id}"}, world.board)
    assert "only in an unrated match" in can.last.text
