"""Whether the coach's odds come true: `expert`'s chance at each move, against how the hand ended.

python -m benchmarks.calibration hard [--seats N] [--deals N] [--seed S]
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from statistics import fmean

from tqdm import trange

from okeybot.players import Player, computer
from okeybot.players.classic.expert import Judgement
from okeybot.rules import Classic, Match, shuffled_wall

ENOUGH = 500  # cases, for a tenth to be judged
TOLERANCE = 0.05

Case = tuple[float, bool]  # the chance given, and whether the seat finished first


def cases(match: Match, seat: int, opponent: Player) -> Iterator[Case]:
    chances = []
    while not match.ending:
        view = match.view(match.turn)
        if match.turn == seat:
            move, odds = Judgement(view).best()
            chances.append(odds.chance)
        else:
            move = opponent(view)
        match = match.play(match.turn, move)
    return ((chance, match.ending.finisher == seat) for chance in chances if 0 < chance < 1)


def report(every: Iterable[Case]) -> bool:
    """Prints each tenth, and says whether all those with enough cases are within the tolerance."""
    tenths: dict[int, list[Case]] = defaultdict(list)
    for chance, won in every:
        tenths[int(10 * chance)].append((chance, won))
    gaps = []
    print("   tenth   cases   given    real")
    for tenth, group in sorted(tenths.items()):
        given, real = map(fmean, zip(*group, strict=True))
        print(f"{10 * tenth:3}-{10 * tenth + 10:3}% {len(group):7} {given:7.1%} {real:7.1%}")
        if len(group) >= ENOUGH:
            gaps.append(abs(given - real))
    if not gaps:
        print(f"no tenth has {ENOUGH} cases: play more deals")
        return False
    print(f"widest gap, of the tenths with {ENOUGH} cases: {100 * max(gaps):.1f} points")
    return max(gaps) <= TOLERANCE


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("opponent")
    parser.add_argument("--seats", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--deals", type=int, default=500, help="each is played from every seat")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rules = Classic(scoring="single", seats=arguments.seats)
    opponent = computer("classic", arguments.opponent)
    every: list[Case] = []
    for number in trange(arguments.deals, unit="deal", disable=None):
        match = Match.start(rules, shuffled_wall(Random(f"{arguments.seed} {number}")))
        for seat in rules.all_seats:
            every += cases(match, seat, opponent)
    return 0 if report(every) else 1


if __name__ == "__main__":
    raise SystemExit(main())
