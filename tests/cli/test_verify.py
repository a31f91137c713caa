import json
from pathlib import Path

import pytest

from okeybot.cli import main
from okeybot.rules import Classic, Yuzbir
from okeybot.rules.record import hand_record
from okeybot.tiles import spell
from testkit.random_play import random_match

RECORD = Path(__file__).parents[1] / "rules" / "hand-version-1.json"
FINGERPRINT = json.loads(RECORD.read_bytes())["fingerprint"]


@pytest.mark.parametrize(
    "rules",
    [Classic(), Yuzbir(), Classic(seats=2, coloured=True), Yuzbir(seats=3, side_penalty=True)],
)
def test_a_hand_of_any_game_is_told_from_the_deal_to_the_scores(rules, tmp_path, capsys):
    log = []
    for step in random_match(rules, seed=1):
        log.append(step)
        if step[1].ending:
            break
    (deal, dealt), (_, end) = log[0], log[-1]
    file = tmp_path / "hand.json"
    file.write_bytes(hand_record(rules, [entry for entry, _ in log], 1))

    assert main(["verify", str(file)]) == 0
    out = capsys.readouterr().out
    assert f"Seat {rules.seats - 1}: {spell(dealt.hand.racks[-1])}\n" in out
    assert f"draw {dealt.hand.pile[0]}\n" in out
    assert out.count("(person)") == len(log) - 1
    assert f"-> {end.scores[-1]}\n" in out
    assert all(f"{name}=True" in out for name in rules.house_rules)
    assert all(f"  {line.total:+} for " in out for line in end.hand.points)
    assert f"check that the table showed {deal.fingerprint[:32]} " in out


@pytest.mark.parametrize(
    "seen", [FINGERPRINT, FINGERPRINT[:16].upper(), f"`{FINGERPRINT[:4]} {FINGERPRINT[4:8]}…`"]
)
def test_the_fingerprint_from_the_table_is_compared(seen, capsys):
    assert main(["verify", str(RECORD), "--fingerprint", seen]) == 0
    assert "Verified" in capsys.readouterr().out


def test_a_refusal_is_one_line_and_tells_no_hand(tmp_path, capsys):
    cut, huge = tmp_path / "cut.json", tmp_path / "huge.json"
    cut.write_bytes(RECORD.read_bytes()[:-20])
    huge.write_bytes(RECORD.read_bytes() + b" " * 300_000)
    for words, said in [
        ([RECORD, "--fingerprint", "0123456789abcdef"], "not the wall of that deal"),
        ([RECORD, "--fingerprint", FINGERPRINT[:2]], "8 to 64 hex digits"),
        ([RECORD, "--fingerprint", ""], "8 to 64 hex digits"),
        ([cut], "was cut"),
        ([huge], "too large"),
        ([tmp_path / "missing.json"], "cannot be read"),
        ([tmp_path], "cannot be read"),
    ]:
        assert main(["verify", *map(str, words)]) == 2
        out, error = capsys.readouterr()
        assert (out, error.count("\n")) == ("", 1)
        assert said in error
