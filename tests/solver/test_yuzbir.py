from collections import Counter
from random import Random

import pytest

from okeybot.solver.yuzbir import (
    Position,
    arrange,
    best_opening,
    can_lay_owed,
    every_meld,
    every_pair,
    opening,
    opening_out,
    opening_to_lay,
    rack_points,
    shed,
    tiles_of,
    way_out,
    worth_of,
)
from okeybot.tiles import ALL_TILES, FACES, Tile, parse_tiles, spell, without
from testkit.solver import yuzbir_judge as judge

OKEY = Tile.Y6


def some_tiles(random, span, colours=4):
    """An okey, and the shuffled plain tiles of a few numbers: a narrow span makes many melds."""
    low = random.randint(1, 14 - span)

    def fits(face):
        return low <= face.number < low + span and face.colour < colours

    okey = random.choice([face for face in FACES if fits(face)])
    pool = [tile for tile in ALL_TILES if tile is not okey and fits(tile.plays_as(okey))]
    random.shuffle(pool)
    return okey, pool


def some_rack(random, size):
    okey, pool = some_tiles(random, random.choice([5, 8, 13]))
    okeys = random.randrange(3)
    return (*pool[: size - okeys], *[okey] * okeys), okey


def some_position(random, size):
    """A small rack before a table that it has much to do with, okeys included."""
    okey, pool = some_tiles(random, random.choice([4, 5, 6]), colours=random.choice([3, 4]))
    okeys, table = (okey, okey), []
    for _ in range(random.randrange(4)):
        lay = every_pair if random.random() < 0.2 else every_meld
        if choices := [m for m in lay((*pool[:8], *okeys), okey) if len(m.tiles) < 5]:
            table.append(random.choice(random.choice([choices, choices[:2]])))
            okeys = okeys[table[-1].tiles.count(okey) :]
            pool = without(pool, *(tile for tile in table[-1].tiles if tile is not okey))
    rack = tuple(sorted((*okeys[random.randrange(2) :], *pool)[:size]))
    melds, pairs = random.choice([(True, False), (True, False), (True, True), (False, True)])
    owed = random.choice(rack) if random.random() < 0.4 else None
    return Position(rack, okey, tuple(table), melds, pairs, owed)


def carry_out(plan, position):
    """Check that a plan can really be played."""
    okey, rack, table = position.okey, position.rack, list(position.table)
    for tile, onto in plan.swaps:
        assert tile.plays_as(okey) in table[onto].swaps(okey)
        table[onto], rack = table[onto].swapped(tile, okey), (*without(rack, tile), okey)
    for tile, face, onto in plan.lay_offs:
        assert face in table[onto].ends(okey)
        table[onto] = table[onto].extended(tile, face, okey)
    assert all(meld.is_valid(okey) for meld in (*table, *plan.melds))
    assert all(position.pairs if meld.is_pair else position.melds for meld in plan.melds)
    placed = (*tiles_of(plan.melds), *(tile for tile, _face, _onto in plan.lay_offs))
    assert sorted(without(rack, *placed)) == sorted(plan.loose)
    assert not position.owed or position.owed in (*placed, *(tile for tile, _onto in plan.swaps))


@pytest.mark.parametrize(
    ("rack", "points"),
    [
        ("R1 K5 B9", 0),
        ("R11 R12 R13", 36),
        ("R12 R13 R1", 0),
        ("R5 R6 Y6", 18),
        ("R12 R13 Y6", 36),
        ("R13 Y6 Y6", 39),
        ("R1 Y6 Y6", 6),
        ("Y5 F Y7", 18),
        ("R5 F R7", 0),
        ("R9 R10 R11 K11 B11", 33),
        ("R8 R9 R10 R11 K11 B11", 60),
        ("K1 K2 K3 K4 K5 K6 K7 K8 K9 K10 K11 K12 K13", 91),
    ],
)
def test_the_best_opening_is_the_highest_total(rack, points):
    assert best_opening(parse_tiles(rack), OKEY).points == points


def test_a_long_run_stays_in_one_piece():
    run = parse_tiles("K3 K4 K5 K6 K7 K8 K9 K10")
    assert best_opening(run, OKEY).groups == (run,)


def test_the_best_opening_agrees_with_brute_force(cases=40):
    random = Random(1)
    for _ in range(cases):
        rack, okey = some_rack(random, random.choice([14, 21, 22]))
        best = best_opening(rack, okey)
        assert best.points == judge.best_worth(rack, okey), f"{okey}: {spell(rack)}"
        carry_out(best, Position(rack, okey))


def test_openings_that_keep_a_tile_or_owe_one_agree_with_brute_force(cases=400):
    random = Random(2)
    for _ in range(cases):
        rack, okey = some_rack(random, random.randint(3, 13))
        pairs, owed = random.random() < 0.3, random.choice([None, rack[0], rack[-1]])
        best = opening(rack, okey, pairs=pairs, owed=owed)
        expected = judge.best_worth(rack, okey, pairs=pairs, keep=True, owed=owed)
        assert (best and worth_of(best.melds)) == expected, f"{okey}: {spell(rack)} owes {owed}"
        if best:
            assert best.loose
            carry_out(best, Position(rack, okey, (), not pairs, pairs, owed))


def test_among_equal_openings_the_one_to_lay_leaves_least_as_brute_force_finds(cases=800):
    random, mended = Random(7), Counter()
    for _ in range(cases):
        rack, okey = some_rack(random, random.randint(3, 10))
        pairs, owed = random.random() < 0.2, random.choice([None, None, rack[0], rack[-1]])
        plan = opening_to_lay(rack, okey, pairs=pairs, owed=owed)
        found = plan and (worth_of(plan.melds), rack_points(plan.loose, okey))
        assert found == judge.best_openings(rack, okey, pairs=pairs, owed=owed), (rack, okey, owed)
        if plan:
            carry_out(plan, Position(rack, okey, (), not pairs, pairs, owed))
            any_best = opening(rack, okey, pairs=pairs, owed=owed)
            mended[pairs] += rack_points(any_best.loose, okey) > found[1]
    assert min(mended[False], mended[True]) > 3


def test_sorting_by_pairs_puts_the_okey_beside_the_highest_spare_tile():
    groups = arrange(parse_tiles("B3 K13 R9 B3 K1 Y6"), OKEY, pairs=True)
    assert [spell(group.tiles) for group in groups] == ["B3 B3", "K13 Y6", "R9", "K1"]


def test_ways_out_agree_with_trying_every_sequence_of_moves(cases=500):
    random, seen = Random(3), Counter()
    for _ in range(cases):
        position = some_position(random, random.randint(1, 6))
        endings, out, most = judge.endings(position), way_out(position), shed(position)
        assert bool(out) == any(len(rack) == 1 for rack in endings), position
        assert bool(most) == bool(endings) == can_lay_owed(position), position
        for plan in filter(None, (out, most)):
            carry_out(plan, position)
        if out and position.owed is not position.okey:
            assert (out.loose == (position.okey,)) == ((judge.WILD,) in endings), position
        if most and not out:
            least = min(sum(number or 101 for _, number in rack) for rack in endings)
            assert rack_points(most.loose, position.okey) == least, position
        seen.update(out=bool(out), swapped=bool(out and out.swaps), stuck=not most)
    assert min(seen.values()) > 20


@pytest.mark.parametrize("lays_off", [True, False])
def test_opening_and_going_out_at_once_agrees_with_trying_every_sequence(lays_off, cases=300):
    random, found = Random(4), 0
    for _ in range(cases):
        position = some_position(random, random.randint(5, 8))
        position = position if lays_off else position._replace(table=(), lays_off=False)
        face = position.rack[0].plays_as(position.okey)
        need = face.number * random.randint(2, 6) if position.melds else random.randint(1, 2)
        way = opening_out(position, need)
        assert bool(way) == any(len(rack) == 1 for rack in judge.endings(position, need)), position
        if way:
            found += 1
            melds, plan = way
            assert worth_of(melds) >= need
            assert not position.owed or position.owed in tiles_of(melds)
            assert len(plan.loose) == 1
            rack, table = without(position.rack, *tiles_of(melds)), position.table + melds
            carry_out(plan, position._replace(rack=rack, table=table, owed=None))
            assert lays_off or not (plan.lay_offs or plan.swaps)
    assert found > 20


def test_every_meld_and_pair_is_listed_once():
    random = Random(5)
    for _ in range(40):
        rack, okey = some_rack(random, 10)
        groups = judge.groups(tuple(sorted(judge.plain(tile, okey) for tile in rack)))

        def name(meld):  # an okey in a set has no colour, and two okeys are just one pair
            bare = tuple(sorted(judge.bare(meld)))
            return meld if judge.kind(meld) == "run" else (bare, len(meld) > 2 and meld[0][1])

        listed = [
            name(judge.laid(m, okey)) for m in every_meld(rack, okey) + every_pair(rack, okey)
        ]
        assert len(listed) == len(set(listed))
        assert set(listed) == {name(meld) for group in groups for meld in judge.readings(group)}


def test_a_rack_is_arranged_as_melds_then_near_melds_then_loose_tiles():
    groups = arrange(parse_tiles("K1 B13 B1 R9 R10 R11 Y3 Y4 K12 Y12 B7"), OKEY)
    assert [(spell(group.tiles), group.complete) for group in groups] == [
        ("R9 R10 R11", True),
        ("K12 Y12", False),
        ("Y3 Y4", False),
        ("K1 B1", False),
        ("B7", False),
        ("B13", False),
    ]


@pytest.mark.parametrize("pairs", [False, True])
def test_an_arrangement_holds_each_tile_once(pairs):
    random = Random(6)
    for size in range(2, 23):
        rack, okey = some_rack(random, size)
        groups = arrange(rack, okey, pairs=pairs)
        assert sorted(tile for group in groups for tile in group.tiles) == sorted(rack)
