from collections import Counter

import pytest

from okeybot.tiles import (
    ALL_TILES,
    FACES,
    Colour,
    NotationError,
    Tile,
    okey_for,
    parse_tiles,
    spell,
    without,
)


def test_there_are_two_of_each_face_and_two_false_jokers():
    assert len(ALL_TILES) == 106
    assert set(Counter(ALL_TILES).values()) == {2}
    assert {(face.colour, face.number) for face in FACES} == {
        (colour, number) for colour in Colour for number in range(1, 14)
    }


def test_a_tile_is_written_as_its_colour_and_number():
    assert spell(Tile.of(colour, 12) for colour in Colour) == "R12 K12 B12 Y12"
    assert parse_tiles(spell(ALL_TILES)) == ALL_TILES


def test_tiles_are_read_in_any_case_between_spaces_or_commas():
    assert spell(parse_tiles(" r1,K13 ,\tf\r\n")) == "R1 K13 F"


@pytest.mark.parametrize("word", ["R0", "R14", "G5", "5", "R", "F1", "R1R2", "of"])
def test_an_unknown_tile_is_named(word):
    with pytest.raises(NotationError, match=repr(word)):
        parse_tiles(f"R1 {word}")


@pytest.mark.parametrize(("indicator", "okey"), [("Y5", "Y6"), ("R12", "R13"), ("K13", "K1")])
def test_the_okey_is_one_above_the_indicator_in_its_colour(indicator, okey):
    assert okey_for(Tile[indicator]) is Tile[okey]


def test_only_a_false_joker_plays_as_something_else():
    assert Tile.F.plays_as(Tile.Y6) is Tile.Y6
    assert all(face.plays_as(Tile.Y6) is face for face in FACES)


def test_without_takes_away_one_copy():
    assert spell(without(parse_tiles("R1 R1 R2"), Tile.R1)) == "R1 R2"
    with pytest.raises(ValueError):
        without(parse_tiles("R1"), Tile.R1, Tile.R1)
