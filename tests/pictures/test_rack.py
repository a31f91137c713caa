from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from okeybot.pictures import Plate, rack_picture, racks_picture, yuzbir_rack_picture
from okeybot.pictures.canvas import WIDTH
from okeybot.pictures.palette import Ink
from okeybot.pictures.rack import CLASSIC_RACK, places
from okeybot.pictures.yuzbir import PLAIN_RACK
from okeybot.solver import Group
from okeybot.tiles import ALL_TILES, FACES, Tile
from testkit.pictures.caches import clear_picture_caches
from testkit.pictures.looking import amount, changed, opened, placed_tiles, tiles_in
from testkit.pictures.samples import OKEY, PAIRS, PLATES, RACK, THROWING, VIEW, grouped

GAMES = [(rack_picture, 14, CLASSIC_RACK), (yuzbir_rack_picture, 21, PLAIN_RACK)]


def cut(tiles, breaks):
    edges = [0, *(index for index, broken in enumerate(breaks, 1) if broken), len(tiles)]
    return [Group(tuple(tiles[start:end]), end - start > 2) for start, end in pairwise(edges)]


def flat(groups):
    return tuple(tile for group in groups for tile in group.tiles)


def check_fit(groups, rack):
    placed = places(groups, rack)
    assert tuple(place.tile for place in placed) == flat(groups)
    for one, other in pairwise(placed):
        gap = rack.gaps[-1] * (one.group != other.group)
        assert (other.tier, other.x) >= (one.tier, one.x + rack.pitch + gap)
    for place in placed:
        assert place.tier < 2
        assert place.x + rack.pitch <= WIDTH - 14 - rack.reserved * place.tier


def test_every_arrangement_of_fifteen_fits_two_tiers():
    for breaks in product((False, True), repeat=14):
        check_fit(cut(ALL_TILES[:15], breaks), CLASSIC_RACK)


def test_arrangements_of_twenty_two_fit_the_rack_of_101():
    random = Random(1)
    for chance in (step / 2000 for step in range(2001)):
        check_fit(cut(ALL_TILES[:22], [random.random() < chance for _ in range(21)]), PLAIN_RACK)


def test_a_group_stays_on_one_tier_when_it_can():
    placed = places(grouped("R1 R2 R3 R4 | B1 B2 B3 B4 | K1 K2 K3 K4 K5 K6"), CLASSIC_RACK)
    assert [place.tier for place in placed] == [0] * 8 + [1] * 6


def test_too_many_tiles_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        places([Group(ALL_TILES[:22], False)], CLASSIC_RACK)


@pytest.mark.parametrize(
    "rack",
    [
        PAIRS,
        "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11 Y12 Y13 | F",
        "R1 R2 R3 R4 R5 | B9 B10 R8 B12 B13 | K7 B7 Y7 R7",
        "R1 | R3 | R5 | K1 | K3 | K5 | B1 | B3 | B5 | Y1 | Y3 | Y5 | F | R8 | K13",
    ],
)
def test_tiles_read_in_the_order_of_their_groups(rack):
    assert tiles_in(rack_picture(VIEW, PLATES, grouped(rack)), OKEY) == flat(grouped(rack))


@pytest.mark.parametrize(("draw", "held", "rack"), GAMES)
def test_the_new_tile_comes_last_and_moves_no_other(draw, held, rack):
    random = Random(held)
    for _ in range(3):
        new, *tiles = random.sample(ALL_TILES, held + 1)
        groups = cut(tiles, [random.random() < 0.4 for _ in range(held - 1)])
        before = placed_tiles(draw(VIEW, PLATES, groups), OKEY, rack.tile)[-held:]
        *after, (_at, last) = placed_tiles(draw(THROWING, PLATES, groups, new), OKEY, rack.tile)[
            -held - 1 :
        ]
        assert (after, last, len(after)) == (before, new, held)


def test_the_same_tiles_are_drawn_anew_for_another_okey():
    for indicator in (Tile.R1, Tile.R2, Tile.R1):
        view = replace(VIEW, indicator=indicator)
        png = rack_picture(view, PLATES, grouped("R2 R3 R4 | F"))
        assert tiles_in(png, view.okey) == (Tile.R2, Tile.R3, Tile.R4, Tile.F)


def test_a_tile_that_fits_is_marked_differently():
    plain, fitting = (rack_picture(THROWING, PLATES, RACK, Tile.K4, fits) for fits in (False, True))
    box = changed(plain, fitting)
    assert box[0] > WIDTH - CLASSIC_RACK.reserved - 28
    assert amount(fitting, Ink.MINT, box) > 1000 > amount(plain, Ink.MINT, box)


def test_only_complete_groups_are_underlined():
    loose = [group._replace(complete=False) for group in RACK]
    shelf = (0, 450, WIDTH, 466)
    assert amount(rack_picture(VIEW, PLATES, RACK), Ink.MINT, shelf) > 5000
    assert amount(rack_picture(VIEW, PLATES, loose), Ink.MINT, shelf) == 0


@pytest.mark.parametrize(("draw", "held", "rack"), GAMES)
def test_all_discards_show_however_uneven_the_piles(draw, held, rack):
    piles = (ALL_TILES[:3], ALL_TILES[60:], (), ALL_TILES[10:24])
    png = draw(replace(VIEW, discards=piles), PLATES, RACK, discards=True)
    assert tiles_in(png, OKEY, 48) == piles[1] + piles[3] + piles[0]
    assert tiles_in(png, OKEY, rack.tile) == flat(RACK)


def test_racks_drawn_by_several_threads_equal_those_drawn_by_one():
    def draw(seed):
        random = Random(seed)
        picture, held = random.choice([(rack_picture, 14), (yuzbir_rack_picture, 21)])
        new, *tiles = random.sample(ALL_TILES, held + 1)
        plates = [Plate(f"{plate.name} {seed}") for plate in PLATES]
        groups = cut(tiles, [random.random() < 0.4 for _ in range(held - 1)])
        return picture(replace(THROWING, seat=seed % 4), plates, groups, new)

    clear_picture_caches()  # so that the threads draw every sprite themselves
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(draw, range(60)))
    clear_picture_caches()  # or the threads' own sprites would be pasted again

    assert together == list(map(draw, range(60)))


def test_a_group_too_long_for_a_tier_does_not_break_the_others():
    groups = cut(ALL_TILES[:15], [index in (10, 12) for index in range(14)])
    assert [place.tier for place in places(groups, CLASSIC_RACK)] == [0] * 10 + [1] * 5


@pytest.mark.parametrize(("draw", "held", "rack"), GAMES)
@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("mark", ["marked", "asked"])
def test_of_twins_only_the_one_at_the_given_place_is_lifted(draw, held, rack, gaps, mark):
    new, *tiles = Random(1).choices(FACES[13:16], k=held + 1)
    groups = cut(tiles, [gaps] * (held - 1))
    plain = draw(THROWING, PLATES, groups, new, assist=False)
    placed = placed_tiles(plain, OKEY, rack.tile)[-held - 1 :]
    assert [tile for _at, tile in placed] == [*tiles, new]
    for marked in (0, 10, held):
        png = draw(THROWING, PLATES, groups, new, **{mark: marked}, assist=False)
        (y, x), tile = placed[marked]
        assert ((y - 12, x), tile) in placed_tiles(png, OKEY, rack.tile)
        left, _top, right, _bottom = changed(plain, png)
        assert x - 6 <= left < right <= x + rack.pitch + 26
    assert draw(THROWING, PLATES, groups, new, marked=held + 1, assist=False) == plain


@pytest.mark.parametrize("draw", [rack_picture, yuzbir_rack_picture])
def test_without_assist_no_meld_and_no_fit_is_pointed_out(draw):
    loose = [group._replace(complete=False) for group in RACK]
    unassisted = draw(THROWING, PLATES, RACK, Tile.Y4, fits=True, assist=False)
    assert unassisted == draw(THROWING, PLATES, loose, Tile.Y4, assist=False)
    assert amount(unassisted, Ink.MINT, (0, opened(unassisted).height - 250, 1000, 1100)) < 100


def test_all_racks_show_in_the_order_of_their_seats(written):
    racks = [RACK, [], cut(ALL_TILES[40:62], [True] * 21), [Group(ALL_TILES[70:91], False)]]
    png = racks_picture(racks, PLATES, OKEY, finisher=1)
    assert tiles_in(png, OKEY, 54) == sum(map(flat, racks), ())
    assert written == ["Deniz", "Ayşe", "Expert", "Çağrı", "İlker", "away"]
    _left, top, _right, bottom = changed(png, racks_picture(racks, PLATES, OKEY))
    assert 160 < top < bottom < 240


def test_a_rack_that_needs_two_lines_is_split_evenly_between_them():
    png = racks_picture([cut(ALL_TILES[:14], [True] * 13)], PLATES[:1], OKEY)
    lines = Counter(y for (y, _x), _tile in placed_tiles(png, OKEY, 54))
    assert list(lines.values()) == [7, 7]
