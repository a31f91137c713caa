"""Seeded random matches of any game, for the invariants and the secrecy test."""

from itertools import product
from random import Random

from okeybot.rules import Classic, Deal, Finish, Play, Scoring, Yuzbir, apply, shuffled_wall
from okeybot.rules.options import options_of
from okeybot.rules.yuzbir import offers
from okeybot.solver import melded_without

EVERY_HOUSE_RULE = {name: True for name, each in options_of(Yuzbir).items() if each.house_rule}
VARIANTS = [
    Classic(scoring=Scoring.SINGLE),
    Classic(scoring=Scoring.RACE_3, partners=True),
    Classic(scoring=Scoring.COUNTDOWN_10, partners=True),
    Classic(scoring=Scoring.COUNTDOWN_10, seats=3, coloured=True),
    Classic(scoring=Scoring.HANDS_4, seats=2, showing=True),
    Yuzbir(hands=5),
    Yuzbir(hands=3, rising=True, seats=2),
    Yuzbir(hands=3, seats=3, **EVERY_HOUSE_RULE),
    Yuzbir(hands=3, rising=True, partners=True, **EVERY_HOUSE_RULE),
]


def every_combination(game, **fixed):
    """The game under every choice of its options, but for those that are fixed."""
    choices = {name: each.choices for name, each in options_of(game).items()} | fixed
    for values in product(*choices.values()):
        options = dict(zip(choices, values, strict=True))
        if options["seats"] == 4 or not options["partners"]:
            yield game(**options)


def any_move(view, random):
    """Any legal move can come, but sensible ones come oftener, so that hands get finished."""
    if isinstance(view.rules, Yuzbir):
        kinds = [offers.lay_everything(view)[:1], offers.proposed_openings(view)]
        kinds += [offers.new_melds(view), offers.lay_offs(view), offers.swaps(view)]
        if any(kinds) and random.random() < 0.85:
            return random.choice(random.choice([kind for kind in kinds if kind]))
    elif view.must_throw and random.random() < 0.9:
        if Finish() in view.moves:
            return Finish()
        kept = melded_without(view.rack, view.okey)
        return max(
            view.moves,
            key=lambda move: (kept.get(getattr(move, "tile", None), 15), random.random()),
        )
    return random.choice(view.moves)


def random_match(rules, seed):
    """Each line of a match's log, with the match as it then stands."""
    random, match = Random(seed), None
    while match is None or not match.over:
        if match is None or match.ending:
            starter = rules.right_of(match.hand.starter) if match else random.randrange(rules.seats)
            entry = Deal(starter, "salt", shuffled_wall(random))
        else:
            entry = Play(match.turn, any_move(match.view(match.turn), random))
        match = apply(rules, match, entry)
        yield entry, match
