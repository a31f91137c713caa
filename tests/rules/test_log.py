"""Logs are stored, so each of these lines must be read the same way for good."""

import pytest

from okeybot.rules import Classic, Draw, IllegalMove, Play, apply, parse_entry
from okeybot.tiles import NotationError


@pytest.mark.parametrize(
    "move",
    [
        *("draw", "take", "throw R5", "finish", "show", "pass", "putback"),
        "open R5 R6 Y6=R7, R6 K6 F=Y6",
        "lay K1 K1",
        "layoff R8 3",
        "layoff Y6=R8 12",
        "swap F 0",
    ],
)
def test_a_move_is_written_as_it_is_read(move):
    for line in (f"person 0 {move}", f"computer 3 {move}"):
        assert str(parse_entry(line)) == line


@pytest.mark.parametrize(
    "move",
    [
        *("", "dance", "draw R5", "throw", "throw R5 R6", "putback R5"),
        *("open", "open R1 R2 R3,", "lay R1= R2", "lay R1=R2=R3", "layoff R8", "layoff R8 -1"),
        *("layoff R8 ²", "swap 3", "swap R8=R9 1", "swap R8 1 2"),
    ],
)
def test_a_malformed_move_is_a_notation_error(move):
    with pytest.raises(NotationError):
        parse_entry(f"person 0 {move}")


@pytest.mark.parametrize("line", ["", "person 4 draw", "someone 0 draw", "deal 9 salt R1"])
def test_a_malformed_line_is_a_notation_error(line):
    with pytest.raises(NotationError):
        parse_entry(line)


def test_a_log_starts_with_a_deal():
    with pytest.raises(IllegalMove, match="not started"):
        apply(Classic(), None, Play(0, Draw()))
