"""The okey is Y6 throughout."""

import pytest

from okeybot.tiles import Tile, is_meld, is_pair, parse_tiles, readings, spell


def meld(tiles, **options):
    return is_meld(parse_tiles(tiles), Tile.Y6, **options)


@pytest.mark.parametrize("tiles", ["R1 R2 R3", "B9 B7 B8 B10", "K11 K12 K13"])
def test_a_run_is_three_or_more_numbers_in_a_row_in_one_colour(tiles):
    assert meld(tiles)


@pytest.mark.parametrize("tiles", ["R7 K7 B7", "R7 K7 B7 Y7"])
def test_a_set_is_three_or_four_colours_of_one_number(tiles):
    assert meld(tiles)


@pytest.mark.parametrize(
    "tiles", ["", "R1 R2", "R1 R2 R4", "R1 R2 K3", "R1 R2 R2 R3", "R7 R7 K7", "R7 K7 B7 Y7 Y6"]
)
def test_nothing_else_is_a_meld(tiles):
    assert not meld(tiles)


def test_a_one_may_follow_thirteen_only_as_the_last_tile():
    assert meld("R11 R12 R13 R1")
    assert not meld("R13 R1 R2")
    assert not meld("R12 R13 R1 R2")


def test_in_101_a_one_never_follows_thirteen():
    assert not meld("R12 R13 R1", wrap=False)


@pytest.mark.parametrize("tiles", ["R1 Y6 R3", "R7 K7 Y6", "B6 Y6 Y6 B9", "K2 Y6 Y6"])
def test_okeys_are_wild_and_both_may_sit_in_one_meld(tiles):
    assert meld(tiles)


def test_a_false_joker_plays_as_the_okeys_face_and_is_never_wild():
    assert meld("Y5 F Y7")
    assert meld("R6 K6 F")
    assert not meld("R5 F R7")
    assert not meld("R6 F F")


def test_an_okey_may_have_several_readings():
    found = readings(parse_tiles("R5 R6 Y6"), Tile.Y6)
    assert [spell(faces) for faces in found] == ["R4 R5 R6", "R5 R6 R7"]


@pytest.mark.parametrize(
    ("tiles", "pair"),
    [
        ("R5 R5", True),
        ("R5 Y6", True),
        ("Y6 Y6", True),
        ("F F", True),
        ("F Y6", True),
        ("R5 K5", False),
        ("F R6", False),
        ("R5 R5 Y6", False),
    ],
)
def test_a_pair_is_twins_or_an_okey_with_anything(tiles, pair):
    assert is_pair(parse_tiles(tiles), Tile.Y6) is pair
