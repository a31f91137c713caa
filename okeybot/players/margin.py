"""The margin over the table: how much better a seat's side scores than the others do on average."""

from statistics import fmean

from okeybot.rules import Rules
from okeybot.rules.points import Scores


def margin(rules: Rules, seat: int, scores: Scores) -> float:
    """Higher is better in either game. With partners, each seat's score is its side's."""
    others = (scores[other] for other in rules.all_seats if other not in rules.side(seat))
    return rules.standing(scores[seat]) - fmean(map(rules.standing, others))
