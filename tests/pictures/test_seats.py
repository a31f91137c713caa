from dataclasses import replace
from random import Random

import pytest

from okeybot import pictures
from okeybot.pictures.palette import Ink
from okeybot.pictures.seats import plate_sprite
from okeybot.rules import Classic, Match, Take, Yuzbir, shuffled_wall
from okeybot.solver import Group
from okeybot.text import translator
from okeybot.tiles import parse_tiles
from testkit.pictures.looking import amount, placed_tiles, tiles_in
from testkit.pictures.samples import OKEY, PLATES, RACK, VIEW, split, with_seats

GAMES = [
    (Classic, pictures.rack_picture, pictures.table_picture, pictures.result_picture),
    (
        Yuzbir,
        pictures.yuzbir_rack_picture,
        pictures.yuzbir_table_picture,
        pictures.yuzbir_result_picture,
    ),
]


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(("game", "rack", "table", "result"), GAMES)
def test_a_hand_played_to_the_end_of_its_pile_shows_just_its_seats(
    game, rack, table, result, seats, written
):
    match, plates = Match.start(game(seats=seats), shuffled_wall(Random(1))), PLATES[:seats]
    while not match.ending:
        moves = [move for move in match.hand.moves() if move != Take()]
        match = match.play(match.turn, moves[-1])
    view, _ = match.view(seats - 1), translator()
    groups = [Group(view.rack, False)]

    for draw in (
        lambda: rack(view, plates, groups),
        lambda: table(match.public_view(), plates),
        lambda: result(view, plates, _),
        lambda: pictures.podium_picture(view, plates, _),
    ):
        written.clear()
        plate_sprite.cache_clear()
        draw()
        assert [plate for plate in PLATES if plate.name in written] == list(plates)
    png = rack(view, plates, groups, discards=True)
    assert tiles_in(png, view.okey, 48) == sum(view.discards, ())


@pytest.mark.parametrize(
    ("rack", "width"), [(pictures.rack_picture, 72), (pictures.yuzbir_rack_picture, 66)]
)
@pytest.mark.parametrize(("seats", "seat"), [(2, 0), (2, 1), (3, 0), (3, 2)])
def test_the_tile_to_take_lies_ringed_on_the_left(rack, width, seats, seat):
    view = with_seats(replace(VIEW, discards=split("K1 | K2 | K3"), seat=seat, turn=seat), seats)
    png = rack(view, PLATES[:seats], RACK)
    uncovered = rack(replace(view, moves=()), PLATES[:seats], RACK)  # by the ring's arrow
    places = {tile: at for at, tile in placed_tiles(uncovered, OKEY, width)}
    for tile in parse_tiles("K1 K2 K3")[:seats]:
        y, x = places[tile]
        ringed = amount(png, Ink.GOLD, (x, y - 34, x + width, y - 20)) > 200
        assert (x < 500, ringed) == (tile is view.left_tile,) * 2
