from dataclasses import replace
from random import Random

import pytest

from okeybot.pictures import rack_picture
from okeybot.pictures.discards import throws
from okeybot.pictures.tiles import darkened, tile_sprite
from okeybot.rules import Classic, Draw, Event, Match, PutBack, Take, Throw, shuffled_wall
from okeybot.text import translator
from okeybot.tiles import Tile
from testkit.pictures.looking import changed, opened, tiles_in
from testkit.pictures.samples import OKEY, PLATES, RACK, VIEW, split


def test_every_throw_of_a_played_hand_stands_in_its_place():
    random = Random(1)
    match, expected = Match.start(Classic(), shuffled_wall(random)), [[], [], [], []]
    while not match.ending:
        seat, move = match.turn, random.choice(match.hand.moves())
        if isinstance(move, Throw):
            expected[seat].append((move.tile, False))
        elif isinstance(move, Take):
            expected[seat - 1][-1] = expected[seat - 1][-1][0], True
        match = match.play(seat, move)
        assert throws(match.public_view()) == expected


@pytest.mark.parametrize("after", [(), (Event(0, Draw()),)])
def test_a_tile_put_back_was_not_taken(after):
    moves = (3, Throw(Tile.K5)), (0, Take()), (0, PutBack())
    view = replace(VIEW, events=(*(Event(*move, Tile.K5) for move in moves), *after))
    assert throws(view) == throws(VIEW)


def test_a_taken_tile_is_shown_and_marked(written):
    lying = replace(VIEW, discards=split("K1 | K2 | K3 | K4 B6"))
    events = Event(3, Throw(Tile.B6), Tile.B6), Event(0, Take(), Tile.B6)
    taken = replace(lying, discards=split("K1 | K2 | K3 | K4"), events=events)
    png = rack_picture(taken, PLATES, RACK, discards=True)

    left, top, right, bottom = changed(png, rack_picture(lying, PLATES, RACK, discards=True))

    assert right - left < 56 and bottom - top < 76
    assert Tile.B6 not in tiles_in(png, OKEY, 48)
    number = darkened(tile_sprite(Tile.B6, OKEY, 48)).image.crop((6, 6, 42, 40))
    assert opened(png).crop((328, 154, 364, 188)).tobytes() == number.tobytes()
    for view in (lying, taken):
        rack_picture(view, PLATES, RACK, discards=True, _=translator())
    assert written.count("Taken") == 1


def test_looking_at_the_discards_keeps_the_pictures_size():
    events = Event(3, Throw(Tile.B6), Tile.B6), Event(0, Take(), Tile.B6)
    png = rack_picture(replace(VIEW, events=events), PLATES, RACK, discards=True, _=translator())
    assert opened(png).size == opened(rack_picture(VIEW, PLATES, RACK)).size == (1000, 620)
