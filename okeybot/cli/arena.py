"""`okeybot arena CHALLENGER OPPONENT`: measure one computer player against a table of others."""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from okeybot.players.arena import ArenaError, Bout, play, summary
from okeybot.rules import GAMES

MOST_DEALS = 100_000  # hours of play, and every turn's time is kept for the percentile
MOST_JOBS = 1024
LARGEST_SEED = 2**64
_MOST_PROCESSES = 61  # what Windows allows


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "challenger",
        metavar="CHALLENGER",
        help="easy, normal, hard or expert; for classic also greedy, or hard-blind, which does not"
        " read the next player; or module:name for a player of your own",
    )
    parser.add_argument("opponent", metavar="OPPONENT", help="who takes the other seats")
    parser.add_argument("--game", choices=GAMES, default="classic", help="default: classic")
    parser.add_argument(
        "--seats", type=_between(2, 4), default=4, metavar="N", help="2, 3 or 4 (default: 4)"
    )
    parser.add_argument(
        "--partners", action="store_true", help="a pair of challengers against a pair of opponents"
    )
    parser.add_argument(
        "--deals",
        type=_between(1, MOST_DEALS),
        default=250,
        metavar="N",
        help=f"each is played from every side (default: 250; at most {MOST_DEALS:,})",
    )
    parser.add_argument(
        "--seed",
        type=_between(-LARGEST_SEED, LARGEST_SEED),
        default=0,
        metavar="S",
        help="a whole number within 2^64 of 0 (default: 0)",
    )
    parser.add_argument("--matches", action="store_true", help="play each as a whole match")
    parser.add_argument(
        "--jobs",
        type=_between(1, MOST_JOBS),
        metavar="N",
        help=f"processes, of which at most {_MOST_PROCESSES} are used (default: all cores)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def main(arguments: Namespace) -> int:
    sys.path.append(str(Path.cwd()))  # where `module:name` is most likely to be
    try:
        rules = GAMES[arguments.game](seats=arguments.seats, partners=arguments.partners)
    except ValueError as error:
        return _refuse(error)
    bout = Bout(arguments.challenger, arguments.opponent, rules, arguments.seed, arguments.matches)
    jobs = min(arguments.jobs or os.cpu_count() or 1, arguments.deals, _MOST_PROCESSES)
    tallies = play(bout, arguments.deals, jobs)
    try:
        figures = summary(list(tqdm(tallies, total=arguments.deals, unit="deal", disable=None)))
    except ArenaError as error:
        return _refuse(error)
    print(json.dumps(figures) if arguments.json else "\n".join(_told(bout, figures)))
    return 0


def _refuse(error: Exception) -> int:
    print(f"okeybot arena: {error}", file=sys.stderr)
    return 2


def _between(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise ArgumentTypeError(f"{text!r:.30} is not a whole number from {least} to {most}")

    return whole_number


def _told(bout: Bout, figures: dict[str, float | None]) -> Iterator[str]:
    def shown(form: str, *keys: str) -> str:
        known = (format(figures[key], form) for key in keys if figures[key] is not None)
        return " +/- ".join(known) or "none"

    if bout.rules.partners:
        ours, others, even = f"two {bout.challenger}", "two", 1 / 2
    else:
        ours, even = bout.challenger, 1 / bout.rules.seats
        others = ("one", "two", "three")[bout.rules.seats - 2]
    unit = "matches" if bout.matches else "hands"
    better = "higher" if bout.rules.standing(1) > 0 else "lower"
    share = shown(".1%", "share", "ci95")
    points = shown(".3f", "points_per_hand", "points_ci95")
    mean, p99 = shown(".2f", "ms_per_turn"), shown(".2f", "p99_ms_per_turn")
    yield f"{ours} against {others} {bout.opponent}, over {figures['hands']} hands"
    yield f"  won           {share} of {figures['decided']} decided {unit} ({even:.0%} is even)"
    yield f"  points        {points} a hand ({better} is better)"
    yield f"  margin        {shown('.3f', 'margin_per_hand', 'margin_ci95')} a hand over the table"
    yield f"  throws taken  {shown('.1%', 'throws_taken', 'throws_taken_ci95')}"
    yield f"  ms a turn     {mean}, p99 {p99}; opponents {shown('.2f', 'opponent_ms_per_turn')}"
