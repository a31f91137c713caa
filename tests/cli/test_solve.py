import io
import json
import subprocess
import sys

import pytest

from okeybot.cli import main
from okeybot.cli.solve.lines import LONGEST_LINE

FINISHED = "Y5: R1 R2 R3 K4 K5 Y6 B7 B8 B9 B10 R12 K12 B12 Y12"


@pytest.fixture
def solve(capsys, monkeypatch):
    def solve(words="", stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        code = main(["solve", "--json", *words.split()])
        out, err = capsys.readouterr()
        return code, [json.loads(line) for line in out.splitlines()], err

    return solve


def test_a_short_rack_has_no_verdict(solve):
    answer = {"groups": [["Y5", "F", "Y7"]], "loose": ["K1", "K1"], "pairs": 1}
    assert solve("Y5: K1 Y7 F K1 Y5") == (0, [answer], "")


@pytest.mark.parametrize(
    ("rack", "verdict", "distance"),
    [
        (FINISHED, "melds", 0),
        (FINISHED + " K9", "melds", 0),
        (FINISHED.replace("Y6", "F"), "none", 1),
        ("Y5: R1 R1 R2 R2 R3 R3 K4 K4 K5 K5 K6 K6 K7 K7", "pairs", 0),
    ],
)
def test_a_full_rack_has_a_verdict_and_a_distance(solve, rack, verdict, distance):
    (answer,) = solve(rack)[1]
    assert (answer["verdict"], answer["distance"]) == (verdict, distance)


def test_101_gives_the_highest_total_and_has_no_run_past_13(solve):
    (answer,) = solve("--game 101 Y5: K12 K13 K1 R9 R10 Y6 B1 B2")[1]
    assert (answer["groups"], answer["points"]) == ([["Y6", "K12", "K13"]], 36)
    assert "verdict" not in answer


@pytest.mark.parametrize(
    "saved",
    [
        f"{FINISHED}\n{FINISHED}".lower().encode(),
        f"\r\n{FINISHED}\r\n \r\n{FINISHED}\r\n".encode("utf-8-sig"),
        f"{FINISHED}\r\n{FINISHED}\r\n".encode("utf-16"),
        f"\ufeff{FINISHED}\r\n{FINISHED}".encode("utf-16-be"),
        f"{FINISHED}\n".encode("utf-8-sig") * 2,
        f"{FINISHED}\r{FINISHED}\r".encode(),
        f"{FINISHED.replace(' ', ',')},\n{FINISHED.replace(': ', ' :')}\n".encode(),
    ],
)
def test_standard_input_is_read_as_people_save_it(solve, saved):
    assert solve(stdin=saved) == (0, solve(FINISHED)[1] * 2, "")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Y5: R1 G7", "unknown tile 'G7'"),
        ("Y5: R14", "unknown tile 'R14'"),
        ("Y5: R1 r1 R1", "third copy of R1"),
        ("Y5: F F F", "third copy of F"),
        ("Y5: Y5 Y5", "third copy of Y5, counting the indicator"),
        (FINISHED + " K9 K10", "too many tiles: 16"),
        ("--game 101 " + FINISHED + " Y1 Y2 Y3 Y4 Y7 Y8 Y9 Y10 Y11", "too many tiles: 23"),
        ("F: R1", "never the false joker"),
        ("Y5 R1 R2", "one indicator and a colon"),
        ("Y5 R1: R2", "one indicator and a colon"),
        (": R2", "one indicator and a colon"),
    ],
)
def test_a_bad_rack_gets_one_line_that_names_the_fault(solve, words, message):
    code, answers, err = solve(words)
    assert (code, answers, err.count("\n")) == (2, [], 1)
    assert message in err


def test_a_bad_line_is_numbered_and_the_answers_before_it_stand(solve):
    code, answers, err = solve(stdin=b"Y5: R1\n\nY5: \xff2\nY5: R3\n")
    assert (code, len(answers)) == (2, 1)
    assert "line 3: unknown tile" in err


def test_a_line_past_the_limit_is_refused_without_reading_the_rest(solve):
    longest = b"Y5: R1".ljust(LONGEST_LINE) + b"\n"
    for too_long in (b" " + longest, b"R1 " * LONGEST_LINE * 10):
        code, answers, err = solve(stdin=longest + too_long)
        assert (code, len(answers)) == (2, 1)
        assert err == "okeybot solve: line 2 is longer than 100,000 characters\n"
        assert sys.stdin.buffer.tell() < 4 * LONGEST_LINE


def test_each_line_is_answered_as_it_arrives():
    command = [sys.executable, "-m", "okeybot", "solve", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as solver:
        for line, loose in [("\ufeffY5: R1\r\n", "R1"), ("Y5: K2\r\n", "K2")]:
            solver.stdin.write(line.encode("utf-16-le"))
            solver.stdin.flush()
            assert json.loads(solver.stdout.readline())["loose"] == [loose]
    assert solver.returncode == 0


def test_without_json_the_answer_is_for_people(capsys):
    assert main(["solve", "Y5: R1 R2 R3 K9 B9 Y6 Y1"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Indicator Y5, okey Y6",
        "  groups   R1 R2 R3 | K9 B9 Y6",
        "  loose    Y1",
        "  pairs    1",
    ]
