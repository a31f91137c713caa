"""`okeybot verify FILE`: check a hand's record, and tell the hand."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from okeybot.rules import Draw, Ending, Take
from okeybot.rules.options import options_of
from okeybot.rules.record import LARGEST, RecordError, Replay, check_record
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.text import translator
from okeybot.tiles import spell


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the record that the bot gave you")
    parser.add_argument(
        "--fingerprint",
        metavar="HEX",
        help="the fingerprint that the table showed at the deal, or its first 8 digits or more",
    )


def main(arguments: Namespace) -> int:
    seen = arguments.fingerprint
    if seen is not None:
        seen = re.sub(r"[\s`….-]", "", seen).lower()  # as it may be copied from a message
        if not re.fullmatch(r"[0-9a-f]{8,64}", seen):
            return _refuse("--fingerprint takes 8 to 64 hex digits, as the table showed them.")
    try:
        with arguments.file.open("rb") as file:
            replay = check_record(file.read(LARGEST + 1))
    except OSError as error:
        return _refuse(f"{arguments.file} cannot be read: {error.strerror}.")
    except RecordError as error:
        return _refuse(f"{arguments.file} is refused. {error}")
    fingerprint = replay.deal.fingerprint
    if seen and not fingerprint.startswith(seen):
        return _refuse(
            f"{arguments.file} is refused. Its fingerprint starts {fingerprint[: len(seen)]},"
            f" not {seen}: this is not the wall of that deal."
        )
    print(*_story(replay), sep="\n")
    print(f"\nFingerprint {fingerprint}")
    if seen:
        print("Verified: this is the wall of that deal, and every move is within the rules.")
    else:
        print("The wall matches this fingerprint, and every move is within the rules.")
        print(f"Now check that the table showed {fingerprint[:SHOWN_DIGITS]} at the deal.")
    return 0


def _refuse(line: str) -> int:
    print(line, file=sys.stderr)
    return 2


def _story(replay: Replay) -> Iterator[str]:
    """Tell the hand line by line. Seats are numbered from 0, as in the file."""
    dealt, end = replay.dealt, replay.steps[-1][1]
    options = ", ".join(
        f"{name}={getattr(dealt.rules, name)}"
        for name, declared in options_of(dealt.rules).items()
        if name in dealt.rules.house_rules or not declared.house_rule
    )
    yield f"Hand {dealt.hand_number} of {dealt.rules.game} ({options})"
    yield f"Indicator {dealt.hand.indicator}, okey {dealt.hand.okey}"
    for seat, rack in enumerate(dealt.hand.racks):
        yield f"Seat {seat}: {spell(rack)}"
    yield f"Pile: {spell(dealt.hand.pile)}\n"
    for number, (play, match) in enumerate(replay.steps, 1):
        tile = f" {match.hand.new_tile}" if isinstance(play.move, Draw | Take) else ""
        who = "computer" if play.by_computer else "person"
        yield f"{number:3}. seat {play.seat} ({who}) {play.move}{tile}"
    assert end.ending
    yield f"\n{_outcome(end.ending)}"
    _, names = translator(), [f"seat {seat}" for seat in dealt.rules.all_seats]
    for line in end.hand.points:
        doublings = "".join(f" (x2 {doubling})" for doubling in line.doublings)
        scorers = ", ".join(map(str, line.scorers))
        yield f"  {line.total:+} for {scorers}: {line.say(names, _)}{doublings}"
    scores = zip(dealt.scores, end.scores, strict=True)
    yield "Scores: " + ", ".join(f"{before} -> {after}" for before, after in scores)


def _outcome(ending: Ending) -> str:
    if ending.finisher is None:
        return "The hand is void." if ending.void else "The hand ends with no finisher."
    groups = "".join(f"{spell(group)} | " for group in ending.groups)
    kinds = "".join(f" ({kind})" for kind in ("pairs", "okey", "elden") if getattr(ending, kind))
    return f"Seat {ending.finisher} finishes{kinds}: {groups}last tile {ending.last}"
