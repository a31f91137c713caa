"""Unless told, the indicator is Y5, so Y6 is the okey and F plays as a plain yellow 6."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from okeybot.rules import GAMES, Classic, IllegalMove, LaidMeld, Show, Yuzbir, reconciled
from okeybot.rules.classic import finish_points
from okeybot.rules.options import options_of
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.turn import played_out
from okeybot.solver.yuzbir import rack_points
from okeybot.tiles import Tile, spell
from testkit.classic_hands import MELDS, PAIRS, told
from testkit.positions import changed, dealt, melds, midhand, play, refused

HIGH = "R11 R12 R13 K11 K12 K13"
OPEN_102 = "open R11 R12 R13, K11 K12 K13, B9 B10 B11"
OPENED = {0: 101, 1: 101}
SIDE = Yuzbir(side_penalty=True)
LIMIT = Yuzbir(lay_off_limit=True)
WAIT = Yuzbir(wait_to_lay_off=True)
BONUS = Yuzbir(one_turn_bonus=True)

# Options


def test_each_house_rule_is_declared_with_its_line_and_its_turkish_name():
    declared = [each for game in GAMES.values() for each in options_of(game).values()]
    assert [each.name for each in declared if each.house_rule and each.about] == [
        *("coloured", "showing", "side-penalty", "swap-penalty", "lay-off-limit"),
        *("wait-to-lay-off", "one-turn-bonus", "rise-over-partner"),
    ]


@pytest.mark.parametrize(
    ("rules", "differs"),
    [
        (Classic(), ()),
        (Classic(coloured=True, showing=True, seats=3), ("coloured", "showing")),
        (Classic(showing=False), ()),
        (Classic(scoring="countdown-20", showing=True), ()),
        (Classic(scoring="countdown-20", showing=False), ("showing",)),
        (Classic(scoring="single", showing=True), ()),
        (Yuzbir(rise_over_partner=True, rising=True), ()),
        (Yuzbir(rise_over_partner=True, rising=True, partners=True), ("rise_over_partner",)),
    ],
)
def test_only_house_rules_that_change_the_game_are_named(rules, differs):
    assert rules.house_rules == differs


@pytest.mark.parametrize("game", GAMES.values())
def test_options_that_make_no_game_are_refused(game):
    house_rule = next(name for name, each in options_of(game).items() if each.house_rule)
    for wrong in ({"seats": 1}, {"seats": 5}, {"seats": 3, "partners": True}, {house_rule: "no"}):
        with pytest.raises(ValueError, match=next(iter(wrong))):
            game(**wrong)


def test_a_lobby_keeps_the_option_just_chosen():
    values = {"partners": True, "seats": 3, "timer": 30}
    assert reconciled(values, "partners") == values | {"seats": 4}
    assert reconciled(values, "seats") == values | {"partners": False}
    assert reconciled({"partners": True}, "seats") == {"partners": True}


# Seats


@pytest.mark.parametrize(
    ("rules", "pile"),
    [(Classic(seats=2), 76), (Classic(seats=3), 62), (Yuzbir(seats=2), 62), (Yuzbir(seats=3), 41)],
)
def test_with_fewer_seats_the_rest_stay_in_the_pile(rules, pile):
    view = dealt(rules).public_view()
    assert view.pile == pile
    assert {len(each) for each in (view.held, view.scores, view.discards, view.openings)} == {
        rules.seats
    }


def test_with_two_the_left_tile_is_the_opponents_throw():
    match = play(dealt(Classic(seats=2), ["R7", "K4"]), "throw R7; take; throw K4")
    assert (match.turn, match.view(0).left_tile) == (0, Tile.K4)


def test_three_seats_in_a_countdown():
    match = dealt(Classic(scoring="countdown-20", seats=3), [f"{MELDS} Y1"])
    assert play(match, "finish").scores == (20, 18, 18)


def test_all_opening_with_pairs_voids_a_hand_only_with_four():
    match = midhand(f"{PAIRS} Y1", opened={1: 5, 2: 5}, rules=Yuzbir(seats=3))
    assert not play(match, "open R1 R1, R5 R5, K3 K3, K8 K8, B2 B2").ending


# Classic


@pytest.mark.parametrize(("indicator", "okey", "pays"), [("R5", "R6", 8), ("B5", "B6", 4)])
def test_a_coloured_indicator_doubles_on_top_of_pairs_and_the_okey(indicator, okey, pays):
    rack = f"{PAIRS.replace('R5', 'R9')} {okey}"
    match = dealt(Classic(coloured=True), [rack], indicator=indicator)
    assert finish_points(match.view(0)).total == play(match, "finish").scores[0] == pays
    assert play(dealt(Classic(), [rack], indicator=indicator), "finish").scores[0] == 4


def test_a_coloured_indicator_doubles_the_finish_and_not_the_showing():
    rules = Classic(scoring="countdown-20", coloured=True)
    match = play(dealt(rules, [f"{MELDS} Y1"], indicator="K9"), "show; finish")
    assert told(match) == [
        ("Ali showed the indicator", -1, (1, 2, 3)),
        ("Ali finished", "coloured", -4, (1, 2, 3)),
    ]


@pytest.mark.parametrize("scoring", ["race", "race-2", "hands-4"])
def test_outside_a_countdown_a_showing_gains_a_point(scoring):
    rules = Classic(scoring=scoring, showing=True, partners=True)
    assert play(dealt(rules, ["Y5"]), "show").scores == (1, 0, 1, 0)


def test_a_showing_can_win_a_race_but_does_not_end_the_last_of_four_hands():
    match = replace(dealt(Classic(showing=True), ["Y5"]), scores_before=(4, 0, 0, 0))
    assert play(match, "show").winners == (0,)
    match = replace(dealt(Classic(scoring="hands-4", showing=True), ["Y5"]), counted=3)
    assert not play(match, "show").ending


@pytest.mark.parametrize(("scoring", "showing"), [("countdown-10", False), ("single", True)])
def test_no_showing_where_it_is_off_or_in_a_single_hand(scoring, showing):
    assert Show() not in dealt(Classic(scoring=scoring, showing=showing), ["Y5"]).view(0).moves


# 101


@pytest.mark.parametrize(
    ("left", "rack", "opening", "pays"),
    [
        ("B9", f"{HIGH} B10 B11", OPEN_102, 90),
        ("B9", "R1 R1 R5 R5 K3 K3 K8 K8 B9", "open R1 R1, R5 R5, K3 K3, K8 K8, B9 B9", 180),
        ("Y6", f"{HIGH} B9 B10", OPEN_102.replace("B11", "Y6=B11"), 110),
        ("Y6", f"{HIGH} B10 Y6", "open R11 R12 R13, K11 K12 K13, Y6=B9 B10 Y6=B11", 90),
        ("F", f"{HIGH} Y7 Y8 Y9", "open R11 R12 R13, K11 K12 K13, F=Y6 Y7 Y8 Y9", 60),
    ],
)
def test_the_thrower_pays_for_an_opening_with_their_tile(left, rack, opening, pays):
    for rules, due in ((SIDE, pays), (Yuzbir(), 0)):
        match = midhand(f"{rack} Y1 Y2", left=left, rules=rules)
        assert play(match, f"take; {opening}").scores == (0, 0, 0, due)


def test_a_tile_put_back_or_taken_by_someone_who_has_opened_costs_nothing():
    match = midhand(f"{HIGH} B9 B10 B11 Y1", left="B12", rules=SIDE)
    assert not play(match, f"take; putback; draw; {OPEN_102}").hand.points
    match = midhand("B10 B11 Y1 Y2", left="B9", opened=OPENED, rules=SIDE)
    assert not play(match, "take; lay B9 B10 B11").hand.points


def test_the_side_penalty_is_added_after_the_multipliers_and_told_in_words():
    others = ("Y6", "B1", "R9 R10 Y11")
    match = midhand(
        f"{HIGH} B10 B11 Y1 Y2", left="B9", others=others, opened={1: 101, 3: 101}, rules=SIDE
    )
    match = play(match, f"take; {OPEN_102}; throw Y1")
    match = play(changed(match, must_throw=True), "throw Y6")
    assert match.scores[3] == 2 * 30 + 90
    assert told(match)[0] == ("Deniz threw the blue 9 that Ali opened with", 90, (3,))
    assert told(match, viewer=3)[0][0] == "You threw the blue 9 that Ali opened with"


@pytest.mark.parametrize(
    ("owner", "partners", "scores"),
    [
        (1, False, (0, 101, 0, 0)),
        (1, True, (0, 101, 0, 101)),
        (2, False, (0, 0, 101, 0)),
        (2, True, (0, 0, 0, 0)),
        (0, False, (0, 0, 0, 0)),
    ],
)
def test_a_melds_owner_pays_when_an_opponent_swaps_its_okey(owner, partners, scores):
    match = midhand("R6 K9", opened=OPENED, rules=Yuzbir(swap_penalty=True, partners=partners))
    match = changed(match, laid=(LaidMeld(owner, *melds("R5 Y6=R6 R7")[0]),))
    assert play(match, "swap R6 0").scores == scores
    assert not play(changed(match, rules=Yuzbir()), "swap R6 0").hand.points


def test_two_tiles_go_on_each_end_of_a_run_in_one_turn_and_a_third_is_still_penalised():
    match = midhand(
        "B8 B9 B4 B3 B10 B2 Y1 Y9", table="B5 B6 B7", opened=OPENED, rules=LIMIT, pile="K1 K3 " * 3
    )
    match = play(match, "layoff B8 0; layoff B9 0; layoff B4 0; layoff B3 0")
    refused(match, "layoff B10 0", "two tiles")
    refused(match, "layoff B2 0", "two tiles")
    assert offers.lay_offs(match.view(0)) == offers.lay_everything(match.view(0)) == ()
    assert play(match, "throw B10").scores[0] == 101
    play(match, "throw Y1; draw; throw K1; draw; throw K3; draw; throw K1; draw; layoff B10 0")


def test_a_tile_beyond_the_limit_cannot_be_taken():
    match = midhand("R1 R1 B8 B9 Y1", left="B10", table="B5 B6 B7", opened={0: 5, 1: 101})
    play(match, "take")
    refused(changed(match, rules=LIMIT), "take", "draw instead")


def test_a_lay_off_may_not_put_the_taken_tile_beyond_the_limit():
    match = midhand("B8 B9 Y1 K5", left="B10", table="B5 B6 B7", opened=OPENED, rules=LIMIT)
    refused(match, "take; layoff B8 0", "could not be laid then")


def any_moves(turn):
    """Every rack that the rules let a turn end with, found without the solver's plans."""
    base = midhand("", opened=OPENED).view(0)

    @cache
    def racks(rack, laid, played):
        now = replace(turn, rack=rack, laid=laid, played=tuple(played))
        view = replace(base, rack=rack, laid=laid, openings=turn.openings, moves=(Show(),))
        found = {rack}
        for move in (*offers.new_melds(view), *offers.lay_offs(view), *offers.swaps(view)):
            with suppress(IllegalMove):
                after = now.play(move)
                found |= racks(after.rack, after.laid, frozenset(after.played))
        return found

    return racks(turn.rack, turn.laid, frozenset())


def test_under_the_limit_laying_everything_does_as_well_as_any_sequence_of_moves():
    random, limited = Random(1), 0
    for _case in range(40):
        rack = " ".join(random.sample(["B1", "B2", "B3", "B4", "B8", "B9", "B10", "Y6", "K9"], 6))
        opened = {0: random.choice([5, 5, 101]), 1: 101}
        match = midhand(rack, table="B5 B6 B7", opened=opened, rules=LIMIT)
        turn = offers.turn_of(match.view(0))
        left, racks = played_out(turn, offers.everything(turn)).rack, any_moves(turn)
        if any(len(each) == 1 for each in racks):
            assert len(left) == 1, rack
        else:
            assert rack_points(left, Tile.Y6) == min(rack_points(each, Tile.Y6) for each in racks)
        free = replace(turn, lay_off_limit=False)
        limited += len(played_out(free, offers.everything(free)).rack) < len(left)
    assert limited > 3


def test_in_the_turn_of_an_opening_only_new_melds_may_follow():
    rack = f"{HIGH} B9 B10 B11 R1 R2 R3 R7 R8 Y1"
    match = midhand(rack, table="R5 R6 Y6=R7", opened={1: 101}, rules=WAIT, pile="K1 K3 " * 3)
    assert spell(played_out(*everything(match)).rack) == "R7 R8 Y1"
    match = play(match, f"{OPEN_102}; lay R1 R2 R3")
    refused(match, "layoff R8 0", "next turn")
    refused(match, "swap R7 0", "next turn")
    assert offers.lay_offs(match.view(0)) == offers.swaps(match.view(0)) == ()
    play(match, "throw Y1; draw; throw K1; draw; throw K3; draw; throw K1; draw; swap R7 0")


def everything(match):
    return offers.turn_of(match.view(0)), offers.lay_everything(match.view(0))


@pytest.mark.parametrize(
    ("opened", "scores", "doublings"),
    [
        ({1: 101}, (-202, 28, 202, 202), ("one-turn",)),
        ({}, (-202, 404, 404, 404), ("elden",)),
    ],
)
def test_the_one_turn_bonus_doubles_only_the_finisher_and_not_on_top_of_elden(
    opened, scores, doublings
):
    match = midhand(f"{HIGH} B9 B10 B11 Y1", opened=opened, others=["R9 K9 Y10"], rules=BONUS)
    assert offers.finish_points(match.view(0)).doublings == doublings
    assert play(match, f"{OPEN_102}; throw Y1").scores == scores


def test_there_is_no_one_turn_bonus_in_a_later_turn():
    assert play(midhand("Y1", opened=OPENED, rules=BONUS), "throw Y1").scores[0] == -101


@pytest.mark.parametrize(("over_partner", "need"), [(False, 101), (True, 117)])
def test_a_rising_opening_must_beat_a_partners_only_if_the_table_asks(over_partner, need):
    rules = Yuzbir(rising=True, partners=True, rise_over_partner=over_partner)
    match = midhand(f"{HIGH} Y1", opened={2: 116}, rules=rules)
    refused(match, "open R11 R12 R13", f"need {need} points")
