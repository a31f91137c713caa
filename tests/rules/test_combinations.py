"""A whole match under every combination of options and seats, by chance and by computers.

The deals are generous and the piles short, so that much happens in few moves.
"""

from functools import cache
from random import Random

import pytest

from okeybot.players import computer, hint
from okeybot.rules import Classic, Match, Reason, Yuzbir, shuffled_wall
from okeybot.solver.yuzbir import best_opening
from okeybot.text import translator
from testkit.positions import changed, reshuffled, wall_with
from testkit.random_play import any_move, every_combination

COMPLETE = "R1 R2 R3 R4 K11 K12 K13 K1 R9 K9 B9 B4 B5 B6"


@cache
def classic_wall(seats, starter, number):
    """The seat after the starter can finish, and the starter can show."""
    indicator = ("Y5", "K5")[number]
    racks = {starter: indicator, (starter + 1) % seats: COMPLETE}
    return wall_with(racks, indicator=indicator, starter=starter, seats=seats)


@cache
def yuzbir_wall(seats, starter, number):
    """The best of some shuffles for opening."""

    def worth(wall):
        hand = Yuzbir(seats=seats).deal(wall, starter)
        return sum(min(110, best_opening(rack, hand.okey).points) for rack in hand.racks)

    random = Random(number)
    return max((shuffled_wall(random) for _wall in range(12)), key=worth)


def tiles_of(match):
    hand, laid = match.hand, match.public_view().laid
    return sorted(sum((*hand.racks, *hand.discards, *(meld.tiles for meld in laid)), hand.pile))


def played_hand(match, random):
    rules, tiles = match.rules, tiles_of(match)
    while not match.ending:
        view, chance = match.view(match.turn), random.random()
        if chance < 0.1:
            assert reshuffled(match, view.seat, random).view(view.seat) == view
        if chance < 0.03:  # the expert thinks longest
            assert "{" not in hint(view, translator())
        level = random.choice(("easy", "normal", "hard"))
        move = computer(rules.game, level)(view) if chance < 0.6 else any_move(view, random)
        match = match.play(view.seat, move)
    assert tiles_of(match) == tiles
    for seat in rules.all_seats:
        gained = sum(line.total for line in match.hand.points if seat in line.scorers)
        assert match.scores[seat] == match.scores_before[seat] + gained
        assert {match.scores[each] for each in rules.side(seat)} == {match.scores[seat]}
    return match


def played_match(rules, random):
    """Each line of the score sheet."""
    wall = yuzbir_wall if isinstance(rules, Yuzbir) else classic_wall
    match, lines = Match.start(rules, wall(rules.seats, 0, random.randrange(2))), []
    while True:
        match = played_hand(changed(match, pile=match.hand.pile[: rules.seats + 2]), random)
        lines += match.hand.points
        if match.over:
            assert match.winners
            return lines
        assert match.hand_number < 100
        starter = rules.right_of(match.hand.starter)
        match = match.deal(wall(rules.seats, starter, random.randrange(2)))


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(
    ("game", "fixed", "house_rules"),
    [
        (Classic, {}, {"coloured": "coloured", Reason.SHOWING: "shows"}),
        (
            Yuzbir,
            {"hands": [1]},
            {Reason.SIDE_OPENING: "side_penalty", Reason.SWAPPED_OKEY: "swap_penalty"},
        ),
    ],
    ids=["classic", "101"],
)
def test_every_combination_plays_to_its_end(game, fixed, house_rules, seats):
    random, seen = Random(seats), set()
    for rules in every_combination(game, seats=[seats], **fixed):
        lines = played_match(rules, random)
        met = {cause for line in lines for cause in (line.reason, *line.doublings)}
        assert all(getattr(rules, house_rules[cause]) for cause in met & set(house_rules)), rules
        seen |= met
    assert seen >= set(house_rules)
