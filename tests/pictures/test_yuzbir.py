from dataclasses import replace
from random import Random

import pytest

from okeybot.pictures import shapes, yuzbir_rack_picture, yuzbir_table_picture
from okeybot.pictures.laid import LAID_HEIGHT, laid_sprite, meld_layout
from okeybot.pictures.rack import FITS_TABLE
from okeybot.pictures.tiles import held_sprite, tile_sprite
from okeybot.pictures.yuzbir import MELDS
from okeybot.players.yuzbir import PLAYERS
from okeybot.rules import Draw, LaidMeld, Match, Opening, Take, Yuzbir, shuffled_wall
from okeybot.rules.yuzbir.offers import Progress
from okeybot.solver import Group
from okeybot.tiles import ALL_TILES, Tile, parse_tiles
from testkit.pictures.looking import changed, find, opened, placed_tiles, tiles_in
from testkit.pictures.samples import OKEY, PLATES, RACK, VIEW, grouped, public, split

MOST_LAID = 84  # each seat keeps a last tile to throw


def laid_by(owners, text):
    return tuple(
        LaidMeld(owner, meld, meld) for owner, meld in zip(owners, split(text), strict=True)
    )


def numbers_in(written):
    return [int(text) for text in written if text.isdigit()]


@pytest.mark.parametrize("size", [2, 3, 5, 13])
def test_the_fullest_table_shows_every_meld_with_its_number(size, written):
    tiles = [tile for tile in ALL_TILES if tile is not OKEY][-(MOST_LAID // size * size) :]
    melds = [tuple(tiles[start : start + size]) for start in range(0, len(tiles), size)]
    laid = tuple(LaidMeld(4 * at // len(melds), meld, meld) for at, meld in enumerate(melds))
    picture = yuzbir_table_picture(replace(public(VIEW), laid=laid), PLATES)
    assert tiles_in(picture, OKEY, meld_layout(laid).tile) == tuple(tiles)
    assert numbers_in(written)[4:] == list(range(1, len(laid) + 1))


def test_any_mix_of_melds_keeps_to_its_room():
    random = Random(1)
    for _ in range(300):
        laid, sizes = [], random.choices([2, 3, 4, 5, 7, 13], k=3)
        while sum(len(meld.tiles) for meld in laid) + (size := random.choice(sizes)) <= MOST_LAID:
            laid.append(LaidMeld(random.randrange(4), ALL_TILES[:size], ALL_TILES[:size]))
        assert meld_layout(laid).height <= LAID_HEIGHT


def test_melds_stand_by_owner_and_pairs_apart_and_each_keeps_its_number(written):
    laid = laid_by((2, 1, 0, 2, 0), "K1 K2 K3 | B9 B9 | Y4 Y5 Y6 | R1 R2 R3 | Y1 Y1")
    png = yuzbir_table_picture(replace(public(VIEW), laid=laid), PLATES)
    assert " ".join(written[-9:]) == "Deniz 3 Çağrı 1 4 Deniz 5 Ayşe 2"
    rows = {}
    for (y, _x), tile in placed_tiles(png, OKEY, meld_layout(laid).tile):
        rows[y] = (*rows.get(y, ()), tile)
    assert tuple(rows.values()) == split("Y4 Y5 Y6 | K1 K2 K3 R1 R2 R3 | Y1 Y1 B9 B9")


def test_the_melds_are_drawn_once_for_all_viewers(written):
    view = replace(VIEW, laid=laid_by([1], "K1 K2 K3"))
    pngs = [yuzbir_rack_picture(replace(view, seat=seat), PLATES, RACK) for seat in range(4)]
    pngs.append(yuzbir_table_picture(public(view), PLATES))
    box = MELDS.x, MELDS.y, MELDS.right, MELDS.bottom
    assert len({opened(png).crop(box).tobytes() for png in pngs}) == 1
    assert laid_sprite.cache_info().misses == 1
    assert written.count("16") == 2  # a plate is drawn once in each of its two shapes


def test_the_pictures_keep_their_size_through_a_hand():
    match, sizes = Match.start(Yuzbir(), shuffled_wall(Random(2))), set()
    while not match.ending:
        view = match.view(match.turn)
        pngs = (
            yuzbir_rack_picture(view, PLATES, [Group(view.rack, False)], discards=view.pile % 2),
            yuzbir_table_picture(match.public_view(), PLATES),
        )
        sizes.add(tuple(opened(png).size for png in pngs))
        match = match.play(match.turn, PLAYERS["normal"](view))
    assert view.laid and len(sizes) == 1


def test_the_discards_lie_as_in_classic():
    view = replace(VIEW, seat=1, moves=(), discards=split("K1 | K2 | K3 | K4"))
    assert tiles_in(yuzbir_rack_picture(view, PLATES, []), OKEY, 66) == parse_tiles(
        "K4 K3 R7 R8 K1 K2"
    )


@pytest.mark.parametrize(("assist", "marked"), [(True, "K9 R1"), (False, "")])
def test_an_assisted_rack_marks_the_tiles_that_fit_the_table(assist, marked, written):
    view = replace(VIEW, laid=laid_by((1, 2), "K6 K7 K8 | K1 B1 Y1"))
    png = yuzbir_rack_picture(view, PLATES, RACK, assist=assist)
    bare = yuzbir_rack_picture(VIEW, PLATES, RACK, assist=assist)
    places = {at: tile for at, tile in placed_tiles(bare, OKEY, 66) if at[0] > MELDS.bottom}
    badge = shapes.badge(*FITS_TABLE).image.crop((8, 8, 24, 24))
    image = opened(png)
    found = [
        t
        for (y, x), t in places.items()
        if image.crop((x + 43, y + 60, x + 59, y + 76)).tobytes() == badge.tobytes()
    ]
    assert tuple(found) == (parse_tiles(marked) if marked else ())
    assert ("Fits the table" in written) == assist


def test_an_assisted_rack_shows_each_melds_points_and_how_near_it_is_to_opening(written):
    groups = grouped("F R9 R10 | K12 K13 R8 | Y12 K12 B12 | B9 B9 | Y2 Y3")
    yuzbir_rack_picture(VIEW, PLATES, groups, progress=Progress(63, 101, 1, 5))
    assert written[-5:] == ["27", "36", "36", "63 / 101", "1 / 5 pairs"]
    with_and_without = (
        yuzbir_rack_picture(VIEW, PLATES, groups, assist=False, progress=progress)
        for progress in (Progress(63, 101, 1, 5), None)
    )
    assert changed(*with_and_without) is None


def test_a_laid_okey_shows_the_face_that_it_stands_for():
    laid = (LaidMeld(1, *split("B4 B5 R8 | B4 B5 B6")),)
    image = opened(yuzbir_table_picture(replace(public(VIEW), laid=laid), PLATES))
    width = meld_layout(laid).tile
    assert list(find(image, tile_sprite(OKEY, OKEY, width, Tile.B6)))
    assert not list(find(image, tile_sprite(OKEY, OKEY, width)))
    assert not list(find(image, tile_sprite(Tile.B6, OKEY, width)))


def test_openings_stand_with_their_seats(written):
    openings = (None, Opening(True, 6), Opening(False, 104), None)
    yuzbir_table_picture(replace(public(VIEW), scores=(-1010, 0, 7, 8), openings=openings), PLATES)
    assert " ".join(written) == "−1010 Deniz 0 Ayşe Expert ×6 7 104 Çağrı 8 İlker away"


def test_each_seat_shows_how_many_tiles_it_holds():
    image = opened(yuzbir_table_picture(replace(public(VIEW), held=(22, 11, 3, 21)), PLATES))
    corners = {(614, 290): 22, (920, 218): 11, (614, 48): 3, (134, 218): 21}
    for (x, y), count in corners.items():
        number = held_sprite(count).image.crop((6, 12, 42, 46))
        assert image.crop((x + 6, y + 12, x + 42, y + 46)).tobytes() == number.tobytes()


def test_without_assist_the_left_tile_does_not_say_whether_it_is_of_use():
    def draw(moves, assist):
        return yuzbir_rack_picture(replace(VIEW, moves=moves), PLATES, RACK, assist=assist)

    assert draw((Draw(),), False) == draw((Draw(), Take()), False) != draw((), False)
    assert draw((Draw(),), True) != draw((Draw(), Take()), True)
