import random
from collections import Counter

import pytest

from okeybot.rules import Deal, shuffled_wall
from okeybot.rules.wall import break_wall
from okeybot.tiles import ALL_TILES, Tile, without


def evenness(shuffle, walls=2000):
    """Chi-squared for each tile in each place, as standard deviations above what is expected."""
    counts = Counter(place for _ in range(walls) for place in enumerate(shuffle()))
    expected = walls / len(Tile)
    cells = (counts[place, tile] for place in range(106) for tile in Tile)
    chi_squared = sum((count - expected) ** 2 / expected for count in cells)
    freedom = 105 * (len(Tile) - 1)
    return (chi_squared * 105 / 106 - freedom) / (2 * freedom) ** 0.5


def test_every_tile_is_as_likely_in_every_place():
    source = random.Random(1)
    assert abs(evenness(lambda: shuffled_wall(source))) < 3


def test_the_evenness_measure_catches_the_well_known_faulty_shuffle():
    source = random.Random(1)

    def swap_each_with_any():
        wall = list(ALL_TILES)
        for place in range(106):
            other = source.randrange(106)
            wall[place], wall[other] = wall[other], wall[place]
        return wall

    assert evenness(swap_each_with_any) > 6


def test_walls_are_shuffled_by_the_operating_system(monkeypatch):
    assert shuffled_wall() != shuffled_wall()
    monkeypatch.setattr(random.SystemRandom, "getrandbits", lambda _source, _bits: 0)
    assert shuffled_wall() == shuffled_wall()


def test_a_false_joker_is_never_the_indicator():
    wall = (Tile.F, Tile.F, *without(ALL_TILES, Tile.F, Tile.F))
    indicator, racks, _pile = break_wall(wall, 0, 14, 4)
    assert indicator is Tile.R1
    assert racks[0].count(Tile.F) == 2


@pytest.mark.parametrize("wall", [ALL_TILES[1:], (*ALL_TILES[1:], Tile.K5)])
def test_a_wall_holds_each_tile(wall):
    with pytest.raises(ValueError, match="106"):
        break_wall(wall, 0, 14, 4)


def test_the_fingerprint_changes_with_the_wall_and_with_the_salt():
    deals = Deal(0, "a", ALL_TILES), Deal(0, "b", ALL_TILES), Deal(0, "a", ALL_TILES[::-1])
    assert len({deal.fingerprint for deal in deals}) == 3
