"""The indicator is Y5, so Y6 is the okey and F plays as a plain yellow 6."""

from random import Random

import pytest

from okeybot.rules import Draw, Open, Take, Yuzbir
from okeybot.rules.yuzbir import offers
from okeybot.solver.yuzbir import worth_of
from okeybot.tiles import Tile, spell
from testkit.positions import changed, melds, midhand, play
from testkit.random_play import random_match

OPENED = {0: 101, 1: 101}
HIGH = "R11 R12 R13 K11 K12 K13"
LOW_MELDS = "R1 R2 R3 K1 K2 K3 B1 B2 B3 Y1 Y2 Y3 R1 K1 B1 R2 K2 B2 R3 K3 B3"


def written(moves):
    return [str(move) for move in moves]


def after_everything(match):
    for move in offers.lay_everything(match.view(match.turn)):
        match = match.play(match.turn, move)
    return match


def test_progress_is_the_best_opening_held_against_what_is_needed():
    match = midhand(f"{HIGH} R11 B1 B1 Y1", opened={1: 120}, rules=Yuzbir(rising=True))
    assert offers.progress(match.view(0)) == (72, 121, 2, 5)


def test_progress_counts_only_openings_that_use_a_taken_tile():
    match = play(midhand(f"{HIGH} B9 B10 B11 Y1 Y2 K5", left="Y3"), "take")
    assert offers.progress(match.view(0)).points == 108
    assert offers.progress(match.view(1)).points == 0


def test_progress_is_the_proposal_where_a_lower_opening_goes_out():
    match = midhand(f"{HIGH} B9 B10 B11 B12 Y6", opened={1: 101})
    (proposal,) = offers.proposed_openings(match.view(0))
    assert offers.progress(match.view(0)).points == worth_of(proposal.melds) == 114
    assert offers.progress(changed(match, turn=1).view(0)).points == 127


def test_the_okey_is_paired_with_the_highest_spare_tile():
    view = midhand("R2 R2 K4 K4 B7 B7 Y10 Y10 Y6 K1 R5 B9 Y13").view(0)
    (proposal,) = offers.proposed_openings(view)
    assert melds("Y13 Y6=Y13")[0] in proposal.melds
    assert offers.lay_everything(view) == (proposal,)


def test_take_is_offered_only_for_a_tile_that_can_be_laid_and_was_not_put_back():
    may_take = midhand("R1 R2 K5 K9", left="R3", opened=OPENED)
    assert may_take.view(0).moves == (Draw(), Take())
    for match in (
        midhand("R1 R2 K5 K9", left="R3"),
        midhand("R1 R2 K5 K9", left="B3", opened=OPENED),
        play(may_take, "take; putback"),
    ):
        assert match.view(0).moves == (Draw(),)


def test_a_racks_cost_counts_pairs_twice_and_an_okey_once():
    assert offers.rack_cost(midhand("R4 F Y6", opened={0: 5}).view(0)) == 2 * 10 + 101


@pytest.mark.parametrize(
    ("opened", "last", "pays"), [({}, "Y1", -202), ({}, "Y6", -404), ({1: 101}, "Y1", -101)]
)
def test_what_a_finish_will_pay_is_what_it_pays(opened, last, pays):
    match = midhand(f"{HIGH} B9 B10 B11 {last}", opened=opened)
    foreseen, laid = offers.finish_points(match.view(0)), after_everything(match)
    assert foreseen.total == pays
    assert offers.finish_points(laid.view(0)) == foreseen
    assert foreseen in play(laid, f"throw {last}").hand.points
    assert offers.finish_points(midhand(f"{HIGH} B9 B10 B11 Y1 Y9").view(0)) is None


def test_the_best_opening_of_each_kind_is_proposed():
    view = midhand(f"{HIGH} {HIGH} Y1").view(0)
    with_melds, with_pairs = offers.proposed_openings(view)
    assert (len(with_melds.melds), len(with_pairs.melds)) == (4, 6)
    assert offers.proposed_openings(midhand(f"{HIGH} Y1").view(0)) == ()


def test_melds_may_be_left_out_while_the_rest_still_opens():
    view = midhand(f"{HIGH} B9 B10 B11 R1 R2 R3 Y1").view(0)
    (proposal,) = offers.proposed_openings(view)
    spare = [
        spell(meld.tiles)
        for meld in proposal.melds
        if offers.may_open(view, tuple(other for other in proposal.melds if other != meld))
    ]
    assert spare == ["R1 R2 R3"]


def test_each_value_of_an_okey_is_a_choice_if_it_can_still_open():
    chosen = melds("R11 R12 R13, K11 K12 K13")
    view = midhand(f"{HIGH} B10 B11 Y6 Y1").view(0)
    both = melds("B10 B11 Y6=B12, Y6=B9 B10 B11")
    assert offers.opening_choices(view, chosen, pairs=False) == both
    view = midhand(f"{HIGH} B9 B10 Y6 Y1").view(0)
    assert offers.opening_choices(view, chosen, pairs=False) == melds("B9 B10 Y6=B11")


def test_every_new_meld_lay_off_and_swap_is_offered():
    laid = "R5 R6 Y6=R7, R9 K9 B9"
    view = midhand("R4 R7 Y9 K1 K1 K2 Y6", table=laid, opened={0: 101, 1: 5}).view(0)
    assert written(offers.new_melds(view))[:3] == ["lay K1 K2 Y6=K3", "lay K1 K1", "lay Y9 Y6=Y9"]
    assert written(offers.lay_offs(view)) == [
        *("layoff R4 0", "layoff Y9 1"),
        *("layoff Y6=R4 0", "layoff Y6=R8 0", "layoff Y6=Y9 1"),
    ]
    assert written(offers.swaps(view)) == ["swap R7 0"]


def test_nothing_is_offered_off_turn_or_before_picking_up():
    match = midhand("R4 R1 R2 R3", table="R5 R6 R7", opened=OPENED, left="K5", others=["R8 K1"])
    for view in (match.view(0), match.view(1)):
        assert not (offers.lay_offs(view) or offers.new_melds(view) or offers.lay_everything(view))


def test_a_penalty_is_foreseen():
    view = midhand("R4 R9 Y6", table="R5 R6 R7", opened={1: 101}).view(0)
    assert offers.penalised_throws(view) == {Tile.R4, Tile.Y6}
    assert not offers.costs_penalty(midhand("Y6", opened=OPENED).view(0), Tile.Y6)


@pytest.mark.parametrize(
    ("rack", "table", "opened", "last"),
    [
        ("R7 K1 K2 B13", "R5 R6 Y6=R7", OPENED, "B13"),  # a swap gives the okey for a meld
        ("R7 R8", "R5 R6 Y6=R7", OPENED, "Y6"),  # or for the finish that pays double
        ("R8 R9 K9 B9 Y1", "R5 R6 R7", OPENED, "Y1"),  # R9 is needed in the set
        ("K1 K1 R8 Y1", "R5 R6 R7", {0: 101, 1: 5}, "Y1"),
        (f"{HIGH} B9 B10 B11 R7 K1 K2 Y1", "R5 R6 Y6=R7", {1: 101}, "Y1"),
        (f"{HIGH} B9 B10 B11 B12 R7", "R5 R6 Y6=R7", {1: 101}, "Y6"),
        ("R1 R1 R2 R2 K3 K3 K8 K8 B2 B2 R8 Y1", "R5 R6 R7", {1: 101}, "Y1"),
        (f"{LOW_MELDS} R9", "", {}, "R9"),
    ],
)
def test_lay_everything_goes_out_whenever_it_can(rack, table, opened, last):
    match = after_everything(midhand(rack, table=table, opened=opened))
    assert spell(match.hand.rack) == last


def test_lay_everything_otherwise_leaves_the_fewest_points():
    match = midhand("R8 R9 R10 K10 B10 Y1 Y3 K5", table="R5 R6 R7", opened=OPENED)
    assert spell(after_everything(match).hand.rack) == "K5 Y1 Y3"


def test_lay_everything_stops_at_an_opening_that_voids_the_hand():
    match = midhand("R1 R1 R2 R2 K3 K3 K8 K8 B2 Y6 Y9", opened={1: 5, 2: 5, 3: 5})
    assert after_everything(match).ending.void


def test_whatever_is_offered_is_accepted_and_any_choice_of_melds_leads_to_an_opening():
    random, built = Random(1), 0
    for _entry, match in random_match(Yuzbir(hands=11, rising=True), seed=9):
        view = match.view(match.turn)
        after_everything(match)
        for proposal in offers.proposed_openings(view):
            match.play(match.turn, proposal)
            chosen, pairs = (), proposal.melds[0].is_pair
            while not offers.may_open(view, chosen):
                chosen += (random.choice(offers.opening_choices(view, chosen, pairs=pairs)),)
            match.play(match.turn, Open(chosen))
            built += 1
    assert built > 10
