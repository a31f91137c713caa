"""The expert of 101 and its model. The okey is Y6."""

from itertools import cycle, islice
from random import Random

import numpy as np
import pytest

from okeybot.players.yuzbir.expert import choices, expert
from okeybot.players.yuzbir.model.lookahead import A_TILE, look_ahead
from okeybot.players.yuzbir.model.network import WEIGHTS, shipped
from okeybot.rules import LayOff, Match, Open, Take, Throw, Yuzbir, shuffled_wall
from okeybot.solver.yuzbir import Position, best_opening
from okeybot.tiles import ALL_TILES, Tile, parse_tiles, without
from testkit.positions import changed, melds, reshuffled
from testkit.random_play import EVERY_HOUSE_RULE, random_match
from testkit.yuzbir_players import LONG_PILE, ONE_SHORT, OPENED, SPARE_OKEY, midhand, whole_turn


def margins(match):
    """The best margin for each first move."""
    return {each.moves[0]: each.margin for each in reversed(choices(match.view(0)))}


def test_the_weights_are_small_and_plain():
    assert WEIGHTS.stat().st_size < 1_000_000
    assert all(each.dtype == np.float32 and np.isfinite(each).all() for each in shipped().values())


def test_without_okeys_the_lookahead_agrees_with_the_exact_solver():
    random, plain = Random(0), [tile for tile in ALL_TILES if tile not in (Tile.Y6, Tile.F)]
    for _rack in range(40):
        *rack, drawn = random.sample(plain, 23)
        ahead = look_ahead(Position(tuple(rack), Tile.Y6))
        thrown = random.choice(rack)
        row, kept = ahead.throws.index(thrown), without(rack, thrown)
        assert ahead.worth[row] == best_opening(kept, Tile.Y6).points
        assert ahead.next_worth[row, drawn] == best_opening((*kept, drawn), Tile.Y6).points


def test_the_lookahead_knows_lay_offs_the_okey_and_that_a_turn_ends_with_a_throw():
    def left_after(rack, drawn, with_okey=False):
        ahead = look_ahead(Position(parse_tiles(rack), Tile.Y6, melds("K4 K5 K6")))
        loads = ahead.next_load_with_okey if with_okey else ahead.next_load
        return divmod(loads[-1, drawn], A_TILE)

    assert left_after("K8 B2", Tile.K7) == (1, 2)
    assert left_after("R1 R2", Tile.R3) == (3, 6)
    assert left_after("R1 R2 Y6 B9", Tile.K3) == (1, 9)
    assert left_after("R1 R2 Y6", Tile.R3, with_okey=True) == (1, 0)


def test_it_throws_a_dead_tile_and_not_a_live_one_to_a_pairs_opener():
    match = midhand("R9 K9 B1 Y2", opened={0: 101, 1: 5}, pile="K1 K2 K4")
    for dead, live in ((Tile.R9, Tile.K9), (Tile.K9, Tile.R9)):
        values = margins(changed(match, discards=((), (), (dead,), ())))
        assert values[Throw(dead)] > values[Throw(live)]


def test_it_keeps_an_okey_to_finish_with_unless_the_hand_may_end_first():
    match = midhand(**SPARE_OKEY)
    assert expert(match.view(0)) == Throw(Tile.K1)
    assert isinstance(expert(changed(match, pile=match.hand.pile[:1]).view(0)), LayOff)


def test_without_an_okey_it_never_puts_off_a_finish():
    match = midhand("R1 R2 R3 K9", opened=OPENED, pile=LONG_PILE)
    best, *waits = choices(match.view(0))
    assert not best.kept
    assert all(each.margin <= 0.8 * best.margin for each in waits)


@pytest.mark.parametrize("pile", ["", "K1", "K1 K2 K3"])
def test_in_its_last_turn_it_keeps_the_low_tile(pile):
    assert expert(midhand("R1 K13", opened=OPENED, pile=pile).view(0)) == Throw(Tile.K13)


def test_it_waits_for_elden_early_and_opens_in_its_last_turn():
    assert expert(midhand(ONE_SHORT, pile=LONG_PILE).view(0)).tile in parse_tiles("B1 Y13")
    assert isinstance(expert(midhand(ONE_SHORT, pile="K1").view(0)), Open)


def test_a_partner_about_to_finish_is_good_news_and_an_opponent_bad():
    def outlook(nearly_out, partners):
        others = ["B1" if seat == nearly_out else "B1 B3 " * 10 for seat in (1, 2, 3)]
        rules, opened = Yuzbir(partners=partners), {nearly_out: 101}
        match = midhand("R1 K5 B9 Y12 " * 2, others=others, opened=opened, rules=rules)
        return max(margins(match).values())

    assert outlook(2, partners=True) > outlook(1, partners=True) + 100
    assert outlook(2, partners=False) == pytest.approx(outlook(1, partners=False), abs=30)


def test_a_finish_counts_the_racks_that_it_catches_but_not_a_partners():
    def finishing(rules):
        return margins(midhand("K9", opened={0: 101}, rules=rules))[Throw(Tile.K9)]

    assert finishing(Yuzbir()) == 101 + 202
    assert finishing(Yuzbir(partners=True)) == 101 + 2 * 202


def test_it_counts_the_side_penalty_both_ways_and_the_swap_penalty():
    def change(rule, move, rack, **position):
        with_it, plain = (
            margins(midhand(rack, rules=Yuzbir(**{rule: on}), pile=LONG_PILE, **position))[move]
            for on in (True, False)
        )
        return with_it - plain

    opens = "R11 R12 R13 K11 K12 K13 B9 B10 Y1 Y9"
    assert change("side_penalty", Take(), opens, left="B11", opened={1: 101}) == pytest.approx(
        110 / 3
    )
    assert change("side_penalty", Throw(Tile.K12), "R2 K12 B6", opened={0: 101}) < -10
    swap = {"left": "R7", "table": "R5 R6 Y6=R7", "opened": OPENED}
    assert change("swap_penalty", Take(), "K1 K9 B2 B12", **swap) == pytest.approx(101 / 3)


def test_it_opens_fourth_with_pairs_to_void_a_hand_that_it_is_losing():
    rack = "R1 R1 R5 R5 K3 K3 K8 K8 B2 B2 Y9 Y13 B12 R13 K11"
    match = midhand(rack, opened={1: 5, 2: 5, 3: 5}, others=["B1"] * 3)
    assert whole_turn(match, expert).ending.void


@pytest.mark.parametrize(
    "rules",
    [Yuzbir(seats=2, **EVERY_HOUSE_RULE), Yuzbir(partners=True, rising=True, **EVERY_HOUSE_RULE)],
)
def test_every_choice_is_legal_and_every_simple_move_has_one(rules):
    match = Match.start(rules, shuffled_wall(Random(2)))
    while not match.ending:
        view = match.view(match.turn)
        found = choices(view)
        assert view.owed or {each.moves[0] for each in found} >= set(view.moves)
        for moves in {each.moves[:-1]: each.moves for each in found}.values():
            after = match
            for move in moves:
                after = after.play(view.seat, move)
        match = match.play(view.seat, found[0].moves[0])


@pytest.mark.parametrize(("rule", "seats"), [*zip(EVERY_HOUSE_RULE, cycle((4, 3, 2)))])
def test_it_takes_over_any_turn_and_hidden_tiles_make_no_difference(rule, seats):
    random, hand = Random(0), random_match(Yuzbir(hands=1, seats=seats, **{rule: True}), seed=1)
    moments = [match for _entry, match in islice(hand, 0, 70, 7) if not match.ending]
    assert moments
    for match in moments:
        move = expert(match.view(match.turn))
        match.play(match.turn, move)
        assert expert(reshuffled(match, match.turn, random).view(match.turn)) == move
