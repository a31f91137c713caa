"""101's moves on Discord, through its buttons and menus. The okey is Y6 throughout."""

import re

import pytest

from okeybot.rules import Opening
from okeybot.tiles import Tile, spell
from testkit.chat.world import TEXT
from testkit.chat.yuzbir import (
    NEEDS_R13,
    OPENED,
    OPENS,
    enabled,
    labels,
    options,
    pick,
    step,
)

PAIRS = "R1 R1 K4 K4 B9 B9 Y12 Y12 R7 R7"


def table_of(world):
    return [spell(laid.tiles) for laid in world.table.match.hand.laid]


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
