"""The indicator is Y5, so Y6 is the okey and F plays as a plain yellow 6."""

import pytest

from okeybot.players.yuzbir import PLAYERS
from okeybot.rules import Draw, Open, Take, Throw, Yuzbir
from okeybot.rules.yuzbir import offers
from okeybot.tiles import Tile, parse_tiles
from testkit.positions import changed
from testkit.yuzbir_players import (
    FIVE_PAIRS,
    LONG_PILE,
    ONE_SHORT,
    OPENED,
    decisions,
    midhand,
    whole_turn,
)

easy, normal, hard = (PLAYERS[level] for level in ("easy", "normal", "hard"))


@pytest.mark.parametrize("level", PLAYERS)
def test_every_level_takes_opens_and_goes_out_when_it_can(level):
    rack = "R11 R12 R13 K11 K12 K13 B9 B10 R7 K1 K2 Y1"
    match = midhand(rack, left="B11", table="R5 R6 Y6=R7", opened={1: 101}, pile=LONG_PILE)
    assert whole_turn(match, PLAYERS[level]).ending.finisher == 0


def test_only_easy_overlooks_a_tile_that_fits_the_table():
    view = midhand("R1 K8 B12", table="R2 R3 R4", opened={1: 101}).view(0)
    assert easy(view) == Throw(Tile.R1)
    assert Throw(Tile.R1) not in (normal(view), hard(view))


def test_hard_breaks_a_meld_sooner_than_pay_a_penalty():
    view = midhand("R1 K11 K12 K13 Y6", table="R2 R3 R4", opened={1: 101}).view(0)
    assert hard(view).tile in parse_tiles("K11 K12 K13")


def test_under_the_side_penalty_hard_keeps_a_high_tile_from_a_seat_that_has_not_opened():
    def view(opened, side_penalty=True):
        rules = Yuzbir(side_penalty=side_penalty)
        return midhand("R2 K12 B6 Y9 R8", opened=opened, rules=rules, pile=LONG_PILE).view(0)

    assert hard(view({0: 101}, side_penalty=False)) == hard(view(OPENED)) == Throw(Tile.K12)
    assert hard(view({0: 101})).tile.number < 9
    assert not offers.penalised_throws(view({0: 101}))


def test_hard_gives_up_a_near_meld_whose_tiles_are_gone():
    match = midhand("R12 R13 K12 K10", pile=LONG_PILE)
    for gone, thrown in (("R11 R11", Tile.R13), ("K11 K11", Tile.K10)):
        view = changed(match, discards=(parse_tiles(gone), (), (), ())).view(0)
        assert hard(view) == Throw(thrown)


def test_hard_waits_with_five_pairs_while_melds_are_within_reach():
    view = midhand(FIVE_PAIRS, pile=LONG_PILE).view(0)
    assert isinstance(normal(view), Open)
    assert isinstance(hard(view), Throw)


def test_hard_opens_with_pairs_in_its_last_turn_or_when_melds_are_far_off():
    assert isinstance(hard(midhand(FIVE_PAIRS, pile="K1 K2 K3").view(0)), Open)
    far_off = "R1 R1 R5 R5 K3 K3 K8 K8 B2 B2 Y9 Y13 B12"
    assert isinstance(hard(midhand(far_off, pile="K1 K2 K4 K5").view(0)), Open)


def test_hard_stays_closed_one_tile_from_elden_and_then_goes_out_for_double():
    match = midhand(ONE_SHORT, pile=LONG_PILE)
    assert isinstance(normal(match.view(0)), Open)
    assert hard(match.view(0)).tile in parse_tiles("B1 Y13")

    waited = changed(whole_turn(match, hard), turn=0, pile=parse_tiles("R5 " + LONG_PILE))
    waited = changed(waited, discards=((), (), (), parse_tiles("B13")))
    assert whole_turn(waited, hard).scores[0] == -202


def test_waiting_for_elden_hard_takes_only_the_tile_that_goes_out():
    rack = ONE_SHORT.removesuffix(" Y13")
    twin = midhand(rack, left="K11", pile=LONG_PILE).view(0)
    assert (normal(twin), hard(twin)) == (Take(), Draw())
    assert hard(midhand(rack, left="R5", pile=LONG_PILE).view(0)) == Take()


@pytest.mark.parametrize(
    "match",
    [
        midhand(ONE_SHORT, pile="K1 K2 K4"),
        midhand(ONE_SHORT, pile=LONG_PILE, opened={1: 101}),
        midhand(ONE_SHORT, pile=LONG_PILE, rules=Yuzbir(rising=True)),
        midhand(ONE_SHORT.replace("K3", "R13"), pile=LONG_PILE),
        changed(
            midhand(ONE_SHORT, pile=LONG_PILE),
            discards=(parse_tiles("R1 R5 R8 R12 K2 K7 K9 K13 B4 B9 Y7 " * 2), (), (), ()),
        ),
    ],
    ids=["last turn", "another has opened", "rising", "two tiles short", "its tiles are gone"],
)
def test_hard_opens_with_melds_when_waiting_does_not_pay(match):
    assert isinstance(hard(match.view(0)), Open)


@pytest.mark.parametrize("seed", range(8))
def test_hard_never_throws_a_penalised_tile_when_it_has_another(seed):
    for match, move in decisions(hard, seed):
        view = match.view(match.turn)
        if isinstance(move, Throw) and offers.costs_penalty(view, move.tile):
            assert offers.penalised_throws(view) == set(view.rack)
