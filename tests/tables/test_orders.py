"""Keep my order, Arrange, and the plain sorts."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from okeybot.rules import Draw, Throw
from okeybot.tables import Person, rack_order
from okeybot.tables.clock import run_due
from okeybot.tables.person import Sorting
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.tiles import Tile, parse_tiles, spell
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, PACE, move, started, turn

RACK = "R1 R2 R3 R9 K4 K4 K13 B7 B8 B11 Y1 Y2 Y9 Y12"


def keeping(table):
    person = Person(BORA.id, keep_order=True, quick_draw=False, sorting=Sorting.COLOUR)
    return run_due(replace(table, settings={BORA.id: person}), PACE)


def order_of(table):
    return " | ".join(map(spell, table.rack_layout(1).order))


@pytest.fixture
def table():
    return keeping(started(ADA, BORA, racks=["", RACK], pile="B1", seats=2))


@pytest.mark.parametrize(
    "by, spelled",
    [(Sorting.COLOUR, "R2 R9 | K2 | B1 | Y6"), (Sorting.NUMBER, "B1 R2 K2 R9 | Y6")],
)
def test_the_plain_sorts_find_nothing_and_put_the_okey_last(by, spelled):
    groups = rack_order.sorted_groups("classic", parse_tiles("R2 R9 K2 B1 Y6"), Tile.Y6, by)
    assert " | ".join(spell(group.tiles) for group in groups) == spelled
    assert not any(group.complete for group in groups)


def test_a_tile_moves_before_another_or_to_the_end(table):
    assert order_of(rack_order.move_tile(table, BORA.id, Tile.R9, 3, 0)).startswith(
        "R9 R1 R2 R3 | K4"
    )
    assert order_of(rack_order.move_tile(table, BORA.id, Tile.R1, 0, 14)).endswith("Y12 R1")


def test_a_gap_opens_and_closes(table):
    opened = rack_order.set_gap(table, BORA.id, Tile.R9, 3, gap=True)
    assert order_of(opened).startswith("R1 R2 R3 | R9 | K4")
    assert order_of(rack_order.set_gap(opened, BORA.id, Tile.R9, 3, gap=False)) == order_of(table)


def test_a_repeated_tap_moves_nothing_more(table):
    with refused(OUT_OF_DATE):
        rack_order.move_tile(
            rack_order.move_tile(table, BORA.id, Tile.R9, 3, 0), BORA.id, Tile.R9, 3, 0
        )


@pytest.mark.parametrize("place, blacks", [(4, "B1 K4 K13"), (5, "K4 B1 K13")])
def test_the_new_tile_takes_the_place_of_the_very_tile_thrown(table, place, blacks):
    drawn = move(turn(table), Draw())
    assert order_of(drawn) == order_of(table)

    thrown = move(rack_order.throwing(drawn, 1, Tile.K4, place), Throw(Tile.K4))

    assert order_of(thrown) == order_of(table).replace("K4 K4 K13", blacks)


@pytest.mark.parametrize("game", ["classic", "101"])
def test_a_tile_keeps_its_place_until_it_is_thrown(game):
    table, random = keeping(started(ADA, BORA, game=game, seats=2)), Random(1)
    for _ in range(12):
        table = turn(table)
        table = table if table.dealt.hand.must_throw else move(table, Draw())
        before, place = table.rack_layout(1).tiles, random.randrange(14)

        table = move(rack_order.throwing(table, 1, before[place], place), Throw(before[place]))

        after = table.rack_layout(1).tiles
        assert Counter(after) == Counter(table.dealt.hand.racks[1])
        assert (after[:place], after[place + 1 :]) == (before[:place], before[place + 1 :])
