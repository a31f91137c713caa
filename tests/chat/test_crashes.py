"""The database's faults, our own, and what a crash leaves behind."""

import sqlite3

import pytest

from okeybot.db.errors import StoreError
from okeybot.tables import play
from testkit.dealer import WINNING
from testkit.store.faults import zero_page


async def test_a_locked_database_refuses_the_move_and_costs_no_turn(world, ada, bora, tmp_path):
    await world.seat(ada, bora)
    await world.wait(20)
    tiles = ada.rack.tiles
    other = sqlite3.connect(tmp_path / "okeybot.db", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    await ada.turn()
    other.close()

    assert "could not save that" in ada.last.text
    assert ada.rack.tiles == tiles
    await world.wait(50)
    assert world.table.log_length == len(await world.bot.core.tables.log_of(world.table.id)) == 1
    await ada.turn()
    assert bora.rack.button("Draw")


@pytest.mark.parametrize("landed", [False, True])
async def test_after_a_failed_save_memory_follows_the_disk(world, ada, bora, monkeypatch, landed):
    await world.seat(ada, bora)
    save = world.bot.core.table_store.save

    async def failing(*args, **named):
        if landed:
            await save(*args, **named)
        raise StoreError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(world.bot.core.table_store, "save", failing)
        await world.wait(60)
    await world.wait(10)
    await ada.tap("Sort runs")

    assert (
        world.table.log_length
        == len(await world.bot.core.tables.log_of(world.table.id))
        == 1 + landed
    )
    assert bool(bora.rack.button("Draw")) == landed


@pytest.mark.parametrize("line", ["person 0 throw Z9", "person 3 draw", "deal 0 x R1", ""])
async def test_an_unreadable_table_is_set_aside_and_stops_no_other(
    world, ada, bora, line, expected_errors
):
    await world.seat(ada)
    broken = world.table.id
    await world.seat(bora)
    await world.bot.core.table_store.save(broken, lines=[(1, line)])

    await world.restart()

    assert [record.args[0] for record in expected_errors] == [broken]
    await bora.turn()
    await ada.turn()
    assert "has closed" in ada.last.text
    await ada.command("start")
    assert len(world.bot.core.tables.running) == 2


async def test_a_computer_that_fails_does_not_stop_the_table(
    world, ada, monkeypatch, expected_errors
):
    monkeypatch.setattr(play, "computer", lambda game, level: lambda view: 1 / 0)
    await world.seat(ada)
    await ada.turn()

    assert ada.rack.button("Draw")
    assert expected_errors


async def test_a_match_that_ended_unseen_shows_its_end_at_the_next_tap(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada, scoring="single")
    world.bot.core.tables.subscribers.clear()  # as if killed between the commit and the screens
    await world.fast_forward(["finish"])
    await world.restart()

    await ada.tap("Finish")

    assert "Ada wins" in ada.last.text
    assert "Ada wins" in world.board.text
    assert (await world.record(ada))["hands_won"] == 1


async def test_after_a_restart_a_guest_s_note_brings_their_rack(world, ada, bora):
    await world.seat(ada, bora, start=False)
    note = bora.last
    await world.restart()
    await ada.tap("Start", world.board)
    assert bora.rack is None

    await bora.tap("My rack", note)

    assert len(bora.rack.tiles) == 14


@pytest.mark.parametrize("lost", ["the first's address", "the second's address", "the deletion"])
async def test_a_crash_as_a_lobby_appears_leaves_only_one(world, ada, bora, monkeypatch, lost):
    async def never(*_):
        pass

    if lost != "the first's address":
        await ada.command("start")
    with monkeypatch.context() as patch:
        patch.setattr(world.bot.chat.api, "delete", never)
        if lost != "the deletion":
            patch.setattr(world.bot.core.table_store, "remember", never)
        await ada.command("table" if world.public() else "start")
    newest = world.board.id
    await world.wait(1)

    await world.restart()
    await bora.tap("Join", world.board)

    assert [each.id for each in world.public()] == [newest]
    assert "Bora" in world.board.text


async def test_a_restart_deletes_no_earlier_hand_s_result(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada)
    await ada.tap("Finish")
    await ada.tap("Next hand")
    before = [each.id for each in world.public()]
    await world.wait(1)

    await world.restart()

    assert [each.id for each in world.public() if each.files] == before and len(before) == 2


@pytest.mark.parametrize("table", ["entries", "people"])
async def test_a_table_in_a_damaged_database_can_be_left(
    world, ada, bora, tmp_path, table, expected_errors
):
    await world.seat(ada, bora)
    await world.bot.core.close()
    zero_page(tmp_path / "okeybot.db", table)
    await world.restart()

    await ada.command("leave")
    if ada.last.button("Leave"):
        await ada.tap("Leave", ada.last)

    assert not await world.bot.core.table_store.tables_of(ada.id), ada.last.text
