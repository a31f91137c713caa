"""What `hard` pays under 101's side penalty, beside itself with that weighing off.

python -m benchmarks.side_penalty [--deals N] [--seed S]

Each deal is played twice, with the same tiles and one seat's player changed, among `normal` ones.
"""

from argparse import ArgumentParser
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

from okeybot.players import Player
from okeybot.players.yuzbir.hard import hard
from okeybot.players.yuzbir.simple import normal
from okeybot.rules import Match, Move, Reason, SeatView, Yuzbir, shuffled_wall

RULES = Yuzbir(side_penalty=True)


def hard_unwary(view: SeatView) -> Move:
    """Hard as it plays where there is no side penalty."""
    return hard(replace(view, rules=Yuzbir()))


def paid(player: Player, seed: int, number: int) -> tuple[int, int]:
    """The player's side penalty in one deal, and its whole score."""
    seat = number % RULES.seats
    match = Match.start(RULES, shuffled_wall(Random(f"{seed} {number}")))
    while not match.ending:
        mover = player if match.turn == seat else normal
        match = match.play(match.turn, mover(match.view(match.turn)))
    lines = (line for line in match.hand.points if line.reason is Reason.SIDE_OPENING)
    return sum(line.total for line in lines if line.seat == seat), match.scores[seat]


def mean(column: list[int]) -> str:
    return f"{fmean(column):7.1f} +/- {1.96 * stdev(column) / len(column) ** 0.5:3.1f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    deals = [
        [paid(player, arguments.seed, number) for player in (hard, hard_unwary)]
        for number in range(arguments.deals)
    ]
    print(f"points a hand over {len(deals)} deals, 95% intervals: weighing, off, difference")
    for place, name in enumerate(("side penalty", "whole score")):
        rows = [(on[place], off[place], on[place] - off[place]) for on, off in deals]
        print(f"{name:14}", *(mean(list(column)) for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
