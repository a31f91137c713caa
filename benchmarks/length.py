"""The figures behind `okeybot.rules.length`, and its estimates beside matches really played.

python -m benchmarks.length [--hands N] [--matches N]
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import fmean, stdev

from okeybot.players import computer
from okeybot.rules import Classic, Finish, Match, Reason, Rules, Throw, Yuzbir, shuffled_wall
from okeybot.rules.length import expected_turns

MEASURED = [
    game(seats=seats) for game in (partial(Classic, showing=True), Yuzbir) for seats in (2, 3, 4)
]
CHECKED = [
    Classic(scoring="race-3"),
    Classic(scoring="countdown-10", partners=True),
    Classic(seats=2, coloured=True),
]


def played_hand(match: Match) -> Match:
    player = computer(match.rules.game, "normal")
    while not match.ending:
        match = match.play(match.turn, player(match.view(match.turn)))
    return match


def turns(match: Match) -> int:
    return sum(isinstance(event.move, Throw | Finish) for event in match.hand.events)


def hands_of_a_match(rules: Rules, random: Random) -> Iterator[Match]:
    yield (match := played_hand(Match.start(rules, shuffled_wall(random))))
    while not match.over:
        yield (match := played_hand(match.deal(shuffled_wall(random))))


def measure(rules: Rules, count: int, random: Random) -> str:
    hands = [played_hand(Match.start(rules, shuffled_wall(random))) for _hand in range(count)]
    endings = [match.ending for match in hands]
    shown = (any(line.reason is Reason.SHOWING for line in match.hand.points) for match in hands)
    return (
        f"{fmean(map(turns, hands)):.1f} turns a hand, {fmean(end.void for end in endings):.3f}"
        f" void, {fmean(shown):.2f} shown,"
        f" {fmean(end.multiplier > 1 for end in endings if not end.void):.3f} doubled"
    )


def check(rules: Rules, count: int, random: Random) -> str:
    lengths = [sum(map(turns, hands_of_a_match(rules, random))) for _match in range(count)]
    interval = 1.96 * stdev(lengths) / count**0.5
    return f"{fmean(lengths):.0f} +/- {interval:.0f} turns, estimated {expected_turns(rules)}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300)
    parser.add_argument("--matches", type=int, default=40)
    arguments = parser.parse_args()
    for rules in MEASURED:
        print(rules, measure(rules, arguments.hands, Random(0)), sep="\n  ", flush=True)
    for rules in CHECKED:
        print(rules, check(rules, arguments.matches, Random(1)), sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
