import json
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from itertools import takewhile

import pytest

from okeybot.rules import GAMES, Classic
from okeybot.rules.record import LARGEST, RecordError, check_record, hand_record
from testkit.random_play import VARIANTS, random_match


@cache
def two_hands(rules):
    """The lines of a match's first two hands, and the match after each."""
    log = takewhile(lambda step: step[1].hand_number <= 2, random_match(rules, seed=1))
    return tuple(zip(*log, strict=True))


def record(**changes):
    data = hand_record(Classic(), two_hands(Classic())[0], 2)
    return json.loads(data) | changes


def refusal(content):
    with pytest.raises(RecordError) as raised:
        check_record(content if isinstance(content, bytes) else json.dumps(content).encode())
    return str(raised.value)


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_a_record_replays_to_the_same_end_without_the_hands_before_it(rules):
    assert {variant.game for variant in VARIANTS} == set(GAMES)
    entries, matches = two_hands(rules)
    for end in (match for match in matches if match.ending):
        replay = check_record(hand_record(rules, entries, end.hand_number))
        assert replay.steps[-1][1] == end


def test_a_hand_has_no_record_until_it_ends_and_no_record_has_a_later_wall():
    entries, _ = two_hands(Classic())
    for number in (0, 2, 3):
        with pytest.raises(RecordError, match="has not ended"):
            hand_record(Classic(), entries[:-1], number)
    assert record()["wall"].encode() not in hand_record(Classic(), entries, 1)


def test_the_fingerprint_can_be_checked_without_okeybot():
    file = record()
    assert sha256(f"{file['salt']} {file['wall']}".encode()).hexdigest() == file["fingerprint"]


def test_a_record_of_version_1_stays_good(pytestconfig):
    replay = check_record((pytestconfig.rootpath / "tests/rules/hand-version-1.json").read_bytes())
    assert replay.steps[-1][1].ending.finisher is not None


def test_a_new_record_is_version_2_and_names_every_option():
    file = record()
    assert (file["version"], set(file["options"])) == (2, set(asdict(Classic())))


def test_a_file_that_an_editor_saved_again_is_still_good():
    text = json.dumps(record(), indent=4, sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert check_record(text.encode(encoding)).dealt.hand_number == 2


def test_each_change_is_refused_with_its_reason():
    good = record()
    moves, wall = good["moves"], good["wall"].split()
    stacked = " ".join(["R1"] * 106)
    matching = sha256(f"{good['salt']} {stacked}".encode()).hexdigest()
    for change, reason in [
        ({"wall": " ".join(wall[::-1])}, "does not match its fingerprint"),
        ({"salt": "other"}, "does not match its fingerprint"),
        ({"wall": stacked, "fingerprint": matching}, "not the 106 tiles"),
        ({"wall": "R14"}, "not a tile"),
        ({"moves": moves[:-1]}, "stop before the hand ends"),
        ({"moves": moves[1:]}, "Move 1,"),
        ({"moves": [*moves, moves[0]]}, f"Move {len(moves) + 1},"),
        ({"moves": ["deal 0 salt R1"]}, "Move 1,"),
        ({"moves": ["\x1b[2J\n"]}, r"'\x1b[2J\n'"),
        ({"moves": [move.replace("person", "computer") for move in moves]}, "checksum"),
        ({"hand": 7}, "checksum"),
        ({"scores_after": [9, 9, 9, 9]}, "do not lead to its scores"),
        ({"scores_before": [0]}, "'scores_before' is missing or wrong"),
        ({"starter": 4}, "'starter' is missing or wrong"),
        ({"scores_before": [0, 0]}, "do not fit its seats"),
        ({"options": {"seats": 2}, "scores_before": [0, 0], "starter": 3}, "do not fit its seats"),
        ({"options": {"seats": 4.0}}, "game or options"),
        ({"options": {"seats": 3, "partners": True}}, "game or options"),
        ({"game": "chess"}, "game or options"),
        ({"options": {"scoring": "golf"}}, "game or options"),
        ({"options": {"colour": "red"}}, "game or options"),
        ({"remarks": "rigged"}, "'remarks' was added"),
        ({"version": 3}, "upgrade okeybot"),
    ]:
        assert reason in refusal(good | change)


def test_no_field_can_be_dropped_or_given_nonsense():
    good = record()
    for field in good:
        assert refusal({key: value for key, value in good.items() if key != field})
        for nonsense in (None, -1, "\ud800", [None], ["\ud800"], {"partners": [1]}):
            assert refusal(good | {field: nonsense}).isprintable()


def test_a_cut_or_oversized_file_is_refused():
    data = json.dumps(record()).encode()
    assert all("cut" in refusal(data[:length]) for length in range(0, len(data), 41))
    assert "too large" in refusal(data + b" " * LARGEST)
    for other in (b"[" * 100_000, b"\x89PNG\r\n", b"[1]", b"{}"):
        assert "not a hand's record" in refusal(other)
