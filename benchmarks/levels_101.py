"""What a 101 computer gains over a weaker one that is given the same seats and the same tiles.

python -m benchmarks.levels_101 hard normal [--deals N] [--seed S]
"""

from argparse import ArgumentParser
from random import Random
from statistics import fmean, stdev

from okeybot.players.arena import Bout, find_player, play_deal
from okeybot.rules import Match, Yuzbir, shuffled_wall


def scores(bout: Bout, number: int) -> tuple[float, float]:
    """One of the arena's deals: the challenger's mean score, and the opponent's in its place."""
    opponent = find_player(bout.rules.game, bout.opponent)
    match = Match.start(bout.rules, shuffled_wall(Random(f"{bout.seed} {number}")))
    while not match.ending:
        match = match.play(match.turn, opponent(match.view(match.turn)))
    tally = play_deal(bout, number)
    return tally.points / tally.hands, fmean(match.scores)


def report(bout: Bout, deals: list[tuple[float, float]]) -> None:
    rows = [(ours, theirs, ours - theirs) for ours, theirs in deals]
    names = bout.challenger, bout.opponent, "difference"
    print(f"points a hand among three {bout.opponent}, over {4 * len(deals)} hands, 95% intervals")
    for name, column in zip(names, zip(*rows, strict=True), strict=True):
        print(f"{name:12}{fmean(column):7.1f} +/- {1.96 * stdev(column) / len(column) ** 0.5:.1f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("challenger")
    parser.add_argument("opponent")
    parser.add_argument("--deals", type=int, default=1000, help="each is played from all 4 seats")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    bout = Bout(arguments.challenger, arguments.opponent, Yuzbir(), arguments.seed)
    report(bout, [scores(bout, number) for number in range(arguments.deals)])


if __name__ == "__main__":
    main()
