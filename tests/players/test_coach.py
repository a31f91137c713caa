"""The classic coach. The okey is Y6 throughout."""

import re
from random import Random

import pytest

from okeybot.players import computer, fortune, hint, review
from okeybot.players.chances import percent
from okeybot.players.classic.expert import Judgement
from okeybot.rules import (
    Classic,
    Ending,
    Finish,
    Match,
    Play,
    Throw,
    Yuzbir,
    parse_move,
    shuffled_wall,
)
from okeybot.text import translator
from testkit.classic_players import (
    COMPLETE,
    COUNTDOWN,
    SPARE_OKEY,
    TABLES,
    THREE_MELDS,
    TWO_WAITS,
    positions,
    to_pick_up,
    to_throw,
)
from testkit.positions import dealt, play

_ = translator()
expert = computer("classic", "expert")


def percentages(line):
    return [int(each) for each in re.findall(r"(\d+)%", line)]


def hand_of(player, rules, seed):
    """Seat 0's plays, and the ending, against normal players."""
    match, decisions = Match.start(rules, shuffled_wall(Random(seed))), []
    while not match.ending:
        view = match.view(match.turn)
        move = (computer(rules.game, "normal") if view.seat else player)(view)
        decisions += [] if view.seat else [(view, Play(0, move))]
        match = match.play(view.seat, move)
    return decisions, match.ending


def test_there_is_a_short_hint_for_every_seat_at_every_moment():
    views = (match.view(seat) for match in positions()[::5] for seat in match.rules.all_seats)
    hints = {hint(view, _) for view in views}
    assert all(len(line) <= 90 and "{" not in line for line in hints)
    assert {line.split()[0] for line in hints} >= {"Throw", "Draw:", "Take", "Not"}


def test_a_hint_gives_the_move_and_its_odds_beside_the_next_best():
    line = hint(to_throw(f"{THREE_MELDS} B4 B5 Y1 Y1", thrown="B3"), _)
    assert re.fullmatch(r"Throw yellow 1: \d+% to finish first; \w+ \d+ gives \d+%\.", line)
    best, second = percentages(line)
    assert 100 > best > second > 0


def test_a_hint_weighs_the_left_tile_against_a_draw():
    rack = "R1 R2 R3 R4 K7 K8 K9 K10 R12 K12 B4 B5 Y9 Y1"
    take, draw = hint(to_pick_up(rack, "B6"), _), hint(to_pick_up(rack, "K2"), _)
    assert (take.split(":")[0], draw.split(":")[0]) == ("Take blue 6", "Draw")
    assert percentages(take)[0] > percentages(take)[1]
    assert percentages(draw)[0] > percentages(draw)[1]


def test_a_hint_says_when_to_finish_and_when_to_wait():
    assert hint(to_throw(COMPLETE), _) == "Finish: your rack is complete."
    assert hint(to_throw(SPARE_OKEY), _).startswith("Finish, or throw yellow 1 to wait for double")
    one_short = to_pick_up(f"{THREE_MELDS} B4 B5 Y1", "B6", pile=())
    assert hint(one_short, _) == "Take blue 6: it completes your rack."
    assert "the pile is empty" in hint(to_throw(TWO_WAITS, pile=0), _)


def test_a_hint_to_show_says_what_it_pays_at_this_table():
    rack = f"{THREE_MELDS} Y5"
    assert hint(to_throw(rack, COUNTDOWN), _).endswith("your opponents each lose a point.")
    assert hint(to_throw(rack, Classic(showing=True)), _).endswith("gains you a point.")


def test_a_review_gives_the_three_costliest_decisions_and_passes_good_ones():
    decisions = [
        (to_throw(TWO_WAITS, thrown="B3 B3 B6"), "throw Y9"),
        (to_throw(TWO_WAITS), "throw K8"),
        (to_throw(COMPLETE), "finish"),
        (to_throw(COMPLETE), "throw K8"),
        (to_throw(f"{THREE_MELDS} B4 B7 Y6 Y1"), "throw Y6"),
    ]
    verdicts = [review([(view, parse_move(move))], _) for view, move in decisions]
    (outs,), (broken,), finished, (missed,), (okey,) = verdicts
    assert finished == []
    assert "leaves 6 unseen tiles that help; yellow 9 left 3." in outs.reason
    assert "set you back" in broken.reason
    assert (missed.better, percentages(missed.reason)[1]) == (Finish(), 100)
    assert okey.reason.startswith("Keep the okey")
    for lesson in (outs, broken, missed, okey):
        played, better = percentages(lesson.reason)
        assert played < better
    worst = sorted((outs, broken, missed, okey), key=lambda lesson: -lesson.cost)[:3]
    assert review([(view, parse_move(move)) for view, move in decisions], _) == worst


def test_any_legal_move_can_be_reviewed_and_the_experts_own_never_are():
    random = Random(1)
    for match in positions()[::4]:
        view = match.view(match.turn)
        assert review([(view, expert(view))], _) == []
        for lesson in review([(view, random.choice(view.moves))], _):
            assert lesson.better in view.moves
            assert lesson.better != lesson.played


def test_only_a_throw_loses_the_chance_to_show():
    match = play(dealt(COUNTDOWN, {0: "K1", 1: f"{THREE_MELDS} Y5 B4 B5"}), "throw K1")
    draw, throw = parse_move("draw"), parse_move("throw Y5")
    lessons = review([(match.view(1), draw), (play(match, "draw").view(1), throw)], _)
    assert [(lesson.played, str(lesson.better)) for lesson in lessons] == [(throw, "show")]


@pytest.mark.parametrize("rules", TABLES)
def test_a_hand_played_as_the_expert_would_owes_nothing_to_choice(rules):
    decisions, ending = hand_of(expert, rules, seed=3)
    told = fortune(decisions, ending)
    assert (told.choice, told.even) == (0, 1 / rules.seats)
    assert len(told.chances) == 2 + sum(isinstance(each.move, Throw) for _view, each in decisions)
    assert told.chances[-1] == (ending.finisher == 0)
    assert all(0 <= chance <= 1 for chance in told.chances)


def test_careless_moves_are_put_down_to_choice():
    plays, ending = hand_of(lambda view: view.moves[-1], Classic(), seed=3)
    assert fortune(plays, ending).choice < -0.1
    timed_out = [(view, Play(0, each.move, by_computer=True)) for view, each in plays]
    assert fortune(timed_out, ending).choice == 0


def test_a_loss_within_the_models_error_is_neither_a_lesson_nor_put_down_to_choice():
    view = to_throw(TWO_WAITS)
    best = Judgement(view).best()[1].chance
    close = [move for move in view.moves if not review([(view, move)], _)]
    assert any(Judgement(view).odds(move).chance < best for move in close)
    assert fortune([(view, Play(0, move)) for move in close], Ending()).choice == 0
    (lesson,) = review([(view, parse_move("throw K8"))], _)
    assert lesson.cost > 0.025


def test_78_percent_against_79_is_no_mistake():
    view = dealt(Classic(), ["K1 K2 Y6 K4 B9 B10 B11 B12 R13 K13 Y13 R4 R5 K8 Y1"]).view(0)
    judgement, played = Judgement(view), parse_move("throw Y1")
    chances = judgement.odds(played).chance, judgement.best()[1].chance
    assert [percent(each, _) for each in chances] == ["78%", "79%"]
    assert review([(view, played)], _) == []


def test_there_are_no_odds_in_101_or_without_a_move():
    decisions, ending = hand_of(computer("101", "expert"), Yuzbir(), seed=0)
    assert fortune(decisions, ending) is None
    assert fortune([], ending) is None


def test_a_percentage_is_written_as_the_language_does_and_is_100_only_when_sure():
    assert [percent(0.34, translator("tr")), percent(0.999, _), percent(1, _)] == [
        "%34",
        "99%",
        "100%",
    ]
