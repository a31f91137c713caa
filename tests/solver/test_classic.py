from itertools import chain
from random import Random

import pytest

from okeybot.solver import (
    arrange,
    best_finish,
    distance,
    fits,
    meld_prospects,
    most_pairs,
    pair_prospects,
)
from okeybot.solver.packed import mask_of, printed
from okeybot.solver.prospects import meld_distance, pair_distance
from okeybot.tiles import ALL_TILES, FACES, Tile, is_pair, parse_tiles, spell, without
from testkit.solver import judge

OKEY = Tile.Y6


def laid_out(text, **options):
    groups = arrange(parse_tiles(text), OKEY, **options)
    return " ".join(("[{}]" if g.complete else "({})").format(spell(g.tiles)) for g in groups)


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_the_judge_on_near_winning_racks(seed):
    random = Random(seed)
    seen = set()
    for _rack in range(500):
        tiles, okey = judge.near_winning(random)
        away = judge.meld_distance(tiles, okey, most=7 - judge.pairs(tiles, okey))
        groups = arrange(tiles, okey)
        melds = [group.tiles for group in groups if group.complete]
        assert distance(tiles, okey) == away, (tiles, okey)
        assert most_pairs(tiles, okey) == judge.pairs(tiles, okey), (tiles, okey)
        assert sum(map(len, melds)) == judge.covered(tiles, okey), (tiles, okey)
        assert all(judge.is_meld_in_order(meld, okey) for meld in melds), (tiles, okey)
        assert sorted(chain(*(group.tiles for group in groups))) == sorted(tiles)
        if len(tiles) == 15:
            check_finish(tiles, okey, away)
        seen.add((away, tiles.count(okey)))
    assert seen == {(away, okeys) for away in range(3) for okeys in range(3)}


def check_finish(tiles, okey, away):
    finish = best_finish(tiles, okey)
    assert (finish is not None) == (away == 0), (tiles, okey)
    if finish:
        assert sorted([*chain(*finish.groups), finish.last]) == sorted(tiles)
        is_group = is_pair if finish.pairs else judge.is_meld_in_order
        assert all(is_group(group, okey) for group in finish.groups)
        doublings = [judge.pairs(tiles, okey) == 7]
        if okey in tiles:
            rest = without(tiles, okey)
            doublings += [
                2 * (judge.pairs(rest, okey) == 7),
                not judge.meld_distance(rest, okey, most=1),
            ]
        assert finish.pairs + (finish.last is okey) == max(doublings), (tiles, okey)


def random_racks(seed, count):
    """Half of them from a few numbers only, where sets and runs fight over tiles."""
    random = Random(seed)
    for _rack in range(count):
        numbers = random.sample(range(1, 14), random.choice([5, 13]))
        box = [tile for tile in ALL_TILES if tile is Tile.F or tile.number in numbers]
        yield tuple(random.sample(box, 15))


def test_the_solver_agrees_with_the_judge_far_from_a_finish():
    for tiles in random_racks(1, 40):
        assert meld_distance(tiles, OKEY) == judge.meld_distance(tiles, OKEY), tiles


@pytest.mark.parametrize(
    ("prospects", "away"), [(meld_prospects, meld_distance), (pair_prospects, pair_distance)]
)
def test_traced_spares_and_helpers_are_those_found_by_trying_every_tile(prospects, away):
    for tiles in random_racks(2, 20):
        now, _helpers, throws = prospects(tiles, OKEY)
        if now == 0:
            continue
        assert set(throws) == {tile for tile in tiles if away(without(tiles, tile), OKEY) == now}
        for tile, helpers in throws.items():
            kept = without(tiles, tile)
            helping = [face for face in FACES if away((*kept, printed(face, OKEY)), OKEY) < now]
            assert helpers == prospects(kept, OKEY).helpers == mask_of(helping), kept


@pytest.mark.parametrize(
    ("rack", "away"),
    [
        ("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R1", 0),
        ("K12 K13 K1 R2 R3 R4 B5 B6 B7 B8 R9 K9 B9 Y9", 0),
        ("K13 K1 K2 R2 R3 R4 B5 B6 B7 B8 R9 K9 B9 Y9", 1),
        ("Y5 F Y7 R2 R3 R4 B5 B6 B7 B8 R9 K9 B9 Y9", 0),
        ("K5 F K7 R2 R3 R4 B5 B6 B7 B8 R9 K9 B9 Y9", 1),
        ("F F R1 R1 K3 K3 B5 B5 Y9 Y9 R12 R12 K7 Y6", 0),
        ("R1 K1 B1 Y1 R4 K4 B4 Y4 R9 K9 B9 Y9 R12 K12", 1),
        ("R1 K1 B4 Y4 R7 K7 B10 Y10 R13 K13 Y6 Y6 B13 Y13", 2),
    ],
)
def test_distance(rack, away):
    assert distance(parse_tiles(rack), OKEY) == away


@pytest.mark.parametrize(
    ("rack", "last", "pairs"),
    [
        ("R1 R2 R3 K4 K5 K6 B7 B8 B9 B10 R12 K12 B12 Y12 Y1", Tile.Y1, False),
        ("R1 R2 R3 K4 K5 K6 B7 B8 B9 B10 R12 K12 B12 Y12 Y6", OKEY, False),
        ("R1 R1 R2 R2 R3 R3 K4 K4 K5 K5 K6 K6 K7 K7 B9", Tile.B9, True),
        ("R1 R1 R2 R2 R3 R3 K4 K4 K5 K5 K6 K6 K7 Y6 Y6", OKEY, True),
    ],
)
def test_the_best_paying_finish_is_found(rack, last, pairs):
    finish = best_finish(parse_tiles(rack), OKEY)
    assert (finish.last, finish.pairs) == (last, pairs)


def test_a_finish_takes_fifteen_tiles():
    with pytest.raises(ValueError, match="not 3"):
        best_finish(parse_tiles("R1 R2 R3"), OKEY)


@pytest.mark.parametrize(
    ("rack", "shown"),
    [
        ("", ""),
        ("B9 K9 R9 K2 R3 R2 R1 B12 B13 Y4", "[R1 R2 R3] [R9 K9 B9] (B12 B13) (K2) (Y4)"),
        ("R1 R2 R3 R4 R5 R6 R7 R8", "[R1 R2 R3 R4 R5 R6 R7 R8]"),
        ("K1 K13 K12 K11 K10 K9", "[K9 K10 K11 K12 K13 K1]"),
        ("R5 R7 Y6 B2 B3", "[R5 Y6 R7] (B2 B3)"),
        ("Y7 F Y5 K13 K1", "[Y5 F Y7] (K13 K1)"),
        ("R1 R2 R3 R4 R5 K5", "[R1 R2 R3 R4 R5] (K5)"),
        ("R1 R2 R3 R4 K4 B4", "[R1 R2 R3] [R4 K4 B4]"),
        ("Y6 R1 B9", "(Y6) (R1) (B9)"),
    ],
)
def test_sorting_by_runs(rack, shown):
    assert laid_out(rack) == shown


@pytest.mark.parametrize(
    ("rack", "shown"),
    [
        ("B3 F R9 B3 F K1 Y6", "[B3 B3] [F F] [R9 Y6] (K1)"),
        ("Y6 R1 Y6 R1", "[R1 R1] [Y6 Y6]"),
        ("Y6 R1 Y6", "[R1 Y6] (Y6)"),
    ],
)
def test_sorting_by_pairs(rack, shown):
    assert laid_out(rack, pairs=True) == shown


@pytest.mark.parametrize("pairs", [False, True])
def test_an_arrangement_does_not_depend_on_the_order_given(pairs):
    for tiles in random_racks(3, 40):
        assert arrange(tiles, OKEY, pairs=pairs) == arrange(sorted(tiles), OKEY, pairs=pairs)


def test_a_tile_fits_when_it_melds_more_or_pairs_more():
    rack = parse_tiles("R1 R2 R3 K7 K8 B11")
    fitting = {tile for tile in Tile if fits(tile, rack, OKEY)}
    assert fitting == {Tile.R4, Tile.K6, Tile.K9, OKEY}
    assert {tile for tile in Tile if fits(tile, rack, OKEY, pairs=True)} == {*rack, OKEY}
