from dataclasses import replace

import pytest

from okeybot.pictures import SIDES, rack_picture, table_picture
from okeybot.pictures.classic import ABOVE_RACK
from okeybot.pictures.palette import Ink
from okeybot.rules import Classic, Draw, Finish, Pass, Take
from okeybot.tiles import parse_tiles
from testkit.pictures.looking import amount, changed, tiles_in
from testkit.pictures.samples import OKEY, PARTNERS, PLATES, RACK, THROWING, VIEW, public, split

WAITING = replace(VIEW, turn=2, moves=(), discards=split("K1 | B2 K2 | K3 | K4"))
PLACES = {"pile": (345, 105, 440, 225), "left": (205, 182, 300, 305), "own": (700, 182, 795, 305)}


@pytest.mark.parametrize(
    ("seat", "tiles"),
    [(0, "K3 K2 R7 R8 K4 K1"), (1, "K4 K3 R7 R8 K1 K2"), (3, "K2 K1 R7 R8 K3 K4")],
)
def test_each_seat_sees_the_tile_to_take_on_its_near_left(seat, tiles):
    view = replace(WAITING, seat=seat, discards=split("B1 K1 | B2 K2 | B3 K3 | B4 K4"))
    assert tiles_in(rack_picture(view, PLATES, RACK), OKEY, ABOVE_RACK.tile) == parse_tiles(tiles)


@pytest.mark.parametrize(
    ("view", "lit"),
    [
        (WAITING, set()),
        (replace(WAITING, turn=0, moves=(Draw(), Take())), {"pile", "left"}),
        (replace(WAITING, turn=0, moves=(Draw(),)), {"pile"}),
        (replace(WAITING, turn=0, pile=0, moves=(Pass(), Take())), {"left"}),
        (replace(WAITING, turn=0, must_throw=True, moves=THROWING.moves), {"own"}),
        (replace(WAITING, turn=0, must_throw=True, moves=(Finish(),)), set()),
    ],
)
def test_highlights_follow_the_moves(view, lit):
    png = rack_picture(view, PLATES, RACK)
    assert {name for name, box in PLACES.items() if amount(png, Ink.GOLD, box)} == lit


def test_the_table_shows_only_what_is_public():
    png = table_picture(public(VIEW), PLATES)
    assert sorted(tiles_in(png, OKEY)) == sorted(parse_tiles("R7 R8 Y7 B13 K3 K5"))


def test_empty_piles_show_no_tile():
    png = table_picture(replace(public(VIEW), pile=0, discards=((),) * 4), PLATES)
    assert tiles_in(png, OKEY) == parse_tiles("R7 R8")


def test_partners_share_the_colour_that_their_side_is_called_by():
    png = table_picture(public(PARTNERS), PLATES)
    boxes = (420, 350, 680, 440), (870, 150, 990, 310), (420, 20, 680, 110), (90, 150, 210, 310)
    assert [amount(png, Ink.RED, box) > 1000 for box in boxes] == [True, False, True, False]
    assert [amount(png, Ink.SKY, box) > 1000 for box in boxes] == [False, True, False, True]
    assert [side[:2] for side in SIDES] == [("Red side", "🔴"), ("Blue side", "🔵")]
    alone = table_picture(replace(PARTNERS, rules=Classic()), PLATES)
    assert max(amount(alone, Ink.SKY, box) for box in boxes) < 50


def test_a_picture_leaves_no_trace_on_the_next():
    first = rack_picture(VIEW, PLATES, RACK)
    assert changed(first, rack_picture(PARTNERS, PLATES[::-1], RACK[::-1]))
    assert rack_picture(VIEW, PLATES, RACK) == first
