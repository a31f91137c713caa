import re

import pytest

from okeybot.features.play.messages.rack import ROUNDS_IN_PLACE
from okeybot.tables import play
from okeybot.tiles import Tile, parse_tiles, spell
from testkit.chat.world import open_world
from testkit.dealer import JUNK, WINNING

MIXED = "R1 R2 R3 K7 B7 Y7 B11 B12 K2 K2 Y13 Y13 R9 K10"


async def test_a_turn_is_two_taps_and_nothing_moves_between_them(world, dealer, ada, bora):
    dealer.stack(JUNK, MIXED, pile="B13")
    await world.seat(ada, bora)
    await ada.throw("Y9")
    before = bora.rack
    assert before.button("Take 9")
    assert not before.does(":throw ")
    assert "Ada threw" in before.text

    await bora.tap("Draw")

    after = bora.rack
    assert after.id == before.id
    assert after.tiles == [*before.tiles, Tile.B13]
    assert len(after.parts) == len(before.parts)
    assert after.text.count("\n") == before.text.count("\n") == 2
    assert after.does(":throw B13:")["style"] == 3  # green, as it completes 11-12-13
    assert "New tile: blue 13." in after.alt
    await bora.throw("R9")
    assert "B11 B12 B13" in spell(bora.rack.tiles)


async def test_sorting_arranges_near_melds_too_and_is_remembered(world, dealer, ada):
    dealer.stack(MIXED + " B4")
    await world.seat(ada)
    runs = spell(ada.rack.tiles)
    assert {runs[:8], runs[9:17]} == {"R1 R2 R3", "K7 B7 Y7"}
    assert "B11 B12" in runs

    await ada.tap("Sort pairs")

    assert set(ada.rack.tiles[:4]) == {Tile.K2, Tile.Y13}
    await world.restart()
    await ada.command("rack")
    assert set(ada.rack.tiles[:4]) == {Tile.K2, Tile.Y13}


async def test_sort_puts_the_new_tile_in_its_place(world, dealer, ada, bora):
    dealer.stack(JUNK + " B13", MIXED)
    await world.seat(ada, bora)
    await ada.throw("B13")
    await bora.tap("Take")
    assert bora.rack.tiles[-1] is Tile.B13

    await bora.tap("Sort runs")

    assert "B11 B12 B13" in spell(bora.rack.tiles)


async def test_throwing_the_okey_asks_first(world, dealer, ada, bora):
    dealer.stack(JUNK + " Y6")
    await world.seat(ada, bora)
    await ada.throw("Y6")
    assert ada.rack.labels[:2] == ["Throw anyway", "Keep"]
    await ada.tap("Keep")
    assert world.table.log_length == 1

    await ada.throw("Y6")
    await ada.tap("Throw anyway")

    assert Tile.Y6 not in ada.rack.tiles
    assert bora.rack.button("Take")["emoji"]["name"] == "okey_okey"


async def test_throwing_with_a_finish_in_hand_offers_it_first(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await world.seat(ada, bora)
    await ada.throw("R1")
    assert ada.rack.labels[:3] == ["Finish", "Throw anyway", "Keep"]

    await ada.tap("Finish")

    for screen in (ada.rack, bora.rack, world.board):
        assert "Ada finished with melds" in screen.text
        assert "Ada:\xa01\xa0(+1)" in screen.alt
        assert "result.png" in screen.files


async def test_the_next_hand_waits_for_everyone_and_is_sent_afresh(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await world.seat(ada, bora)
    await ada.tap("Finish")
    result, old = world.board, bora.rack
    await ada.tap("Next hand")
    assert "Not ready yet: Bora" in ada.rack.text

    await bora.tap("Next hand")

    assert [each.text for each in world.public()] == [result.text, world.board.text]
    assert "Hand 2" in world.board.text
    assert [len(each.sees()) for each in (ada, bora)] == [1, 1]
    assert old.id < world.board.id < bora.rack.id
    assert len(bora.rack.tiles) == 15


async def test_showing_the_indicator_costs_the_others_a_point_at_once(world, dealer, ada, bora):
    dealer.stack(JUNK + " Y5")
    await world.seat(ada, bora, scoring="countdown-20")
    await ada.tap("Show indicator")
    assert not ada.rack.button("Show indicator")

    for screen in (bora.rack, world.board):
        assert "Ada:\xa020 · Bora:\xa019" in screen.alt


@pytest.mark.parametrize("label", ["Pass", "Take"])
async def test_with_the_pile_empty_pass_replaces_draw(world, dealer, ada, bora, can, label):
    people = [ada, bora, can, world.person("Deniz")]
    waiting = "R1 R2 R3 K4 K5 K6 B7 B8 B9 R10 K10 B10 Y10 Y13"
    dealer.stack(JUNK + " K1", waiting)
    await world.seat(*people)
    await world.fast_forward(["throw K1"], turns=47)
    await ada.tap("Draw")
    await ada.throw("R4")
    assert "Draw" not in bora.rack.labels

    await bora.tap(label)

    if label == "Take":
        assert not bora.rack.does(":throw ")
        await bora.tap("Finish")
    assert ("nobody wins" if label == "Pass" else "Bora finished") in world.board.text


async def test_a_repeated_or_stale_tap_changes_nothing(world, ada, bora):
    await world.seat(ada, bora)
    first = ada.rack
    await ada.turn()
    drawing = bora.rack
    await bora.tap("Draw")
    number = world.table.log_length

    await bora.press_stale(drawing.button("Draw"), drawing)
    await ada.press_stale(first.does(":throw "), first)

    assert world.table.log_length == number
    for person in (ada, bora):
        assert "out of date, so nothing changed" in person.rack.text
    assert len(bora.rack.tiles) == 15


async def test_a_tap_out_of_turn_changes_nothing(world, ada, bora):
    await world.seat(ada, bora)
    await bora.press_stale(bora.rack.buttons[0], bora.rack)

    assert "not your turn" in bora.rack.text
    assert world.table.log_length == 1


async def test_an_onlooker_gets_a_private_refusal(world, ada, bora):
    await world.seat(ada)
    board = world.board
    await bora.tap("My rack")
    await bora.press_stale(ada.rack.does(":throw "), board)

    assert ["no seat at this table" in each.text for each in bora.sees()] == [True, True]
    assert world.table.log_length == 1
    assert world.board.parts == board.parts


@pytest.mark.parametrize("does", ["gone:1", "move:x:y:z", "rack", "rack:12345", "rack:1:2:3"])
async def test_a_button_that_means_nothing_is_answered(world, ada, does):
    await ada.command("start")
    await ada.press_stale({"custom_id": does}, world.board)

    assert "</okey start:" in ada.last.text


async def test_a_click_is_answered_when_our_code_raises(world, ada, monkeypatch, expected_errors):
    await world.seat(ada)
    tile = ada.rack.tiles[-1]
    with monkeypatch.context() as patch:
        patch.setattr(play, "move", lambda *_: {}[spell(ada.rack.tiles)])
        await ada.throw(tile)

    assert "Something went wrong" in ada.last.text
    assert ["KeyError" in record.getMessage() for record in expected_errors] == [True]
    assert spell(ada.rack.tiles) not in expected_errors[0].getMessage()
    await ada.throw(tile)
    assert world.table.log_length > 1


async def test_a_rack_that_cannot_be_drawn_is_owned_up_to(world, ada, monkeypatch, expected_errors):
    await world.seat(ada)
    monkeypatch.setattr("okeybot.features.play.screens.private.rack_screen", lambda ctx: 1 / 0)
    await ada.tap("Sort runs")

    assert "Something went wrong" in ada.last.text
    assert expected_errors


async def test_chat_does_not_bury_the_rack_or_the_table(world, ada, bora):
    await world.seat(ada, bora, seats=2)
    rack, board = bora.rack, world.board
    await world.chat(ada, 4)
    await world.fast_forward(["throw " + str(ada.rack.tiles[0])])
    for _ in range(2 * ROUNDS_IN_PLACE + 1):
        await world.fast_forward(turns=1)
    assert bora.rack.id == rack.id

    await world.chat(ada, 1)
    await ada.turn()

    assert [each.id for each in bora.sees()] == [bora.rack.id]
    assert bora.rack.id > world.channel.last_message.id
    assert world.board.id == board.id
    await world.chat(ada, 10)
    await bora.turn()
    assert [each.id for each in world.public()] == [world.channel.last_message.id]


async def test_okey_table_and_okey_rack_replace_the_old_message(world, ada, bora):
    await bora.command("table")
    assert "no table here" in bora.last.text
    await bora.command("rack")
    assert "not at a table" in bora.last.text
    await world.seat(ada)
    board, rack = world.board, ada.rack

    await bora.command("table")
    await ada.command("rack", channel=world.guild.create_text_channel("elsewhere"))

    assert [each.id > board.id for each in world.public()] == [True]
    assert [each.channel_id != rack.channel_id for each in ada.sees()] == [True]
    assert ada.rack.tiles == rack.tiles


async def test_the_menu_moves_the_rack_either_way_and_the_choice_is_remembered(world, ada, bora):
    await world.seat(ada, bora)
    tiles = ada.rack.tiles
    await ada.choose("Move my rack to DMs")
    assert [(each.ephemeral, each.tiles) for each in ada.sees() if each.is_rack] == [(False, tiles)]

    await ada.choose("Move my rack to the channel")
    assert [(each.ephemeral, each.tiles) for each in ada.sees() if each.is_rack] == [(True, tiles)]

    await ada.choose("Move my rack to DMs")
    await ada.command("leave")
    await ada.tap("Leave", ada.last)
    await world.seat(ada)
    assert not ada.rack.ephemeral


async def test_a_rack_updates_once_for_each_completed_turn(world, ada, bora):
    await world.seat(ada, bora)
    await ada.turn()
    since = len(world.env.http_requests)

    await bora.tap("Draw")
    assert len(world.env.http_requests) == since + 1
    await bora.turn()

    assert len(world.calls("PATCH", "^/webhooks", since)) == 1
    assert len(world.calls("PATCH", "^/channels", since)) == 1


async def test_discards_shows_all_four_piles_until_the_next_tap(world, ada):
    await world.seat(ada)
    await ada.turn()
    plain = ada.rack
    await ada.tap("Discards")
    assert ada.rack.files != plain.files
    assert ada.rack.tiles == plain.tiles

    await ada.tap("Show table")

    assert ada.rack.files == plain.files


@pytest.mark.parametrize(
    ("company", "options", "offered"),
    [(0, {}, True), (1, {}, False), (1, {"hints": True}, True), (0, {"hints": False}, False)],
)
async def test_hints_are_on_when_alone_and_off_in_company(
    world, ada, bora, company, options, offered
):
    await world.seat(ada, *[bora] * company, **options)
    assert bool(ada.rack.button("Hint")) == offered

    await ada.press_stale({"custom_id": f"look:{world.table.id}:hint"}, ada.rack)

    assert ("💡 Throw" in ada.rack.text) == offered


async def test_a_run_of_computers_turns_is_one_update_that_tells_them_all(tmp_path, dealer):
    async with open_world(f"sqlite:///{tmp_path}/okeybot.db", computer_delay=10) as world:
        ada = world.person("Ada")
        await world.seat(ada, bots="easy")
        await ada.turn()
        since = len(world.env.http_requests)
        for _computer in range(3):
            assert "Pamuk is playing" in ada.rack.text
            await world.wait(10)
        assert re.search("Your turn.*\n-# Pamuk .* · Zeytin .* · Tarçın .*threw", ada.rack.text)
        assert len(world.calls("PATCH", "^/webhooks", since)) == 1
        assert world.table.info.options.bots == "easy"


async def test_everyone_who_presses_rematch_meets_in_one_lobby(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await ada.command("start", scoring="single", bots="hard")
    await bora.tap("Join in DMs")
    await ada.tap("Start")
    await ada.tap("Finish")
    await world.restart()

    await bora.tap("Rematch")
    assert (world.table.info.options.bots, world.table.match) == ("hard", None)

    await ada.tap("Rematch", world.public()[0])

    assert [each.name for each in world.table.info.people()] in (["Ada", "Bora"], ["Bora", "Ada"])
    assert set(ada.rack.tiles) != set(parse_tiles(WINNING))
