"""The indicator is Y5, so Y6 is the okey and F plays as a plain yellow 6."""

from dataclasses import replace

import pytest

from okeybot.rules import Points, Reason, Yuzbir
from testkit.positions import changed, dealt, midhand, play, refused, wall_with

OTHERS = ("R3 K7", "B4 F B13", "K9 K10")  # seats 1 to 3 hold 10, 23 and 19 points
LOW_MELDS = "R1 R2 R3, K1 K2 K3, B1 B2 B3, Y1 Y2 Y3, R1 K1 B1, R2 K2 B2, R3 K3 B3"
PARTNERS = Yuzbir(partners=True)


def with_penalties(match, *seats):
    lines = (Points(Reason.THROWN_OKEY, seat, 101, match.rules.side(seat)) for seat in seats)
    return changed(match, points=tuple(lines))


@pytest.mark.parametrize(
    ("opening", "last", "changes"),
    [
        (101, "R9", (-101, 10, 46, 202)),
        (101, "F", (-101, 10, 46, 202)),
        (101, "Y6", (-202, 20, 92, 404)),
        (5, "R9", (-202, 20, 92, 404)),
        (5, "Y6", (-404, 40, 184, 808)),
    ],
)
def test_the_finisher_a_melds_opener_a_pairs_opener_and_one_who_never_opened(
    opening, last, changes
):
    match = midhand(last, opened={0: opening, 1: 101, 2: 5}, others=OTHERS)
    assert play(match, f"throw {last}").scores == changes


@pytest.mark.parametrize(("last", "times"), [("R9", 2), ("Y6", 4)])
def test_elden_doubles_and_needs_no_minimum_for_a_whole_rack_of_melds(last, times):
    match = dealt(Yuzbir(), [f"{LOW_MELDS} {last}"])
    match = play(match, f"open {LOW_MELDS}; throw {last}")
    assert match.ending.elden
    assert match.scores == (-101 * times, *[202 * times] * 3)


def test_elden_may_take_several_moves_in_its_one_turn():
    match = midhand("R11 R12 R13 K11 K12 K13 B9 B10 B11 B8 R1 R2 R3 Y1")
    moves = "open R11 R12 R13, K11 K12 K13, B9 B10 B11; layoff B8 2; lay R1 R2 R3; throw Y1"
    assert play(match, moves).scores == (-202, 404, 404, 404)


def test_a_whole_rack_needs_the_minimum_once_anyone_has_opened():
    match = midhand(f"{LOW_MELDS} R9", opened={2: 101}, rules=PARTNERS)
    refused(match, f"open {LOW_MELDS}", "101 points")


def test_it_is_not_elden_after_another_has_opened_even_a_partner():
    match = midhand("R11 R12 R13 K11 K12 K13 B9 B10 B11 Y1", opened={2: 101}, rules=PARTNERS)
    assert not play(match, "open R11 R12 R13, K11 K12 K13, B9 B10 B11; throw Y1").ending.elden


def test_it_is_not_elden_in_a_later_turn():
    match = midhand("R11 R12 R13 K11 K12 K13 B9 B10 B11 Y1 Y2", pile="K1 K2 K3 B8 K5")
    match = play(match, "open R11 R12 R13, K11 K12 K13, B9 B10 B11; throw Y1")
    match = play(match, "draw; throw K1; draw; throw K2; draw; throw K3")
    assert play(match, "draw; layoff B8 2; throw Y2").scores == (-101, 202, 202, 202)


@pytest.mark.parametrize("opened", [{1: 101}, {0: 101, 1: 101}])
@pytest.mark.parametrize(
    ("tile", "penalty"),
    [("Y6", 101), ("R4", 101), ("R7", 101), ("Y9", 101), ("K3", 101), ("R9", 0), ("B2", 0)],
)
def test_throwing_an_okey_or_a_tile_that_fits_the_table_costs_101_once(tile, penalty, opened):
    laid = "R5 R6 Y6=R7, R9 K9 B9, K3 Y6=K3, B2 B2, R4 K4 B4"
    match = midhand(f"{tile} K13", table=laid, opened=opened)
    assert play(match, f"throw {tile}").scores == (penalty, 0, 0, 0)


def test_the_finishing_tile_costs_no_penalty():
    match = midhand("R4", table="R5 R6 R7", opened={0: 101, 1: 101})
    assert play(match, "throw R4").scores[0] == -101


def test_an_okey_left_in_an_opened_rack_costs_101_after_the_multipliers():
    others = ("R3 Y6", "B4 Y6", "K9 Y6")
    match = midhand("R9", opened={0: 5, 1: 101, 2: 5}, others=others)
    assert play(match, "throw R9").scores == (-202, 6 + 101, 16 + 101, 404)


def test_throw_penalties_are_added_after_the_multipliers():
    match = midhand("Y6", opened={0: 101, 1: 101}, others=OTHERS)
    match = with_penalties(match, 0, 1, 1)
    assert play(match, "throw Y6").scores == (-101, 222, 404, 404)


def test_the_hand_ends_with_the_throw_after_the_last_draw():
    match = midhand("R2 R9", left="K13", pile="Y6", opened={0: 101, 2: 5}, others=OTHERS)
    assert not play(match, "draw").ending
    ended = play(match, "draw; throw Y6")
    assert (ended.ending.finisher, ended.ending.void) == (None, False)
    assert ended.scores == (11 + 101, 202, 46, 202)


def test_the_last_draw_can_still_finish():
    match = midhand("R2", left="K13", pile="R4", table="R5 R6 R7", opened={0: 101, 1: 101})
    assert play(match, "draw; layoff R4 0; throw R2").ending.finisher == 0


def test_four_openings_with_pairs_void_the_hand_and_its_penalties():
    rack, rules = "R1 R1 R5 R5 K3 K3 K8 K8 B2 B2 Y1", Yuzbir(hands=1)
    match = midhand(rack, opened={1: 5, 2: 5, 3: 6}, rules=rules)
    match = with_penalties(match, 1)
    match = play(match, "open R1 R1, R5 R5, K3 K3, K8 K8, B2 B2")
    assert match.ending.void
    assert not match.over
    assert match.deal(wall_with(rack_size=21)).scores == (0, 0, 0, 0)


def test_partners_add_their_totals_and_the_finishers_partner_keeps_only_throw_penalties():
    others = ("R3 K7", "B4 Y6", "K9 K10")
    match = midhand("R9", opened={0: 101, 1: 101, 2: 101}, others=others, rules=PARTNERS)
    assert play(match, "throw R9").scores == (-101, 212, -101, 212)
    match = with_penalties(match, 2, 3)
    assert play(match, "throw R9").scores == (0, 313, 0, 313)


def test_a_partners_penalty_shows_on_the_side_at_once():
    assert play(midhand("Y6 R1", rules=PARTNERS), "throw Y6").scores == (101, 0, 101, 0)


@pytest.mark.parametrize("hands", [1, 3, 5, 7, 9, 11])
def test_a_match_lasts_its_number_of_hands(hands):
    match = midhand("R9", opened={0: 101}, rules=Yuzbir(hands=hands))
    overs = [play(replace(match, counted=before), "throw R9").over for before in range(hands)]
    assert overs == [False] * (hands - 1) + [True]


def test_no_other_number_of_hands_is_played():
    with pytest.raises(ValueError, match="hands"):
        Yuzbir(hands=2)


def test_the_lowest_total_wins_and_a_tie_is_shared():
    match = replace(midhand("R9", opened={0: 101}), counted=4, scores_before=(303, 0, 1, 50))
    assert play(match, "throw R9").winners == (0, 1)
