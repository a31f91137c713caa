"""How long a match takes, from hands of `normal` players measured by `benchmarks.length`."""

from functools import cache
from random import Random
from statistics import fmean

from okeybot.rules.classic import Classic
from okeybot.rules.events import Ending
from okeybot.rules.hand import Rules
from okeybot.rules.points import Scores, totals
from okeybot.tiles import FACES

_TURNS = {
    "classic": {2: 19.5, 3: 24.4, 4: 29.2},
    "101": {2: 23.8, 3: 23.5, 4: 19.5},
}  # in a hand, by seats
_SHOWN = {2: 0.29, 3: 0.46, 4: 0.59}  # the share of hands with a showing, where there is showing
_MATCHES = 100  # enough for an estimate within a few percent


@cache
def expected_turns(rules: Rules) -> int:
    """The turns of all seats together, in an average match."""
    hands: float = rules.fixed_hands or 0
    if isinstance(rules, Classic):
        random = Random(0)
        hands = fmean(_hands_of_a_match(rules, random) for _match in range(_MATCHES))
    return round(hands * _TURNS[rules.game][rules.seats])


def _hands_of_a_match(rules: Classic, random: Random) -> int:
    """Count the hands of one match whose results are drawn by lot.

    Void hands, pairs and okey finishes are too rare to matter.
    """
    scores: Scores = (rules.first_score,) * rules.seats
    hands = 0
    while not rules.is_over(scores, hands):
        indicator = random.choice(FACES)
        ending = Ending(coloured=rules.doubles_by_colour(indicator))
        lines = [rules.for_finish(random.randrange(rules.seats), ending)]
        if rules.shows and random.random() < _SHOWN[rules.seats]:
            lines.append(rules.for_showing(random.randrange(rules.seats), indicator))
        scores = tuple(map(sum, zip(scores, totals(lines, rules.seats), strict=True)))
        hands += 1
    return hands
