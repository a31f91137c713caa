"""Shorter matches, and what views tell of a match. The okey is Y6."""

from dataclasses import replace

import pytest

from okeybot.rules import Classic, IllegalMove, LastHand, Yuzbir, apply, parse_entry, replay
from okeybot.rules.length import expected_turns
from okeybot.rules.record import check_record, hand_record
from testkit.classic_hands import MELDS, NOTHING, last_draw
from testkit.positions import dealt, midhand, play, wall_with
from testkit.random_play import random_match


def about_to_finish(scoring="race", **fields):
    return replace(dealt(Classic(scoring=scoring), [f"{MELDS} Y1"]), **fields)


@pytest.mark.parametrize("goal", [2, 3])
def test_a_short_race_ends_at_its_goal(goal):
    for before, winners in ((goal - 2, ()), (goal - 1, (0,))):
        match = about_to_finish(f"race-{goal}", scores_before=(before, 1, 0, 0))
        assert play(match, "finish").winners == winners


@pytest.mark.parametrize("hands", [3, 4, 8])
def test_a_fixed_number_of_hands_ends_with_the_last_whatever_the_score(hands):
    match = about_to_finish(f"hands-{hands}", scores_before=(8, 9, 0, 0))
    assert match.rules.fixed_hands == hands
    assert not play(replace(match, counted=hands - 2), "finish").over
    assert play(replace(match, counted=hands - 1), "finish").winners == (0, 1)


def test_a_void_hand_is_not_one_of_the_four():
    assert not replace(last_draw(NOTHING, Classic(scoring="hands-4")), counted=3).over


def test_after_last_hand_the_match_ends_with_the_present_hand_and_its_leaders_win():
    match = about_to_finish(counted=1, scores_before=(0, 1, 0, 0)).with_last_hand()
    assert match.public_view().last_hand
    assert not match.over
    assert play(match, "finish").public_view().winners == (0, 1)
    with pytest.raises(IllegalMove):
        play(match, "finish").deal(wall_with())


def test_last_hand_ends_the_match_with_a_void_hand_or_between_hands():
    match = replace(last_draw(NOTHING), counted=2, scores_before=(0, 2, 0, 0))
    assert match.with_last_hand().winners == (1,)
    with pytest.raises(IllegalMove, match="is over"):
        match.with_last_hand().with_last_hand()


@pytest.mark.parametrize(("counted", "scores"), [(0, (0, 0, 0, 0)), (3, (0, 1, 1, 1))])
def test_last_hand_calls_off_a_match_of_one_finished_hand_or_that_is_level(counted, scores):
    match = about_to_finish(counted=counted, scores_before=scores).with_last_hand()
    view = play(match, "finish").public_view()
    assert (view.over, view.called_off, view.winners) == (True, True, ())


def test_a_match_that_ends_anyway_is_not_called_off():
    assert play(about_to_finish("single").with_last_hand(), "finish").winners == (0,)
    level = about_to_finish("hands-4", counted=3, scores_before=(0, 1, 1, 1))
    assert play(level.with_last_hand(), "finish").winners == (0, 1, 2, 3)


def test_in_101_the_lowest_total_leads():
    match = replace(midhand("R9", opened={0: 101}), counted=1, scores_before=(400, 0, 9, 9))
    assert play(match.with_last_hand(), "throw R9").winners == (1,)


def test_last_hand_survives_the_log_and_leaves_the_hands_record_as_it_was():
    rules, entries = Yuzbir(), []
    for entry, match in random_match(rules, seed=1):
        entries.append(entry)
        if match.hand_number == 2 and match.ending:
            break
    called = [*entries[:-5], LastHand(), *entries[-5:]]
    *_before, end = replay(rules, [parse_entry(str(entry)) for entry in called])
    assert str(LastHand()) == "last-hand"
    assert (end.over, end.scores, match.over) == (True, match.scores, False)
    assert hand_record(rules, called, 2) == hand_record(rules, entries, 2)
    assert check_record(hand_record(rules, called, 2)).steps[-1][1].scores == end.scores
    with pytest.raises(IllegalMove, match="not started"):
        apply(rules, None, LastHand())


def test_a_longer_match_is_expected_to_take_more_turns():
    scorings = ("single", "race-2", "hands-4", "race-3", "race", "countdown-30")
    turns = [expected_turns(Classic(scoring=scoring)) for scoring in scorings]
    assert turns == sorted(set(turns))
    assert expected_turns(Classic(partners=True)) < expected_turns(Classic())
    assert expected_turns(Yuzbir()) == pytest.approx(5 * expected_turns(Yuzbir(hands=1)), abs=3)
