"""The indicator is Y5, so Y6 is the okey."""

import json
from dataclasses import replace

from okeybot.rules import Classic, Doubling, Ending, Outcome, Points, Reason, Yuzbir
from okeybot.tiles import Tile
from testkit.classic_hands import NAMES, _, told
from testkit.positions import dealt, midhand, play

COUNTDOWN = Classic(scoring="countdown-10")


def test_a_showing_and_a_finish_are_told_apart():
    match = dealt(COUNTDOWN, ["Y5 K1", "R1 R1 R5 R5 K3 K3 K8 K8 B2 B2 B11 B11 Y13 Y13"])
    match = play(match, "show; throw K1; take; finish")
    assert match.hand.changes == (-4, -1, -5, -5)
    assert told(match) == [
        ("Ali showed the indicator", -1, (1, 2, 3)),
        ("Bora finished", "pairs", -4, (0, 2, 3)),
    ]


def test_each_rack_and_penalty_of_101_has_its_line():
    others = ("R4 K7 Y6", "B4", "K9")
    match = midhand("Y6", table="R5 R6 R7", opened={0: 101, 1: 5, 2: 101}, others=others)
    match = replace(match, hand=replace(match.hand, turn=1, rules=Yuzbir(partners=True)))
    match = play(match, "throw R4; draw; throw K1; draw; throw K2")
    match = play(replace(match, hand=replace(match.hand, must_throw=True)), "throw Y6")
    assert told(match) == [
        ("Bora threw the red 4, which fitted the table", 101, (1, 3)),
        ("Ali finished", "okey", -202, (0, 2)),
        ("Bora had 7 left on the rack", "own-pairs", "okey", 28, (1, 3)),
        ("Bora was left with an okey", 101, (1, 3)),
        ("Can pays for no rack, as the finisher's partner", 0, (0, 2)),
        ("Deniz never opened", "okey", 404, (1, 3)),
    ]
    assert told(play(midhand("Y6 R1"), "throw Y6")) == [("Ali threw the okey", 101, (0,))]


def test_a_hand_with_no_finisher_says_what_ended_it():
    shown = play(replace(dealt(COUNTDOWN, ["Y5"]), scores_before=(6, 1, 7, 3)), "show")
    assert COUNTDOWN.outcome(shown.ending) is Outcome.SHOWING
    assert COUNTDOWN.outcome(Ending(void=True)) is Yuzbir().outcome(Ending()) is Outcome.PILE_OUT
    assert Yuzbir().outcome(Ending(void=True)) is Outcome.ALL_PAIRS
    assert COUNTDOWN.outcome(Ending(0)) is Yuzbir().outcome(Ending(0)) is Outcome.FINISH


def test_a_line_is_stored_in_this_form_for_good():
    line = Points(Reason.RACK, 1, 30, (1, 3), (Doubling.OKEY,), 2, Tile.B9)
    stored = (
        '{"reason": "rack", "seat": 1, "base": 30, "scorers": [1, 3], "doublings": ["okey"],'
        ' "by": 2, "tile": "B9"}'
    )
    assert json.dumps(line.as_json()) == stored
    assert Points.from_json(json.loads(stored)) == line


def test_every_reason_and_doubling_has_its_words():
    words = [Points(reason, 0, 1, (0,), (), 1, Tile.B9).say(NAMES, _) for reason in Reason]
    words += [doubling.say(_) for doubling in Doubling]
    assert len(set(words)) == len(Reason) + len(Doubling)
