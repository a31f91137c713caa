"""The coach of 101. The okey is Y6."""

import re

import pytest

from okeybot.players import review
from okeybot.players.yuzbir import PLAYERS, advise, hint, judge
from okeybot.players.yuzbir.coach import error
from okeybot.rules import Draw, Open, PutBack, Take, Throw, Yuzbir, parse_move
from okeybot.rules.yuzbir import offers
from okeybot.text import translator
from okeybot.tiles import Tile
from testkit.positions import play
from testkit.yuzbir_players import LONG_PILE, ONE_SHORT, OPENED, SPARE_OKEY, decisions, midhand

_ = translator()
easy, expert = PLAYERS["easy"], PLAYERS["expert"]


@pytest.mark.parametrize("seed", range(3))
def test_there_is_a_one_line_hint_at_every_moment_and_any_better_move_is_legal(seed):
    for match, move in decisions(easy, seed):
        for seat in match.rules.all_seats:
            assert 10 < len(hint(match.view(seat), _)) <= 90
        turkish = hint(match.view(match.turn), translator("tr"))
        assert turkish[0] == turkish[0].upper() and not re.search("[wq{]|the|red|blue", turkish)
        if verdict := judge(match.view(match.turn), move, _):
            match.play(match.turn, verdict[0])


@pytest.mark.parametrize(
    ("match", "advice"),
    [
        (midhand("R1 K5", left="B9"), "Draw: you cannot take"),
        (midhand("R1 R2 K5 K9", left="R3", opened=OPENED), "Take red 3: about"),
        (midhand("R11 R12 R13 K11 K12 K13 B9 B10 B11 Y1 Y9"), "Open with 102 points"),
        (midhand("R1 R2 R3 K9", opened=OPENED), "You can go out in this turn: tap Finish."),
        (midhand("R7 K1 K2 B1 B9", table="R5 R6 Y6=R7", opened=OPENED), "red 7 for the okey"),
        (play(midhand("R1 K13 B2", opened={0: 5}), "throw B2"), "Your rack counts 28"),
        (midhand("R1 K13", opened=OPENED), "Throw black 13"),
        (play(midhand("R1 R2 R3 K9"), "throw K9"), "6 of 101 points or 0 of 5 pairs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_hint_says_what_to_do(match, advice):
    assert advice in hint(match.view(0), _)


def test_the_coach_faults_a_needless_penalty_but_not_a_forced_one():
    view = midhand("R1 K8", table="R2 R3 R4", opened={1: 101}).view(0)
    assert judge(view, Throw(Tile.R1), _) == (
        Throw(Tile.K8),
        101,
        "Throwing the red 1 cost 101 points.",
    )
    forced = midhand("R1 R5", table="R2 R3 R4", opened={1: 101}).view(0)
    assert judge(forced, Throw(Tile.R1), _) is None


def test_the_coach_faults_a_missed_finish_and_a_missed_take():
    better, cost, _reason = judge(midhand("R1 R2 R3 K9", opened=OPENED).view(0), Throw(Tile.K9), _)
    assert better == parse_move("lay R1 R2 R3")
    assert cost > 40  # less than the finish pays, which the next turn will probably bring
    view = midhand("R11 R12 R13 K11 K12 K13 B9 B10 Y1 Y9", left="B11").view(0)
    assert judge(view, Draw(), _)[0] == Take()


def test_a_hint_and_a_review_speak_in_points():
    view = midhand("R1 R2 K13", opened=OPENED, pile="").view(0)
    assert advise(view) == (Throw(Tile.K13), Throw(Tile.R2), pytest.approx(11))
    assert hint(view, _) == "Throw black 13: about 11 points better than red 2."
    (lesson,) = review([(view, Throw(Tile.R1))], _)
    assert lesson.reason == "Throw black 13: about 12 points better than red 1."
    assert lesson.cost == pytest.approx(12)


def test_the_points_are_told_in_turkish_too():
    view = midhand("R1 R2 K13", opened=OPENED, pile="").view(0)
    told = "Bence siyah 13 at: kırmızı 2 atmaktan yaklaşık 11 puan kârlı."
    assert hint(view, translator("tr")) == told


def test_moves_within_the_models_error_are_about_as_good_and_no_lesson():
    view = midhand("R1 B12 K13", opened=OPENED, pile="").view(0)
    assert hint(view, _) == "Throw black 13; blue 12 is about as good."
    assert judge(view, Throw(Tile.B12), _) is None
    assert error(midhand("R1", rules=Yuzbir(partners=True)).view(0)) > error(view)


def test_the_coach_faults_a_hasty_opening():
    view = midhand(ONE_SHORT, pile=LONG_PILE).view(0)
    (opening,) = offers.proposed_openings(view)
    assert isinstance(opening, Open)
    for line in (hint(view, _), judge(view, opening, _)[2]):
        assert re.fullmatch(r"Throw .*: about \d+ points better than opening now\.", line)


def test_the_coach_may_advise_waiting_for_double_but_never_faults_a_finish():
    view = midhand(**SPARE_OKEY).view(0)
    assert re.search(r"wait for double: about \d+ points better than Finish", hint(view, _))
    assert judge(view, offers.lay_everything(view)[0], _) is None


def test_a_hint_names_what_to_leave_out_of_the_screens_proposal():
    def after_taking(rack, left, **position):
        return play(midhand(rack, left=left, pile=LONG_PILE, **position), "take").view(0)

    opens = "R11 R12 R13 K11 K12 K13 B11 B12 R4 R5 Y6 K1 B2 Y9"
    assert hint(after_taking(opens, "B13"), _).startswith("Open with 123 points:")
    wary = after_taking(opens, "B13", rules=Yuzbir(swap_penalty=True))
    assert hint(wary, _) == "Open with 108 points, without okey."
    lays = after_taking("R1 R2 Y6 K4 K5 B9 Y13 B1", "K6", opened=OPENED)
    assert hint(lays, _) == "Lay 3 tiles, without okey."


def test_putting_back_is_no_lesson():
    match = play(midhand("R1 R2 K5 K9", left="R3", opened=OPENED), "take")
    assert judge(match.view(0), PutBack(), _) is None


def test_the_experts_own_moves_are_never_faulted():
    for match, move in decisions(expert, seed=3):
        assert judge(match.view(match.turn), move, _) is None
