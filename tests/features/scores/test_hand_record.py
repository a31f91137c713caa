from okeybot.rules.record import check_record
from testkit.chat.results import win_a_hand
from testkit.dealer import WINNING


async def test_an_onlookers_record_has_the_fingerprint_shown_at_the_deal(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await world.seat(ada, scoring="single")
    shown = world.board.text.split("Wall `")[1][:32]
    await ada.tap("Finish")
    await world.restart()
    ending = world.board

    await bora.tap("Hand record", ending)

    answer = bora.last
    assert answer.ephemeral and world.board.text == ending.text
    assert "`okeybot verify hand-1.json`" in answer.text and f"`{shown}`" in answer.text
    assert check_record(answer.files["hand-1.json"]).deal.fingerprint.startswith(shown)


async def test_the_record_leaves_the_rack_in_place(world, dealer, ada):
    await win_a_hand(world, dealer, ada)
    rack = ada.last

    await ada.tap("Hand record", rack)

    assert [each.text for each in ada.sees()[:-1]] == [rack.text]
    assert list(ada.last.files) == ["hand-1.json"]


async def test_the_hand_in_play_has_no_record_but_the_one_before_it_does(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada)
    await ada.tap("Finish")
    await ada.tap("Next hand")
    ending = world.public()[0]

    for hand in (0, 2, 3):
        await ada.press_stale({"custom_id": f"record:{world.table.id}:{hand}"}, ending)
        assert "only once it has ended" in ada.last.text and not ada.last.files
    await ada.tap("Hand record", ending)
    assert check_record(ada.last.files["hand-1.json"]).deal.fingerprint != world.table.fingerprint


async def test_a_table_that_is_gone_has_no_record(world, ada):
    await ada.command("start")
    await ada.press_stale({"custom_id": "record:1:1"}, world.board)
    assert "not on record" in ada.last.text
