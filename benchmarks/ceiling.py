"""How often a player who sees the pile and every rack beats three `greedy` players.

python -m benchmarks.ceiling [--deals N] [--seed S]

It tries each of its likely moves, plays the real hand out with `greedy` in every seat, and keeps
the move that ends best. So it also foresees what the others will do. A deeper search would win
more often still.
"""

from argparse import ArgumentParser
from random import Random

from tqdm import trange

from okeybot.players import computer
from okeybot.players.classic.model.racks import likely_throws
from okeybot.rules import Classic, Match, Move, SeatView, Throw, shuffled_wall
from okeybot.solver import distance

greedy = computer("classic", "greedy")


def played_out(match: Match) -> Match:
    while not match.ending:
        match = match.play(match.turn, greedy(match.view(match.turn)))
    return match


def shortfall(ended: Match, seat: int) -> int:
    """How far the seat ended from finishing; 0 for a hand that it won."""
    assert ended.ending
    if ended.ending.finisher == seat:
        return 0
    return 1 + distance(ended.hand.racks[seat], ended.hand.okey)


def likely_moves(view: SeatView) -> list[Move]:
    if not view.must_throw:
        return list(view.moves)
    return [move for move in map(Throw, likely_throws(view.rack, view.okey)) if move in view.moves]


def finisher(match: Match, seat: int) -> int | None:
    """Who finishes when this seat sees everything."""
    best = played_out(match)
    while not match.ending and shortfall(best, seat):
        view = match.view(match.turn)
        usual = chosen = greedy(view)
        for move in likely_moves(view) if match.turn == seat else ():
            if move != usual and shortfall(best, seat):
                ended = played_out(match.play(seat, move))
                if shortfall(ended, seat) < shortfall(best, seat):
                    best, chosen = ended, move
        match = match.play(match.turn, chosen)
    assert best.ending
    return best.ending.finisher


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=400, help="played once each, seats in turn")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rules, results = Classic(scoring="single"), []
    for number in trange(arguments.deals, unit="deal", disable=None):
        match = Match.start(rules, shuffled_wall(Random(f"{arguments.seed} {number}")))
        seat = number % rules.seats
        if (first := finisher(match, seat)) is not None:
            results.append(first == seat)
    share = sum(results) / len(results)
    ci95 = 1.96 * (share * (1 - share) / len(results)) ** 0.5
    print(f"won {share:.1%} +/- {ci95:.1%} of {len(results)} decided hands (25% is even)")


if __name__ == "__main__":
    main()
