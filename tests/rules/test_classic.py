"""The indicator is Y5, so Y6 is the okey and F plays as a plain yellow 6."""

from dataclasses import replace

import pytest

from okeybot.rules import Classic, Draw, Finish, IllegalMove, Pass, Scoring, Show, Take, Throw
from okeybot.rules.classic import finish_points, may_yet_show
from okeybot.tiles import Tile, parse_tiles
from testkit.classic_hands import COUNTDOWN, MELDS, NOTHING, PAIRS, RACE, last_draw
from testkit.positions import changed, dealt, play, refused, wall_with


def test_the_starter_gets_15_the_others_14_and_48_stay_in_the_pile():
    hand = dealt(RACE, starter=2).hand
    assert ([len(rack) for rack in hand.racks], len(hand.pile)) == ([14, 14, 15, 14], 48)


def test_the_starter_only_throws():
    match = dealt(RACE, [f"{NOTHING} Y1"])
    assert all(isinstance(move, Throw) for move in match.view(0).moves)
    refused(match, "draw", "now throw")
    refused(match, "take", "now throw")


def test_play_passes_to_the_right_and_a_turn_is_a_draw_and_a_throw():
    match = play(dealt(RACE, ["R7"], pile="K4"), "throw R7")
    assert match.view(1).moves == (Draw(), Take())
    refused(match, f"throw {match.hand.rack[0]}", "Draw or take")
    assert play(match, "draw").view(1).new_tile is Tile.K4
    assert play(match, "draw; throw K4").turn == 2


def test_nobody_moves_out_of_turn():
    match = dealt(RACE, ["R7", "R8"])
    assert match.view(1).moves == ()
    with pytest.raises(IllegalMove, match="not your turn"):
        match.play(1, Throw(Tile.R8))


def test_only_a_tile_on_the_rack_is_thrown():
    refused(dealt(RACE, [f"{NOTHING} Y1"]), "throw R1", "not on your rack")


def test_a_thrown_okey_may_be_taken():
    match = play(dealt(RACE, ["Y6"]), "throw Y6; take")
    assert Tile.Y6 in match.view(1).rack
    assert match.public_view().discards[0] == ()


def test_throws_and_takes_are_public_and_draws_are_not():
    match = play(dealt(RACE, ["R7", "R8"], pile="K4"), "throw R7; take; throw R8; draw")
    view = match.public_view()
    assert [event.tile for event in view.events] == [Tile.R7, Tile.R7, Tile.R8, None]
    assert (view.discards[1], view.pile) == ((Tile.R8,), 47)


def test_after_twelve_takes_in_a_row_the_next_player_must_draw():
    match = play(dealt(RACE, ["R7"], pile="K4"), "throw R7" + "; take; throw R7" * 12)
    assert match.view(match.turn).moves == (Draw(),)
    refused(match, "take", "must draw")
    assert play(match, "draw; throw K4; take").hand.new_tile is Tile.K4


@pytest.mark.parametrize(
    "rack",
    [
        f"{NOTHING} Y1",
        "R1 R2 R3 R4 K12 K13 K1 K2 R9 K9 B9 B4 B5 B6 Y11",  # 13-1-2
        "R1 R2 R3 R4 R5 R6 K3 K3 K8 K8 B2 B2 B11 B11 Y1",  # pairs with melds
        "R1 R2 F R4 K11 K12 K13 K1 R9 K9 B9 B4 B5 B6 Y1",  # a false joker as if wild
    ],
)
def test_a_finish_is_fourteen_tiles_in_melds_or_seven_pairs(rack):
    match = dealt(RACE, [rack])
    assert Finish() not in match.view(0).moves
    refused(match, "finish", "does not finish")


def test_a_finish_needs_the_fifteenth_tile():
    match = play(dealt(RACE, ["Y1", MELDS]), "throw Y1")
    refused(match, "finish", "Draw or take")
    assert play(match, "take; finish").ending.finisher == 1


def test_finishing_is_optional():
    assert play(dealt(RACE, [f"{MELDS} Y1"]), "throw Y1").ending is None


@pytest.mark.parametrize(
    ("rack", "race", "countdown"),
    [
        (f"{MELDS} Y1", 1, -2),
        (f"{PAIRS} Y1", 2, -4),
        (f"{MELDS} Y6", 2, -4),
        (f"{PAIRS} Y6", 4, -8),
        (f"{MELDS} F", 1, -2),
        ("R1 R1 R2 R2 R3 R3 K5 K5 K6 K6 K7 K7 K8 K8 Y1", 2, -4),  # both ways: the better counts
    ],
)
def test_what_a_finish_pays(rack, race, countdown):
    def changes(rules):
        return play(dealt(rules, [rack]), "finish").hand.changes

    assert changes(RACE) == (race, 0, 0, 0)
    assert changes(COUNTDOWN) == (0, countdown, countdown, countdown)
    assert changes(replace(RACE, partners=True)) == (race, 0, race, 0)
    assert changes(replace(COUNTDOWN, partners=True)) == (0, countdown, 0, countdown)


def test_the_last_throw_may_be_taken_only_to_finish():
    match = last_draw(MELDS.replace("B6", "Y1"))
    assert match.view(2).moves == (Pass(), Take())
    refused(match, "draw", "pile is empty")
    refused(match, "take; throw Y1", "finish")
    assert play(match, "take; finish").scores == (0, 0, 1, 0)


def test_the_hand_is_void_if_the_last_throw_is_passed_or_of_no_use():
    for match in (last_draw(NOTHING), play(last_draw(MELDS.replace("B6", "Y1")), "pass")):
        assert match.ending.void
        assert match.scores == (0, 0, 0, 0)


def test_nobody_passes_while_the_pile_lasts():
    refused(dealt(RACE, ["R7"]), "throw R7; pass", "not open to you")


def test_the_start_moves_right_after_each_hand_void_or_not():
    for match in (last_draw(NOTHING), play(dealt(RACE, [f"{MELDS} Y1"]), "finish")):
        after = match.deal(wall_with(starter=1))
        assert (after.turn, after.hand_number, after.scores) == (1, 2, match.scores)


def test_no_move_follows_a_hands_end_and_no_deal_comes_before_it():
    match = dealt(RACE, [f"{MELDS} Y1"])
    refused(match, "finish; throw Y1", "hand is over")
    with pytest.raises(IllegalMove, match="no hand to deal"):
        match.deal(wall_with())


def test_showing_costs_each_opponent_a_point_once_a_hand():
    match = play(dealt(COUNTDOWN, ["Y5"]), "show")
    assert match.scores == (20, 19, 19, 19)
    refused(match, "show", "not open to you")
    partners = replace(COUNTDOWN, partners=True)
    assert play(dealt(partners, ["Y5"]), "show").scores == (20, 19, 20, 19)


def test_showing_needs_the_twin_and_a_countdown():
    refused(dealt(COUNTDOWN, {1: "Y5"}), "show", "do not hold the indicator's twin")
    refused(dealt(RACE, ["Y5"]), "show", "not open to you")


def test_showing_is_for_a_players_first_turn_before_the_throw():
    match = play(dealt(COUNTDOWN, ["R7", "Y5"], pile="K4"), "throw R7")
    assert Show() in match.view(1).moves
    assert Show() in play(match, "draw").view(1).moves
    refused(match, "take; throw R7; " * 4 + "show", "not open to you")


def test_a_seats_moment_to_show_passes_with_its_first_throw_or_with_anyones_showing():
    def to_come(match):
        return [may_yet_show(match.public_view(), seat) for seat in range(4)]

    match = dealt(COUNTDOWN, ["R7", "Y5"])
    assert to_come(match) == [True] * 4
    assert to_come(play(match, "throw R7")) == [False, True, True, True]
    assert to_come(play(match, "throw R7; show")) == to_come(dealt(RACE)) == [False] * 4


def test_what_a_finish_will_pay_is_what_it_pays():
    match = dealt(COUNTDOWN, [f"{PAIRS} Y6"])
    assert (finish_points(match.view(0)),) == play(match, "finish").hand.points
    assert finish_points(match.view(1)) is None


def test_a_showing_stands_in_a_void_hand():
    match = play(dealt(COUNTDOWN, ["Y5 Y1", "", NOTHING]), "show; throw Y1")
    match = play(changed(match, pile=parse_tiles("B6")), "draw; throw B6")
    assert match.ending.void
    assert match.scores == (20, 19, 19, 19)


def test_a_showing_can_end_the_match_and_a_tie_is_shared():
    match = play(replace(dealt(COUNTDOWN, ["Y5"]), scores_before=(6, 1, 7, 3)), "show")
    assert match.ending
    assert match.winners == (0, 2)


@pytest.mark.parametrize("start", [10, 20, 30])
def test_a_countdown_ends_when_anyone_is_at_zero_or_below(start):
    match = dealt(Classic(scoring=f"countdown-{start}"), [f"{MELDS} Y1"])
    assert match.scores == (start,) * 4
    assert not play(replace(match, scores_before=(4, 3, 9, 5)), "finish").over
    assert play(replace(match, scores_before=(4, 2, 9, 5)), "finish").winners == (2,)
    assert play(replace(match, scores_before=(4, 1, 9, 5)), "finish").winners == (2,)


def test_a_race_goes_to_the_first_with_five_or_more():
    match = dealt(RACE, [f"{PAIRS} Y1"])
    assert not play(replace(match, scores_before=(2, 4, 0, 0)), "finish").over
    assert play(replace(match, scores_before=(3, 4, 0, 0)), "finish").winners == (0,)
    assert play(replace(match, scores_before=(4, 4, 0, 0)), "finish").winners == (0,)


def test_partners_win_together():
    match = replace(dealt(Classic(partners=True), [f"{MELDS} Y1"]), scores_before=(4, 4, 4, 4))
    assert play(match, "finish").winners == (0, 2)


def test_a_single_hand_ends_with_the_first_finish():
    single = Classic(scoring=Scoring.SINGLE)
    assert not last_draw(NOTHING, single).over
    assert play(dealt(single, [f"{MELDS} Y1"]), "finish").winners == (0,)
