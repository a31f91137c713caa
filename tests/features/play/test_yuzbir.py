"""101 on Discord, through its buttons and menus. The okey is Y6 throughout."""

import re
from random import Random

import pytest
from discord import ButtonStyle

from okeybot.rules import Opening
from okeybot.text import translator
from okeybot.tiles import Tile, spell
from okeybot.tiles.names import tile_name
from testkit.chat.world import MENU, TEXT
from testkit.chat.yuzbir import OPENS, labels, options, pick, select, set_scene, step

PAIRS = "R1 R1 K4 K4 B9 B9 Y12 Y12 R7 R7"
NEEDS_R13 = OPENS.replace("R13", "B13")
OPENED = {0: 104, 1: 110}


@pytest.fixture
async def scene(world, ada, bora):
    """Ada against Bora, who sits after her, so that the table stands still after her throw."""

    async def scene(rack, *, table_options=None, **position):
        await world.seat(ada, bora, game="101", **table_options or {})
        await set_scene(world, rack, **position)

    return scene


def table_of(world):
    return [spell(laid.tiles) for laid in world.table.match.hand.laid]


def enabled(rack):
    """The live buttons of the first two rows, but for the tool beside Take."""
    buttons = [*rack.buttons[:2], *rack.buttons[3:6]]
    return [b["label"] for b in buttons if not (b.get("disabled") or ":throw " in b["custom_id"])]


async def test_a_whole_match_in_dms_with_a_restart_inside_the_open_panel(world, ada, dealer):
    dealer.stack(OPENS, rack_size=21)
    await ada.command("start", dm=True, game="101", hands=1)
    await ada.tap("Open")
    panel = ada.rack
    assert not panel.ephemeral

    await world.restart()

    await ada.press_stale(panel.does("^open-with"), panel)
    assert world.table.match.hand.openings[0].value >= 105
    for _ in range(200):
        if not await step(ada):
            break
    assert not world.bot.core.tables.running
    assert set(ada.last.files) == {"podium.png"}


async def test_an_ordinary_turn_is_two_taps_between_which_nothing_moves(world, ada, scene):
    await scene(NEEDS_R13, left="K13", pile="Y13 K1", table="B7 B8 B9", opened={1: 104})
    before = ada.rack
    assert "To open: 72 of 101, 0 of 5 pairs." in before.alt

    await ada.tap("Draw")

    after = ada.rack
    assert after.labels[:-1] == before.labels[:-1]
    assert after.tiles == [*before.tiles, Tile.Y13]
    assert after.text.count("\n") == before.text.count("\n")
    assert after.files["rack.png"][16:24] == before.files["rack.png"][16:24]  # width and height
    await ada.throw("Y13")
    assert world.table.match.turn == 1


async def test_opening_adds_two_taps_and_everyone_is_told(world, ada, bora, scene):
    await scene(OPENS + " Y3")
    assert enabled(ada.rack) == ["Open"]

    await ada.tap("Open")
    assert "105 of 101 points" in ada.rack.text
    assert not ada.rack.tiles
    await ada.tap("Open with 105 points")

    assert "Your rack counts **46**" in ada.rack.text
    await ada.throw("K8")
    for message in (bora.rack, world.board):
        assert "Ada opened with 105 points, threw" in message.text
        assert "(+101)" not in message.text
        assert "red 11–13" in message.alt
        assert "Openings: Ada: 105 points" in message.alt


async def test_melds_can_be_left_out_and_others_chosen(world, ada, scene):
    await scene("R10 R11 R12 R13 K11 K12 K13 B11 B12 B13 Y1 Y2 Y3 K5 B7")
    await ada.tap("Open")
    await pick(ada, "leave-out", "yellow 1–3")
    assert ada.rack.button("Open with 118 points")
    await pick(ada, "leave-out", "red 10–13")
    assert "Not enough yet" in ada.rack.text
    assert not ada.rack.does("^open-with")
    assert set(labels(ada.rack, "add")) == {"red 10–13", "red 11–13", "red 10–12", "yellow 1–3"}

    await pick(ada, "add", "red 10–12")
    assert ada.rack.button("Best melds")
    chosen = ada.rack
    await ada.tap("Clear")
    assert ": 0 of 101 points" in ada.rack.text
    await ada.press_stale(chosen.does("^open-with"), chosen)

    assert sorted(table_of(world)) == ["B11 B12 B13", "K11 K12 K13", "R10 R11 R12"]


async def test_the_player_chooses_what_an_okey_stands_for(world, ada, scene):
    await scene("R11 R12 R13 K11 K12 K13 B11 B12 B13 K5 K6 Y6 Y1")
    await ada.tap("Open")
    assert "black 5–7 (okey as black 7)" in labels(ada.rack, "leave-out")

    await pick(ada, "okey", "black 4–6 (okey as black 4)")
    await ada.tap("Open with 123 points")

    assert "Y6 K5 K6" in table_of(world)


async def test_pairs_are_offered_beside_melds(world, ada, scene):
    await scene(PAIRS + " R11 R12 R13 K11 K12 K13 B11 B12 B13 Y2")
    await ada.tap("Open")
    await ada.tap("Best pairs")
    assert "counts double" in ada.rack.text
    assert re.match(r"Your rack: (\w+ \d+), \1; ", ada.rack.alt)

    await ada.tap("Open with 5 pairs")

    assert world.table.match.hand.openings[0] == Opening(True, 5)
    assert "Your rack counts **220**" in ada.rack.text


async def test_the_fourth_opening_with_pairs_warns_and_voids_the_hand(world, ada, scene):
    await scene(PAIRS + " Y2 K9", opened={1: 5, 2: 5, 3: 5})
    await ada.tap("Open")
    assert "ends the hand with no score" in ada.rack.text

    await ada.tap("Open with 5 pairs")

    assert "does not count" in ada.rack.text
    assert ada.rack.button("Next hand")


async def test_a_taken_tile_can_be_put_back_and_then_the_draw_is_made(world, ada, scene):
    await scene(NEEDS_R13, left="R13", pile="Y13 K1")
    await ada.tap("Take")
    assert enabled(ada.rack) == ["Put back", "Open"]
    assert not ada.rack.does(":throw ")

    await ada.tap("Put back")

    assert enabled(ada.rack) == []
    assert "Drawn for you: yellow 13" in ada.rack.text
    assert ada.rack.does(":throw Y13:")
    assert world.table.match.hand.discards[3] == (Tile.R13,)


async def test_an_opening_must_hold_the_taken_tile(ada, scene):
    await scene("R11 R12 R13 K11 K12 K13 B11 B12 B13 Y1 Y2 K5", left="Y3")
    await ada.tap("Take")
    await ada.tap("Open")

    await pick(ada, "leave-out", "yellow 1–3")

    assert "Add the tile that you took" in ada.rack.text
    assert not ada.rack.does("^open-with")
    assert labels(ada.rack, "add") == ["yellow 1–3"]


async def test_each_lay_off_swap_meld_and_pair_can_be_chosen(world, ada, bora, scene):
    table = "R4 R5 R6, R8 R9 R10, K1 Y6=K2 K3"
    await scene("R7 K2 B1 B2 B3 Y9 Y9 K13 K11", table=table, opened={**OPENED, 2: 5})
    await ada.tap("Lay")
    assert [(each["label"], each["description"]) for each in options(ada.rack, "lay-offs")] == [
        ("red 7 onto meld 1", "after red 4–6"),
        ("red 7 onto meld 2", "before red 8–10"),
    ]

    await pick(ada, "lay-offs", "red 7 onto meld 2")
    await pick(ada, "melds", "blue 1–3")
    await pick(ada, "melds", "yellow 9 ×2")
    await pick(ada, "swaps", "black 2 for the okey in meld 3")
    await pick(ada, "lay-offs", "okey as red 3 onto meld 1")

    assert table_of(world) == ["Y6 R4 R5 R6", "R7 R8 R9 R10", "K1 K2 K3", "B1 B2 B3", "Y9 Y9"]
    await ada.throw("K13")  # with nothing more to lay, the tiles are back
    told = re.sub(r"<:okey_(\w+):\d+>", r"\1", bora.rack.text).replace("\u2002", " ")
    assert (
        "Ada laid off red7 okey6, laid blue1 blue2 blue3 · yellow9 yellow9, "
        "swapped black2 for an okey, threw black13"
    ) in told


async def test_lay_everything_says_what_it_will_do_and_does_it(world, ada, scene):
    await scene("R7 R8 B1 B2 B3 K13 K11", table="R4 R5 R6", opened=OPENED)
    await ada.tap("Lay")
    assert re.search(r"8 onto meld 1\n-# That leaves \S+11 \S+13", ada.rack.text)

    await ada.tap("Lay everything")

    assert table_of(world) == ["R4 R5 R6 R7 R8", "B1 B2 B3"]
    assert sorted(ada.rack.tiles) == [Tile.K11, Tile.K13]


@pytest.mark.parametrize(("tile", "why"), [("R7", "fits the table"), ("Y6", "the okey costs")])
async def test_a_penalised_throw_is_marked_asked_about_and_told(world, ada, bora, scene, tile, why):
    await scene("R7 Y6 K13 K9 B1", table="R4 R5 R6", opened={1: 104})
    assert sorted(label for label in ada.rack.labels if "!" in label) == ["6!", "7!"]

    await ada.throw(tile)
    *_status, question = ada.rack.of(TEXT)
    assert why in question["content"] and ada.rack.labels[:2] == ["Throw anyway (+101)", "Keep"]
    await ada.tap("Keep")
    assert world.table.match.turn == 0
    await ada.throw(tile)
    await ada.tap("Throw anyway")

    assert world.table.match.scores[0] == 101
    for message in (bora.rack, world.board):
        assert re.search(r"Ada threw .* \(\+101\)$", message.text, re.MULTILINE)


async def test_the_last_throw_of_a_hand_asks_while_tiles_can_be_laid(ada, scene):
    await scene(OPENS + " Y3", pile="")
    await ada.throw("Y3")
    assert re.search(r"End the hand by throwing .*3\?", ada.rack.text)

    await ada.tap("Throw anyway")

    assert "The pile ran out" in ada.rack.text
    assert "Ada never opened: +202." in ada.rack.alt


async def test_finish_lays_all_and_throws_and_the_ending_explains_each_score(world, ada, scene):
    others = ("K9 Y6", "B5 B7", "Y1")
    await scene("R7 B1 B2 B3 Y6", table="R4 R5 R6", opened={**OPENED, 2: 5}, others=others)
    await ada.throw("B1")
    assert re.search(r"You can finish. Throw .*1 instead\?", ada.rack.text)

    await ada.tap("Finish")

    for message in (ada.rack, world.board):
        text = message.alt.replace("×2: the last tile was the okey", "okey")
        assert "Ada finished (−101, okey): −202" in text
        assert "Bora had 9 left on the rack (+9, okey): +18" in text
        assert "Bora was left with an okey: +101" in text
        assert "(+12, ×2: this rack opened with pairs, okey): +48" in text
        assert "Tarçın never opened (+202, okey): +404" in text
        assert "1: red 4–7" in message.alt


async def test_elden_pays_double_also_after_opening_by_hand_and_spares_a_partner(ada, scene):
    rack = "R11 R12 R13 K11 K12 K13 B11 B12 B13 Y1 Y2 Y3 K5"
    await scene(rack, table_options={"partners": True})
    assert "Finish −202" in ada.rack.labels
    await ada.tap("Open")
    await pick(ada, "leave-out", "yellow 1–3")
    await ada.tap("Open with 108 points")

    await ada.tap("Finish −202")

    assert "×2: elden" in ada.rack.alt
    assert "Zeytin pays for no rack, as the finisher's partner" in ada.rack.alt


@pytest.mark.parametrize(("opener", "need"), [(1, 111), (2, 101)])
async def test_a_rising_opening_must_beat_opponents_but_not_a_partner(ada, scene, opener, need):
    rules = {"rising": True, "partners": True}
    await scene(OPENS + " Y3", table="B7 B8 B9", opened={opener: 110}, table_options=rules)

    assert f"105 of {need}" in ada.rack.alt
    assert bool(ada.rack.button("Open")) == (need == 101)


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


async def test_more_lay_offs_than_a_menu_holds_are_paged(world, ada, scene):
    runs = [f"{c}{n} {c}{n + 1} {c}{n + 2}" for c in "RKB" for n in (2, 6, 10)]
    await scene("Y6 R1 Y13 Y1", table=", ".join(runs), opened=OPENED)
    await ada.tap("Lay")
    first = labels(ada.rack, "lay-offs")

    await ada.tap("Next")

    second = labels(ada.rack, "lay-offs")
    assert len({*first, *second}) == 2 * len(runs) + 1
    assert "Page 2 of 2" in ada.rack.text
    await pick(ada, "lay-offs", "okey as blue 13 onto meld 9")
    assert table_of(world)[-1] == "B10 B11 B12 Y6"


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
