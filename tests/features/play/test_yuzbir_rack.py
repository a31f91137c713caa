"""The 101 rack's aids, and taps that come late or at random. The okey is Y6 throughout."""

import re
from random import Random

import pytest
from discord import ButtonStyle

from okeybot.text import translator
from okeybot.tiles import Tile
from okeybot.tiles.names import tile_name
from testkit.chat.world import MENU
from testkit.chat.yuzbir import (
    NEEDS_R13,
    OPENED,
    OPENS,
    enabled,
    pick,
    select,
)


async def test_a_stale_tap_changes_nothing(world, ada, scene):
    await scene(OPENS.replace("Y1 ", "B4 ") + " Y3")
    closed = ada.rack
    await ada.tap("Open")
    await pick(ada, "leave-out", "blue 1–4")
    await pick(ada, "add", "blue 1–3")
    opening = ada.rack
    await ada.tap("Open with 105 points")
    await ada.tap("Lay")
    laying = ada.rack
    await ada.tap("Lay everything")
    match = world.table.match

    for message, does in [
        (closed, ":open$"),
        (opening, "^open-with"),
        (opening, ":open:melds:"),
        (laying, "^lay-all"),
    ]:
        await ada.press_stale(message.does(does), message)
        assert "out of date" in ada.rack.text
        assert ada.rack.tiles
    assert world.table.match == match


@pytest.mark.parametrize("taps", [["Take"], ["Take", "Open"], ["Take", "Open", "Open with"]])
async def test_a_timeout_in_mid_turn_ends_the_turn_legally(world, ada, bora, scene, taps):
    await scene(NEEDS_R13, left="R13")
    for label in taps:
        await ada.tap("Open with 105 points" if label == "Open with" else label)

    await world.wait(121)

    hand = world.table.match.hand
    assert (hand.turn, hand.owed, len(hand.discards[0])) == (1, None, 1)
    assert len(hand.racks[0]) + sum(len(laid.tiles) for laid in hand.laid) == 21
    assert len(ada.rack.tiles) == len(hand.racks[0])
    assert bora.rack.does(":throw ")  # his draw was forced


async def test_sort_discards_and_hint_keep_a_half_built_opening(ada, scene):
    await scene(OPENS + " Y9", table_options={"hints": True})
    await ada.tap("Open")
    await pick(ada, "leave-out", "blue 1–3")
    half = "Your opening: 99 of 101"

    await ada.choose("Hint")
    assert "💡" in ada.rack.text and half in ada.rack.text
    await ada.choose("Arrange")
    await ada.tap("Done")
    assert half in ada.rack.text
    await ada.choose("Sort pairs")
    assert half in ada.rack.text
    await ada.choose("Discards")
    assert "black 13." in ada.rack.alt and half in ada.rack.text

    await ada.tap("Show table")
    assert "Indicator" in ada.rack.alt and half in ada.rack.text
    await ada.tap("Back")
    assert ada.rack.tiles[:2] == [Tile.Y9, Tile.Y9]
    assert not ada.rack.button("Back")


@pytest.mark.parametrize("seed", range(2))
async def test_tapping_at_random_meets_no_refusal_and_no_dead_end(world, ada, dealer, seed):
    random, opened = Random(seed), False
    dealer.stack("Y6 R11 R12 R13 K10 K11 K12 B10 B11 B12 R1 R1 K2 K2", rack_size=21, seed=seed)
    await ada.command("start", dm=True, game="101", hands=1, hints=True)

    for _ in range(400):
        if not world.bot.core.tables.running:
            break
        rack = ada.rack
        opened |= "Your rack counts" in rack.text
        assert "ℹ️" not in rack.text
        assert bool(rack.button("Draw")) == bool(rack.button("Take"))  # a forced draw is made
        buttons = [button for button in rack.buttons if not button.get("disabled")]
        kinds = [
            [
                b
                for b in buttons
                if b["custom_id"].startswith("move") and ":throw" in b["custom_id"]
            ],
            *([b] for b in buttons if not re.match("move.*:throw|review|change", b["custom_id"])),
            *(menu for menu in rack.of(MENU) if menu["custom_id"].startswith("menu:")),
        ]
        kind = random.choice([each for each in kinds if each])
        if isinstance(kind, list):
            await ada.press(random.choice(kind), rack)
        else:
            await select(ada, rack, kind["custom_id"], random.choice(kind["options"])["value"])
    assert opened
    assert ada.last.button("Rematch")


async def test_without_assist_nothing_is_spotted_and_take_is_always_offered(world, ada, scene):
    rack = NEEDS_R13.replace("Y1 ", "Y6 ").replace("K12", "B12")
    position = {"left": "Y3", "pile": "B4 K1", "table": "R4 R5 R6", "opened": {1: 104}}
    await scene(rack, table_options={"assist": False}, **position)
    assert enabled(ada.rack) == ["Draw", "Take 3"]
    assert "draw or take" in ada.rack.text and "of 101" not in ada.rack.text
    assert not {"Sort runs", "Sort pairs", "Quick draw"} & set(ada.rack.choices)

    await ada.tap("Take")
    assert "draw instead" in ada.rack.text
    await ada.tap("Draw")

    styles = {each["style"] for each in ada.rack.buttons}
    assert not styles & {ButtonStyle.success.value, ButtonStyle.danger.value}
    assert not any("!" in label for label in ada.rack.labels)
    await ada.tap("Finish")
    assert "does not finish yet" in ada.rack.text and world.table.match.scores[0] == 0
    await ada.throw("R7")
    assert world.table.match.scores[0] == 101
    assert not ada.rack.does("^mark:")


async def test_without_assist_a_finish_is_not_announced_and_can_be_missed(world, ada, scene):
    rack = "R11 R12 R13 K11 K12 K13 B11 B12 K5"
    await scene(rack, left="B13", pile="B13 K1", table_options={"assist": False})
    await ada.tap("Take")
    await ada.tap("Put back")
    assert enabled(ada.rack) == ["Open", "Finish"]
    assert "You can" not in ada.rack.text

    await ada.throw("K5")

    assert (world.table.match.turn, world.table.match.ending) == (1, None)


async def test_a_tea_break_closes_the_panels_and_greys_their_buttons(ada, bora, scene):
    await scene(OPENS + " Y3")
    await ada.tap("Open")

    await ada.choose("Tea break")
    await bora.choose("Tea break")

    assert enabled(ada.rack) == ["I am back"]
    assert not ada.rack.does("^open-with")


@pytest.mark.parametrize(
    ("table", "drawn", "marked", "why"),
    [
        ("B7 B8 B9", "Y13", "K8", None),
        ("B7 B8 B9", "R13", "K8", "You can open, so nothing was thrown"),
        ("K5 K6 K7", "Y13", "K8", "Throwing the black 8 would cost 101"),
    ],
)
async def test_throw_next_plays_a_plain_turn_and_stops_at_any_other(
    world, ada, bora, scene, table, drawn, marked, why
):
    rules = {"seats": 2}
    position = {
        "others": ["Y2 Y4"],
        "table": table,
        "opened": {1: 104},
        "pile": f"Y2 {drawn} K1 K3",
    }
    await scene(NEEDS_R13 + " Y3", table_options=rules, **position)
    await ada.throw("Y3")
    await ada.press(ada.rack.does(f"^mark:.*:throw {marked}:"), ada.rack)
    assert "Next turn: draw, throw black 8" in ada.rack.text

    await bora.throw("Y4")

    hand = world.table.match.hand
    assert Tile[drawn] in hand.racks[0]
    assert (Tile[marked] in hand.racks[0]) == (hand.turn == 0) == bool(why)
    assert (why or "Bora is playing") in ada.rack.text


async def test_my_own_order_of_22_tiles_outlasts_a_take_an_opening_and_a_throw(ada, scene):
    def order():
        """The buttons, once they are seen to be the picture's tiles."""
        rack = ada.rack
        pictured = re.findall(r"(?:red|black|blue|yellow) \d+", rack.alt.split("Turn:")[0])
        assert pictured == [tile_name(tile, translator()) for tile in rack.tiles]
        return rack.tiles

    await scene(NEEDS_R13, left="R13")
    await ada.choose("Keep my order")
    kept = order()
    await ada.tap("Take")
    assert order() == [*kept, Tile.R13]

    await ada.choose("Arrange")
    await ada.press(ada.rack.does("^arrange:.*:R13:21$"), ada.rack)
    await ada.press(ada.rack.does("^shift:.*:21:2$"), ada.rack)
    await ada.tap("Done")
    assert order() == (moved := [*kept[:2], Tile.R13, *kept[2:]])

    await ada.tap("Open")
    await ada.tap("Open with 105 points")
    left = order()
    assert left == [tile for tile in moved if tile in left] and len(left) == 10
    await ada.throw(left[3])
    assert order() == left[:3] + left[4:]


async def test_discards_mark_a_tile_that_was_taken_but_not_one_that_was_put_back(ada, scene):
    await scene(NEEDS_R13, left="R13")
    await ada.tap("Take")
    await ada.choose("Discards")
    assert "Tarçın: red 13 (taken)." in ada.rack.alt

    await ada.tap("Put back")
    await ada.choose("Discards")

    assert "Tarçın: red 13." in ada.rack.alt


async def test_each_seats_count_of_tiles_is_told(world, ada, scene):
    others = ("K9 Y1 Y2", "B5 B7", "Y13")
    await scene("R7 B1", table="R4 R5 R6", opened=OPENED, others=others)
    for message in (ada.rack, world.board):
        assert "Tiles held: Ada 2, Bora 3, Zeytin 2, Tarçın 1." in message.alt
