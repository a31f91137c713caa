from dataclasses import replace

import pytest

from okeybot.pictures import yuzbir_rack_picture, yuzbir_table_picture
from okeybot.pictures.laid import meld_layout
from okeybot.pictures.tiles import held_sprite, tile_sprite
from okeybot.rules import Draw, LaidMeld, Opening, Take
from okeybot.tiles import ALL_TILES, Tile
from tests.pictures.looking import find, opened, tiles_in
from tests.pictures.samples import OKEY, PLATES, RACK, VIEW, public, split


@pytest.mark.parametrize("size", [2, 3, 5, 13])
def test_the_fullest_table_shows_every_meld_in_order_with_its_number(size, written):
    tiles = [tile for tile in ALL_TILES if tile is not OKEY][-(86 // size * size) :]
    melds = [tuple(tiles[start : start + size]) for start in range(0, len(tiles), size)]
    laid = tuple(LaidMeld(0, meld, meld) for meld in melds)
    picture = yuzbir_table_picture(replace(public(VIEW), laid=laid), PLATES)
    assert tiles_in(picture, OKEY, meld_layout(laid).tile) == tuple(tiles)
    assert written[-len(laid) :] == [str(number) for number in range(1, len(laid) + 1)]
    assert opened(picture).height <= opened(picture).width  # a taller picture is shown narrower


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
    assert " ".join(written) == "Deniz −1010 Ayşe Expert 0 ×6 Çağrı 7 104 İlker away 8"


def test_each_seat_shows_how_many_tiles_it_holds():
    image = opened(yuzbir_table_picture(replace(public(VIEW), held=(22, 11, 3, 21)), PLATES))
    corners = {(916, 194): 22, (916, 74): 11, (242, 74): 3, (242, 194): 21}
    for (x, y), count in corners.items():
        number = held_sprite(count).image.crop((6, 12, 42, 46))
        assert image.crop((x + 6, y + 12, x + 42, y + 46)).tobytes() == number.tobytes()


def test_without_assist_the_left_tile_does_not_say_whether_it_is_of_use():
    def draw(moves, assist):
        return yuzbir_rack_picture(replace(VIEW, moves=moves), PLATES, RACK, assist=assist)

    assert draw((Draw(),), False) == draw((Draw(), Take()), False) != draw((), False)
    assert draw((Draw(),), True) != draw((Draw(), Take()), True)
