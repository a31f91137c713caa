"""The indicator is Y5, so Y6 is the okey and F plays as a plain yellow 6."""

import pytest

from okeybot.rules import Draw, Opening, PutBack, Take, Yuzbir
from okeybot.tiles import Tile, spell
from testkit.positions import dealt, midhand, play, refused

RACK = "R11 R12 R13 K11 K12 K13 B8 B9 B10 B11 R1 K1 B1 R2 R3 Y1 Y9"
OPEN_102 = "open R11 R12 R13, K11 K12 K13, B9 B10 B11"
PAIRS = "R1 R1 R5 R5 K3 K3 K8 K8 B2 B2 B11 B11 Y1 Y2 Y3"
OPEN_PAIRS = "open R1 R1, R5 R5, K3 K3, K8 K8, B2 B2"
OPENED = {0: 101, 1: 101}


def table(match):
    return ", ".join(spell(meld.tiles) for meld in match.public_view().laid)


def test_the_starter_gets_22_the_others_21_and_20_stay_in_the_pile():
    hand = dealt(Yuzbir(), starter=1).hand
    assert ([len(rack) for rack in hand.racks], len(hand.pile)) == ([21, 22, 21, 21], 20)


def test_the_starter_only_throws_or_opens():
    match = dealt(Yuzbir(), [RACK])
    refused(match, "draw", "now throw")
    refused(match, "take", "now throw")
    assert play(match, f"{OPEN_102}; throw Y9").turn == 1


@pytest.mark.parametrize("move", ["show", "finish", "pass", "putback"])
def test_there_is_no_showing_and_no_other_classic_move(move):
    refused(dealt(Yuzbir(), ["Y5"]), move, "not open to you")


def test_tiles_are_laid_only_after_picking_up():
    refused(midhand(RACK, left="K5"), OPEN_102, "Draw or take")


# Opening


def test_an_opening_is_worth_101_or_more():
    match = midhand(f"{RACK} K7 K8 K9 K10")
    refused(match, "open R11 R12 R13, K11 K12 K13, K7 K8 K9, R1 K1 B1 Y1", "101 points")  # 100
    after = play(match, "open R11 R12 R13, K8 K9 K10, B8 B9 B10 B11")
    assert after.public_view().openings == (Opening(False, 101), None, None, None)


def test_an_opening_with_pairs_has_five_or_more():
    refused(midhand(PAIRS), "open R1 R1, R5 R5, K3 K3, K8 K8", "5 pairs")
    assert play(midhand(PAIRS), OPEN_PAIRS).hand.openings[0] == Opening(True, 5)


def test_an_opening_never_mixes_melds_and_pairs():
    refused(midhand(PAIRS), f"{OPEN_PAIRS}, Y1 Y2 Y3", "not with both")
    refused(midhand(f"{RACK} Y9"), f"{OPEN_102}, Y9 Y9", "not with both")


def test_the_player_chooses_what_an_okey_is_worth():
    match = midhand("R11 R12 R13 K11 K12 K13 B9 B10 Y6 Y1")
    refused(match, "open R11 R12 R13, K11 K12 K13, Y6=B8 B9 B10", "101 points")
    after = play(match, "open R11 R12 R13, K11 K12 K13, B9 B10 Y6=B11")
    assert after.hand.openings[0].value == 102


@pytest.mark.parametrize(
    "meld",
    [
        *("R12 R13 R1", "R12 R13 Y6=R1", "R1 R3 R2", "R1 R2", "R1", "R1 K1 R1", "R1 K1 Y6=K1"),
        *("R1 R2 F=R3", "R1 R2 K1=R3", "F F", "R1 K1"),
    ],
)
def test_only_true_melds_are_laid_and_one_never_follows_thirteen(meld):
    match = midhand("R12 R13 R1 R1 R2 R3 K1 Y6 F F", opened={0: 101, 1: 5})
    refused(match, f"lay {meld}", "no run, set or pair")


def test_a_false_joker_is_laid_as_the_okeys_face():
    match = midhand("Y4 Y5 F Y7 F K1", opened=OPENED)
    assert table(play(match, "lay Y4 Y5 F=Y6")) == "Y4 Y5 F"


def test_a_tile_is_laid_only_as_often_as_it_is_held():
    refused(midhand(RACK), "open R11 R12 R13, R11 R12 R13, K11 K12 K13", "not on your rack")


@pytest.mark.parametrize("move", ["lay R1 R2 R3", "layoff B8 0", "swap B9 1"])
def test_nothing_is_laid_before_opening_so_lay_offs_do_not_count_towards_it(move):
    refused(midhand(RACK, table="B5 B6 B7, R9 K9 Y6=B9", opened={1: 101}), move, "open first")


def test_a_player_opens_once():
    refused(midhand(RACK, opened=OPENED), OPEN_102, "opened already")


def test_a_rising_opening_beats_the_opponents_best_by_a_point():
    rising = Yuzbir(rising=True)
    refused(midhand(RACK, opened={1: 101, 2: 102}, rules=rising), OPEN_102, "103 points")
    assert play(midhand(RACK, opened={1: 101, 3: 7}, rules=rising), OPEN_102).hand.openings[0]
    assert play(midhand(RACK, opened={1: 150}), OPEN_102).hand.openings[0]


def test_a_rising_opening_with_pairs_beats_the_best_by_a_pair():
    match = midhand(PAIRS, opened={1: 5, 2: 140}, rules=Yuzbir(rising=True))
    refused(match, OPEN_PAIRS, "6 pairs")
    assert play(match, f"{OPEN_PAIRS}, B11 B11").hand.openings[0] == Opening(True, 6)


def test_a_partners_opening_need_not_be_beaten():
    rules = Yuzbir(rising=True, partners=True)
    assert play(midhand(RACK, opened={2: 150}, rules=rules), OPEN_102).hand.openings[0]
    refused(midhand(RACK, opened={3: 150}, rules=rules), OPEN_102, "151 points")


# After opening


def test_lay_offs_go_on_anyones_run_or_set_from_the_opening_turn_without_limit():
    match = midhand(f"{RACK} Y4", table="R4 R5 R6, R9 K9 B9", opened={1: 101})
    moves = f"{OPEN_102}; layoff R3 0; layoff R2 0; layoff R1 0; layoff Y9 1; layoff B8 4"
    assert table(play(match, moves)) == (
        "R1 R2 R3 R4 R5 R6, R9 K9 B9 Y9, R11 R12 R13, K11 K12 K13, B8 B9 B10 B11"
    )


@pytest.mark.parametrize(
    "move",
    ["R1 0", "Y6=R1 0", "R9 0", "K10 0", "K10=R10 0", "R9 1", "Y6=R2 2", "K3 3", "Y6=K3 3"],
)
def test_a_lay_off_must_fit_and_none_goes_on_a_full_set_or_a_pair(move):
    laid = "R11 R12 R13, R9 K9 B9, R2 K2 B2 Y2, K3 Y6=K3"
    refused(midhand("R1 R9 K10 K3 Y6", table=laid, opened=OPENED), f"layoff {move}", "not fit")


def test_a_lay_off_names_a_meld_on_the_table():
    refused(midhand("R1 R9", table="R2 R3 R4", opened=OPENED), "layoff R1 1", "not on the table")


def test_an_okey_is_laid_off_at_the_end_that_the_player_chooses():
    match = midhand("Y6 R1", table="R4 R5 R6", opened=OPENED)
    assert table(play(match, "layoff Y6=R3 0")) == "Y6 R4 R5 R6"
    assert table(play(match, "layoff Y6=R7 0")) == "R4 R5 R6 Y6"


def test_a_melds_opener_lays_pairs_only_once_someone_has_opened_with_pairs():
    refused(midhand(PAIRS, opened=OPENED), "lay R1 R1", "Nobody has opened with pairs")
    after = play(midhand(PAIRS, opened={0: 101, 3: 5}), "lay R1 R1, Y1 Y2 Y3")
    assert table(after) == "R1 R1, Y1 Y2 Y3"


def test_a_pairs_opener_lays_pairs_and_lays_off_but_makes_no_melds():
    match = midhand(PAIRS, table="Y4 Y5 F=Y6", opened={0: 5, 1: 101})
    refused(match, "lay Y1 Y2 Y3", "You opened with pairs")
    assert table(play(match, "lay B11 B11; layoff Y3 0")) == "Y3 Y4 Y5 F, B11 B11"


def test_an_okey_in_a_run_keeps_its_value_and_is_swapped_for_that_very_tile():
    match = midhand("R4 R7 K7 K1", table="R5 R6 Y6=R7", opened=OPENED)
    refused(match, "layoff R7 0", "not fit")
    refused(match, "swap R4 0", "No okey there")
    refused(match, "swap K7 0", "No okey there")
    after = play(match, "swap R7 0; throw K1")
    assert (table(after), spell(after.view(0).rack)) == ("R5 R6 R7", "R4 K7 Y6")


@pytest.mark.parametrize("tile", ["B9", "Y9"])
def test_an_okey_in_a_set_is_swapped_for_any_colour_that_the_set_lacks(tile):
    match = midhand("B9 Y9 R9", table="R9 K9 Y6=B9", opened=OPENED)
    assert table(play(match, f"swap {tile} 0")) == f"R9 K9 {tile}"
    assert Tile[tile] in play(match, f"layoff {tile} 0").hand.laid[0].tiles
    refused(match, "swap R9 0", "No okey there")


def test_an_okey_in_a_pair_is_swapped_too():
    assert table(play(midhand("K3 R1", table="K3 Y6=K3", opened=OPENED), "swap K3 0")) == "K3 K3"


def test_an_okey_laid_as_its_own_face_is_swapped_for_a_false_joker():
    match = midhand("F Y6 R1", table="Y5 Y6 Y7", opened=OPENED)
    refused(match, "swap Y6 0", "No okey there")
    assert table(play(match, "swap F 0")) == "Y5 F Y7"


def test_one_tile_is_kept_to_throw():
    refused(midhand("R1 R2 R3", opened=OPENED), "lay R1 R2 R3", "keep one tile")
    refused(midhand("R1", table="R2 R3 R4", opened=OPENED), "layoff R1 0", "keep one tile")


# The left tile


def test_the_left_tile_is_taken_only_if_it_can_go_on_the_table():
    match = midhand("R1 R2 K9", left="R4", opened=OPENED)
    assert match.view(0).moves == (Draw(),)
    refused(match, "take", "draw instead")


@pytest.mark.parametrize(
    ("left", "moves"),
    [
        ("R3", "lay R1 R2 R3"),
        ("B4", "layoff B4 0"),
        ("B7", "swap B7 0"),
        ("B9", "layoff B8 0; layoff B9 0"),
        ("K10", "swap B7 0; lay K9 K10 Y6=K11"),
    ],
)
def test_a_taken_tile_goes_on_the_table_in_any_way_before_the_throw(left, moves):
    match = midhand("R1 R2 K9 B7 B8 Y13", left=left, table="B5 B6 Y6=B7", opened=OPENED)
    assert match.view(0).moves == (Draw(), Take())
    refused(match, "take; throw Y13", "lay it first")
    assert play(match, f"take; {moves}; throw Y13").turn == 1


def test_a_player_who_has_not_opened_must_use_the_left_tile_in_the_opening():
    refused(midhand(RACK, left="B4", table="B5 B6 B7", opened={1: 101}), "take", "draw instead")
    match = play(midhand(RACK, left="R10"), "take")
    refused(match, OPEN_102, "Open with the tile that you took")
    assert play(match, f"{OPEN_102.replace('R11', 'R10 R11')}; throw Y9").turn == 1


def test_the_left_tile_is_not_taken_for_an_opening_that_falls_short():
    refused(midhand("R11 R12 K11 K12 K13 Y1", left="R13"), "take", "draw instead")


def test_the_left_tile_is_not_taken_if_laying_it_would_leave_nothing_to_throw():
    refused(midhand("R1 R2", left="R3", opened=OPENED), "take", "draw instead")


def test_a_taken_tile_is_put_back_free_of_charge_and_the_player_then_draws():
    match = midhand(RACK, left="R10")
    taken = play(match, "take")
    assert taken.view(0).moves[0] == PutBack()
    after = play(taken, "putback")
    assert (after.hand.racks, after.hand.discards) == (match.hand.racks, match.hand.discards)
    assert (after.scores, after.view(0).moves) == ((0, 0, 0, 0), (Draw(),))
    refused(after, "take", "draw instead")
    refused(after, "draw; putback", "not open to you")


def test_nothing_is_put_back_once_a_tile_is_laid_and_a_way_on_is_always_listed():
    match = midhand("B8 K1", left="B9", table="B5 B6 B7", opened=OPENED)
    match = play(match, "take; layoff B8 0")
    refused(match, "putback", "not open to you")
    assert [str(move) for move in match.view(0).moves] == ["layoff B9 0"]


def test_no_move_may_leave_the_taken_tile_without_a_place():
    match = play(midhand("R2 R3 K3 B3 Y13", left="R1", opened=OPENED), "take")
    refused(match, "lay R3 K3 B3", "lay it first")
