from okeybot.features.scores.actions import HandRecord
from okeybot.rules.record import check_record
from testkit.dealer import WINNING


async def ask_for_record(person, table_id, hand, message):
    await person.press_stale({"custom_id": str(HandRecord(table_id, hand))}, message)


async def test_an_onlooker_gets_the_record_of_an_ended_hand_only(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await world.seat(ada)
    table_id, fingerprint = world.table.id, world.table.fingerprint
    await ada.tap("Finish")
    await ada.tap("Next hand")
    await world.restart()
    board = world.board

    for hand in (0, 2, 3):
        await ask_for_record(bora, table_id, hand, board)
        assert "only once it has ended" in bora.last.text and not bora.last.files
    await ask_for_record(bora, table_id, 1, board)

    answer = bora.last
    assert answer.ephemeral and world.board.text == board.text
    assert "`okeybot verify hand-1.json`" in answer.text and fingerprint[:32] in answer.text
    assert check_record(answer.files["hand-1.json"]).deal.fingerprint == fingerprint


async def test_a_table_that_is_gone_has_no_record(world, ada):
    await ada.command("start")
    await ask_for_record(ada, 1, 1, world.board)
    assert "not on record" in ada.last.text
