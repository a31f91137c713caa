"""The learned model of classic Okey. The okey is Y6 unless the deal is random."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from okeybot.players import computer
from okeybot.players.classic.expert import Judgement
from okeybot.players.classic.model.forecast import Clues, Forecast
from okeybot.players.classic.model.grid import place_of
from okeybot.players.classic.model.inputs import inputs_of
from okeybot.players.classic.model.network import WEIGHTS, shipped
from okeybot.players.classic.model.racks import rack_of, racks_after
from okeybot.rules import Classic, Event, Take, Throw, finish_of
from okeybot.tiles import Tile, parse_tiles, without
from testkit.classic_players import (
    FIVE_PAIRS,
    SPARE_OKEY,
    THREE_MELDS,
    TWO_WAITS,
    late,
    positions,
    to_throw,
)
from testkit.positions import dealt, play


def best(view):
    return Judgement(view).best()[1]


def test_the_weights_are_small_and_plain():
    assert WEIGHTS.stat().st_size < 1_000_000
    assert all(each.dtype == np.float32 and np.isfinite(each).all() for each in shipped().values())


def test_threads_do_not_change_a_move():
    views = [match.view(match.turn) for match in positions()[::8]]
    expert = computer("classic", "expert")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(expert, views)) == list(map(expert, views))


def test_one_search_tells_of_each_throw_what_its_own_would():
    views = [match.view(match.turn) for match in positions()[::7]]
    for view in (view for view in views if view.must_throw):
        for tile, rack in racks_after(view.rack, view.okey, view.rack).items():
            assert rack == rack_of(without(view.rack, tile), view.okey)


@pytest.mark.parametrize(
    "rack",
    [
        f"{THREE_MELDS} B4 B5 Y1",
        f"{THREE_MELDS} B4 Y6 Y1",
        SPARE_OKEY[:-3],
        "R1 R1 K4 K4 B7 B7 Y10 Y10 R13 R13 K8 K8 B2 Y6",
        "R1 R1 K4 K4 B7 B7 Y10 Y10 R13 R13 K8 K8 F Y3",
    ],
)
def test_the_model_is_told_exactly_what_each_tile_would_finish_for(rack):
    tiles, forecast = parse_tiles(rack), Forecast.of(to_throw(TWO_WAITS), shipped())
    (finishes,) = inputs_of([rack_of(tiles, Tile.Y6)], forecast, 0).finishes
    for tile in (tile for tile in Tile if tiles.count(tile) < 2):
        ending = finish_of(0, (*tiles, tile), Tile.Y6)
        assert finishes[place_of(tile, Tile.Y6)] == (ending.multiplier if ending else 0), tile


def test_a_turn_is_at_the_same_stage_before_and_after_its_draw():
    match = play(dealt(Classic(), ["K1"], pile="K2"), "throw K1")
    assert Clues.of(match.view(1)).stage == Clues.of(play(match, "draw").view(1)).stage


def test_the_chance_follows_the_rack_the_live_tiles_the_time_and_the_rivals():
    ready = f"{THREE_MELDS} B4 B5 Y9 Y1"
    chance = best(to_throw(ready)).chance
    assert best(to_throw("R1 R2 K7 K8 B12 Y12 B4 B5 R9 Y2 K13 Y8 K3 R6 B9")).chance < chance
    assert best(to_throw(ready, thrown="B3 B3 B6")).chance < chance
    assert best(late(to_throw(ready))).chance < chance
    assert best(dealt(Classic(seats=2), [ready]).view(0)).chance > chance


def test_pairs_are_expected_to_pay_double():
    pairs, melds = best(to_throw(FIVE_PAIRS)), best(to_throw(TWO_WAITS))
    assert pairs.points / pairs.chance > 1.7 > 1.3 > melds.points / melds.chance >= 1


def test_a_tile_beside_the_next_players_take_is_thought_wanted():
    def wanted(taker):
        thrown = Event((taker - 1) % 4, Throw(Tile.K2), Tile.K2)
        view = replace(to_throw(TWO_WAITS), events=(thrown, Event(taker, Take(), Tile.K2)))
        return Forecast.of(view, shipped()).wanted[place_of(Tile.K3, Tile.Y6)]

    assert wanted(1) > wanted(2)
