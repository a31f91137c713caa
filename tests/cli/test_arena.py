import json
import re
import sys
from pathlib import Path

import pytest

from okeybot.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "computers.md"
BROKEN = """
from okeybot import Draw
def crashes(view): return 1 / 0
def mumbles(view): return "draw"
def only_draws(view): return Draw()
def never_finishes(view): return view.moves[-1] if view.must_throw else view.moves[0]
level = 3
"""


@pytest.fixture
def arena(capsys, monkeypatch, tmp_path):
    (tmp_path / "broken.py").write_text(BROKEN)
    monkeypatch.setattr("okeybot.players.arena.MOST_HANDS", 10)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def arena(words):
        code = main(["arena", "--jobs", "1", *words.split()])
        return code, *capsys.readouterr()

    return arena


def untimed(result):
    code, out, err = result
    assert (code, err) == (0, "")
    return {key: value for key, value in json.loads(out).items() if "ms_" not in key}


def test_the_same_seed_gives_the_same_result_on_any_number_of_cores(arena):
    bout = "normal easy --deals 2 --json --seed"
    first = untimed(arena(f"{bout} 1"))
    assert first["hands"] == 8
    assert untimed(arena(f"{bout} 1 --jobs 2")) == first
    assert untimed(arena(f"{bout} 2")) != first


@pytest.mark.parametrize("game", ["classic", "101"])
def test_duplicate_deals_give_a_player_exactly_its_share_against_itself(arena, game):
    figures = json.loads(arena(f"normal normal --deals 2 --json --game {game}")[1])
    assert (figures["share"], figures["ci95"]) == (0.25, 0)
    assert figures["ms_per_turn"] >= 0
    assert figures["points_per_hand"] > 0


@pytest.mark.parametrize(("game", "seats", "others"), [("classic", 2, "one"), ("101", 3, "two")])
def test_with_fewer_seats_each_deal_is_played_from_each(arena, game, seats, others):
    _code, out, _err = arena(f"normal normal --deals 1 --game {game} --seats {seats}")
    assert f"against {others} normal, over {seats} hands" in out
    assert f"{1 / seats:.1%} of {seats} decided hands ({1 / seats:.0%} is even)" in out


@pytest.mark.parametrize("game", ["classic", "101"])
def test_a_pair_is_even_with_itself(arena, game):
    _code, out, _err = arena(f"normal normal --deals 2 --partners --game {game}")
    assert "two normal against two normal, over 4 hands" in out
    assert re.search(r"won +50\.0% .* \(50% is even\)", out)
    assert re.search(r"margin +0\.000 \+/- 0\.000 a hand", out)


def test_matches_are_played_to_their_end(arena):
    figures = untimed(arena("normal normal --deals 1 --matches --game 101 --json"))
    assert (figures["decided"], figures["share"], figures["ci95"]) == (4, 0.25, None)
    assert figures["hands"] >= 4 * 5


def test_the_example_player_of_the_manual_plays(arena, tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert len(example.splitlines()) <= 20
    (tmp_path / "nearest.py").write_text(example)
    code, out, err = arena("nearest:play broken:never_finishes --deals 2")
    assert (code, err) == (0, "")
    assert "nearest:play against three broken:never_finishes, over 8 hands" in out
    assert re.search(r"won +100\.0%", out)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("wizard easy", "unknown player 'wizard': choose from easy, normal, hard"),
        ("easy greedy --game 101", "unknown player 'greedy'"),
        ("nowhere:play easy", "No module named 'nowhere'"),
        ("broken:nobody easy", "no attribute 'nobody'"),
        ("easy easy --partners --seats 3", "partners need four seats"),
        ("broken:level easy", "broken:level is not a function"),
        ("broken:crashes easy", "broken.py:3"),
        ("broken:mumbles easy", "returned 'draw', which is not a move"),
        ("easy broken:only_draws --jobs 2", "broken:only_draws played 'draw'"),
        ("broken:never_finishes broken:never_finishes --matches", "nobody finishes"),
    ],
)
def test_a_player_that_cannot_play_gets_one_line(arena, words, message):
    code, out, err = arena(f"{words} --deals 2")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(
    ("flag", "limits"),
    [("deals", "1 to 100000"), ("jobs", "1 to 1024"), ("seed", f"-{2**64} to {2**64}")],
)
@pytest.mark.parametrize(
    "number", ["9" * 20, "-" + "9" * 20, "9" * 5000, "many", "²"], ids=lambda t: t[:3]
)
def test_a_number_past_its_limit_is_refused_with_the_limit(arena, capsys, flag, limits, number):
    with pytest.raises(SystemExit, match="2"):
        arena(f"easy easy --{flag} {number}")
    refusal = capsys.readouterr().err.splitlines()[-1]
    assert f"--{flag}: " in refusal
    assert refusal.endswith(f"is not a whole number from {limits}")
    assert len(refusal) < 160


@pytest.mark.parametrize(
    "words", ["--deals 0", "--deals -1", "--deals 100001", "--jobs 0", "--seats 5"]
)
def test_the_limits_are_exact(arena, words):
    with pytest.raises(SystemExit, match="2"):
        arena(f"easy easy {words}")
