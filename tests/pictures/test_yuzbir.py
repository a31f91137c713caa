from dataclasses import replace

import pytest

from okeybot.pictures import yuzbir_table_picture
from okeybot.pictures.laid import meld_layout
from okeybot.pictures.tiles import tile_sprite
from okeybot.rules import LaidMeld, Opening
from okeybot.tiles import ALL_TILES, Tile
from tests.pictures.looking import find, opened, tiles_in
from tests.pictures.samples import OKEY, PLATES, VIEW, public, split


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
