"""Hands of 101 played to learn from: what each seat faced, and how the hand ended for it."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from okeybot.players.margin import margin
from okeybot.players.yuzbir.expert import Choice, appraised
from okeybot.players.yuzbir.hard import hard
from okeybot.players.yuzbir.model.counting import Array, TileCounts, column
from okeybot.players.yuzbir.model.network import Weights
from okeybot.rules import Draw, Match, Rules, SeatView, Yuzbir, shuffled_wall
from okeybot.rules.points import totals
from okeybot.rules.yuzbir.scoring import for_rack

HARD_SEATS = 0.3  # the share of seats that `hard` takes, which lays all it can as most people do
DOUBT = 6  # points of noise on each way of laying, so that the second best is tried too
THROW_DOUBT = 1


class Episode(NamedTuple):
    """One seat's hand."""

    inputs: Array  # a row for each of its draws and throws
    result: tuple[float, float]  # its margin from the racks' scores: alone, and with partners


class Gift(NamedTuple):
    """A throw, and what the next seat gained by being offered it."""

    signs: Array
    points: float


def play_hand(random: Random, weights: Weights) -> tuple[list[Episode], list[Gift]]:
    rules = _rules(random)
    match = Match.start(rules, shuffled_wall(random))
    learners = [seat for seat in rules.all_seats if random.random() > HARD_SEATS]
    rows: dict[int, list[Array]] = {seat: [] for seat in learners}
    gifts, view = [], match.view(match.turn)
    while not match.ending:
        before, view = view, match.view(match.turn)
        if view.seat in rows:
            found = appraised(view, weights)
            moves, _margin, _kept, inputs = _explore(found, random)
            rows[view.seat] += [] if inputs is None else [inputs.copy()]
            gifts += [] if view.must_throw else [_gift(before, view, found)]
        else:
            moves = (hard(view),)
        for move in moves:
            match = match.play(view.seat, move)
    episodes = [Episode(np.stack(each), _results(match, s)) for s, each in rows.items() if each]
    return [] if match.ending.void else episodes, gifts


def _gift(thrower: SeatView, taker: SeatView, found: list[Choice]) -> Gift:
    assert taker.left_tile
    drawing = next(each for each in found if each.moves == (Draw(),))
    signs = TileCounts(thrower).signs()[column(taker.left_tile, taker.okey)]
    return Gift(signs.astype(np.float32), found[0].margin - drawing.margin)


def _rules(random: Random) -> Yuzbir:
    """The side and swap penalties are left out, since the expert adds them itself."""
    seats = random.choices((4, 3, 2), (86, 8, 6))[0]
    return Yuzbir(
        seats=seats,
        partners=seats == 4 and random.random() < 0.4,
        rising=random.random() < 0.15,
        wait_to_lay_off=random.random() < 0.08,
        one_turn_bonus=random.random() < 0.08,
    )


def _explore(found: list[Choice], random: Random) -> Choice:
    noise = {way: random.gauss(0, DOUBT) for way in dict.fromkeys(c.moves[:-1] for c in found)}
    return max(found, key=lambda c: c.margin + noise[c.moves[:-1]] + random.gauss(0, THROW_DOUBT))


def _results(match: Match, seat: int) -> tuple[float, float]:
    """The seat's margin alone and with partners: each hand of four teaches both scorings."""
    view = match.public_view()

    def scored(rules: Rules) -> float:
        assert view.ending
        lines = (
            line
            for each, rack in enumerate(view.racks)
            for line in for_rack(rules, each, rack, view.openings[each], view.okey, view.ending)
        )
        return margin(rules, seat, totals(lines, rules.seats))

    rules = match.rules
    return scored(replace(rules, partners=False)), scored(replace(rules, partners=rules.seats == 4))
