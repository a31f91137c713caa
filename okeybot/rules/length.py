"""How long a match takes, from hands of `normal` players measured by `benchmarks.length`."""

from functools import cache
from random import Random
from statistics import fmean

from okeybot.rules.classic import Classic
from okeybot.rules.events import Ending
from okeybot.rules.hand import Rules
from okeybot.rules.points import Scores, totals
from okeybot.tiles import Tile

_TURNS = {"classic": 29.1, "101": 19.5}  # in a hand
_SHOWN = 0.59  # the share of hands with a showing, where there is showing
_MATCHES = 100  # enough for an estimate within a few percent


@cache
def expected_turns(rules: Rules) -> int:
    """The turns of all seats together, in an average match."""
    hands: float = rules.fixed_hands or 0
    if isinstance(rules, Classic):
        random = Random(0)
        hands = fmean(_hands_of_a_match(rules, random) for _match in range(_MATCHES))
    return round(hands * _TURNS[rules.game])


def _hands_of_a_match(rules: Classic, random: Random) -> int:
    """Play on the score sheet alone, by lot. Void hands, pairs and okey finishes are too rare."""
    scores: Scores = (rules.first_score,) * 4
    hands = 0
    while not rules.is_over(scores, hands):
        lines = [rules.for_finish(random.randrange(4), Ending())]
        if rules.shows and random.random() < _SHOWN:
            lines.append(rules.for_showing(random.randrange(4), Tile.R1))
        scores = tuple(map(sum, zip(scores, totals(lines, 4), strict=True)))
        hands += 1
    return hands
