"""Quick draw and Throw next."""

from dataclasses import replace

import pytest

from okeybot.players.aids import StopReason
from okeybot.rules import Draw, Throw
from okeybot.tables import Person, aids, play
from okeybot.tables.aids import CANNOT_MARK
from okeybot.tables.clock import Pace, alarm_for, run_due
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.tiles import Tile
from testkit.dealer import BORAS, JUNK
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, PACE, move, ring, started, turn

# Bora is two tiles from finishing: he wants a red 3, and has no use for a black 13 or a yellow 1.


def two(pile="K12", rack=BORAS, **options):
    return started(ADA, BORA, racks=[JUNK + " R3", rack], pile=pile, seats=2, **options)


def quick(table):
    return replace(table, settings={BORA.id: Person(BORA.id, quick_draw=True)})


def marked(table, tile=Tile.B2):
    return run_due(aids.mark(table, BORA.id, tile, 0, seen=table.log_length), PACE)


def deeds(table):
    return [str(event.move) for event in table.dealt.hand.events if event.seat == 1]


@pytest.mark.parametrize("thrown, done", [(Tile.K13, ["draw"]), (Tile.R3, [])])
def test_quick_draw_draws_unless_the_left_tile_helps(thrown, done):
    assert deeds(move(quick(two()), Throw(thrown))) == done


def test_nothing_is_drawn_for_those_who_have_not_asked_or_play_without_help():
    assert deeds(move(two(), Throw(Tile.K13))) == []
    assert deeds(move(quick(two(assist=False)), Throw(Tile.K13))) == []


def test_a_marked_tile_is_thrown_as_the_persons_own_move_and_serves_one_turn():
    table = move(marked(two()), Throw(Tile.K13))

    assert deeds(table) == ["draw", "throw B2"]
    assert not any(entry.by_computer for entry in table.unsaved_entries[-2:])
    assert play.awaited(turn(table)) == [BORA.id]
    assert ring(turn(ring(turn(table)))).seated(BORA.id).away


@pytest.mark.parametrize(
    "scene, thrown, reason, done",
    [
        ({}, Tile.R3, StopReason.LEFT_TILE, []),
        ({"pile": "R3"}, Tile.K13, StopReason.DRAWN_TILE, ["draw"]),
        ({"pile": "Y6"}, Tile.K13, StopReason.DRAWN_TILE, ["draw"]),
        ({"pile": "R4", "rack": BORAS.replace("Y13", "R3")}, Tile.K13, StopReason.FINISH, ["draw"]),
        (
            {"rack": BORAS.replace("Y13", "Y5"), "scoring": "countdown-10"},
            Tile.K13,
            StopReason.SHOWING,
            [],
        ),
    ],
)
def test_the_bot_stops_where_there_is_a_choice(scene, thrown, reason, done):
    table = move(marked(two(**scene)), Throw(thrown))

    assert (table.rack_layout(1).stop.reason, deeds(table)) == (reason, done)
    assert play.awaited(table) == [BORA.id]


def test_a_marked_throw_pauses_as_a_computers_does_and_can_be_taken_back_meanwhile():
    pace = Pace(computer=1)
    table = run_due(play.move(marked(two()), ADA.id, Throw(Tile.K13)), pace)
    alarm = alarm_for(table, pace)

    assert (alarm.first.seconds, alarm.seconds, deeds(table)) == (1, 60, ["draw"])
    assert deeds(alarm.first.step(table)) == ["draw", "throw B2"]
    assert deeds(alarm.first.step(marked(table, None))) == ["draw"]


def test_the_bot_stops_without_a_pause():
    table = run_due(play.move(marked(two(pile="R3")), ADA.id, Throw(Tile.K13)), Pace(computer=1))

    assert table.rack_layout(1).stop.reason is StopReason.DRAWN_TILE


def test_a_restart_between_the_draw_and_the_marked_throw_does_not_draw_again():
    before = quick(two())
    drawn = move(before, Throw(Tile.K13))
    late = aids.mark(drawn, BORA.id, Tile.B2, 0, seen=before.log_length)
    restarted = replace(late, rack_layouts={1: late.rack_layout(1).lasting})

    assert deeds(run_due(restarted, PACE)) == ["draw", "throw B2"]


def test_a_mark_that_arrives_just_after_the_turn_still_counts_but_an_older_one_does_not():
    before = two()
    table = move(before, Throw(Tile.K13))
    late = run_due(aids.mark(table, BORA.id, Tile.B2, 0, seen=before.log_length), PACE)
    assert deeds(late) == ["draw", "throw B2"]

    with refused(OUT_OF_DATE):
        aids.mark(move(table, Draw()), BORA.id, Tile.B2, 0, seen=before.log_length)


def test_the_okey_cannot_be_marked_nor_anything_without_help():
    with refused(CANNOT_MARK):
        marked(two(rack=BORAS.replace("Y13", "Y6")), Tile.Y6)
    with refused(CANNOT_MARK):
        marked(two(assist=False))
