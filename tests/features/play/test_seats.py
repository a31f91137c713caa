"""Leaving, ending and coming late."""

import pytest
from sqlalchemy import delete

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.core.store.schema import sitters
from okeybot.features.play.screens.public import public_screen
from okeybot.rules import Finish
from okeybot.tables import seats
from testkit.chat.results import win_a_hand
from testkit.chat.scope import as_bot
from testkit.dealer import WINNING
from testkit.scenes import ADA, BORA, move, started

LOSS = {"matches": 1, "wins": 0, "hands_won": 0}
NOTHING = {"matches": 0, "wins": 0, "hands_won": 0}
FOUR_POINTS = "R1 R1 K2 K2 B3 B3 R5 R5 K7 K7 B9 B9 Y11 Y11 Y6"


async def walk_out(person):
    await person.command("leave")
    await person.tap("Leave", person.last)


async def test_leaving_a_match_asks_first_and_a_computer_takes_the_seat(world, ada, bora):
    await world.seat(ada, bora)
    await ada.command("leave", dm=True)
    assert "counts as a loss" in ada.last.text
    await ada.tap("Stay")
    assert world.table.dealt.turn == 0

    await ada.choose("Leave")
    await ada.tap("Leave", ada.last)

    assert ada.rack is None
    assert "Fındık threw" in bora.rack.text
    assert "<t:" not in bora.rack.text
    assert world.board.button("Take my seat back")


async def test_alone_end_is_leave_and_a_loss(world, ada):
    await world.seat(ada)
    await ada.command("end")
    await ada.tap("Leave", ada.last)

    assert "Everyone has left" in world.board.text
    assert await world.record(ada) == LOSS


async def test_a_lobby_is_ended_by_its_host_only(world, ada, bora, can):
    await world.seat(ada, bora, start=False)
    for person in (bora, can):
        await person.command("end")
    assert len(world.bot.core.tables.running) == 1

    await ada.command("end")

    assert "The host has closed" in world.board.text
    assert "The host has closed" in bora.sees()[0].text


async def test_a_match_ends_by_agreement_but_a_leaver_keeps_the_loss(world, ada, bora, can):
    await world.seat(ada, bora, can)
    await walk_out(can)
    await ada.command("end")
    await ada.command("end")
    assert "Stop the match? In favour: Ada" in bora.rack.text

    await bora.tap("Agree")

    assert "Everyone agreed" in world.board.text
    assert [await world.record(each) for each in (ada, bora, can)] == [NOTHING, NOTHING, LOSS]


async def test_a_moderator_closes_any_table_but_cannot_void_their_own_match(world, ada, bora):
    moderator = world.person("Mod", moderator=True)
    await world.seat(moderator, ada)
    await moderator.command("end")
    assert len(world.bot.core.tables.running) == 1
    await world.seat(bora)

    await moderator.command("end")
    await moderator.choose("Bora", moderator.last)
    assert len(world.bot.core.tables.running) == 2
    await moderator.tap("Close it")

    assert "A moderator has closed" in world.board.text
    assert await world.record(bora) == NOTHING
    assert len(world.bot.core.tables.running) == 1


async def test_an_onlooker_gets_a_seat_at_the_next_deal_and_no_match_result(
    world, dealer, ada, bora
):
    dealer.stack(FOUR_POINTS)
    dealer.stack("", WINNING, starter=1)
    await world.seat(ada, scoring="countdown-10")
    await bora.tap("Take a seat")
    assert "Bora asks for a seat" in ada.rack.text
    await bora.tap("Give a seat")
    assert "no seat at this table" in bora.last.text

    await ada.choose("Give a seat")
    assert bora.rack is None
    await ada.tap("Finish")
    await ada.tap("Next hand")

    assert "<t:" in bora.rack.text
    await bora.tap("Finish")
    assert "Ada wins the match" in world.board.text
    assert await world.record(ada) == {"matches": 1, "wins": 1, "hands_won": 1}
    assert await world.record(bora) == {"matches": 0, "wins": 0, "hands_won": 1}
    assert "not in the statistics: Bora" in world.board.text
    for result, name in zip(world.public(), ("Pamuk", "Bora"), strict=True):
        await ada.tap("All racks", result)
        assert f". {name}: " in ada.last.alt


@pytest.mark.parametrize(("erased", "name"), [(False, "Ada"), (True, "Player")])
def test_a_finisher_who_then_goes_keeps_the_credit(erased, name):
    table = move(started(ADA, BORA, racks=[WINNING]), Finish())
    table = (seats.forget if erased else seats.leave)(table, ADA.id)
    assert public_screen(table, TileEmojis()).parts[0] == f"### {name} finished with melds"


async def test_someone_erased_after_the_match_is_no_computer(world, dealer, ada, bora):
    await win_a_hand(world, dealer, ada, bora)
    async with as_bot(world):
        await world.bot.core.database.write(
            lambda connection: connection.execute(delete(sitters).filter_by(person_id=ada.id))
        )
    await world.restart()

    await bora.tap("All racks", world.board)

    assert "Player finished" in bora.last.text


async def test_a_refused_or_ignored_request_holds_nobody(world, ada, bora, can):
    await world.seat(ada)
    await bora.tap("Take a seat")
    await ada.tap("Not now", world.board)
    assert "no seat" in bora.last.text
    await can.tap("Take a seat")

    await can.command("start")

    assert "Can" in world.board.text
    assert "asks" not in world.public()[0].text


async def test_a_vote_can_be_withdrawn_and_a_leaver_makes_the_rest_unanimous(world, ada, bora, can):
    await world.seat(ada, bora, can)
    await ada.choose("Stop the match")
    assert "Stop the match?" in world.board.text
    await ada.choose("Stop the match")
    assert "Stop the match?" not in world.board.text
    for person in (ada, bora):
        await person.command("end")

    await walk_out(can)

    assert "Everyone agreed" in world.board.text
