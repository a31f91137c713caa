"""The indicator is Y5, so Y6 is the okey."""

from random import Random

import pytest

from okeybot.players import computer
from okeybot.players.aids import Stop, StopReason, left_tile_helps, why_stop
from okeybot.rules import GAMES, Classic, Draw, Match, Take, Throw, shuffled_wall
from okeybot.text import translator
from okeybot.tiles import Tile
from testkit.positions import changed, dealt, midhand, play

RACK = "R1 R2 R3 K7 K8 K9 R12 K12 B12 B4 B5 Y9 Y10 K2"
FOUR_PAIRS = "R1 R1 R2 R3 K7 K7 K8 K9 B4 B4 B5 B6 Y13 Y13"
HIGH = "R11 R12 R13 K11 K12 K13"
OPENED = {0: 101, 1: 101}
RACE = Classic()


def to_pick_up(rack, left, pile="", rules=RACE):
    return play(dealt(rules, {0: rack, 3: left}, starter=3, pile=pile), f"throw {left}")


@pytest.mark.parametrize(
    ("rack", "left", "helps"),
    [
        (RACK, "Y6", True),
        (RACK, "B6", True),
        (RACK, "K10", True),
        (RACK, "B9", False),
        (RACK, "K2", False),  # a pair, which this rack has no use for
        (FOUR_PAIRS, "R2", True),
        ("R1 R2 R3 R4 K7 K8 K9 K10 R12 K12 B12 B3 B4 B5", "Y1", True),  # any tile finishes
    ],
)
def test_whether_the_left_tile_helps_in_classic(rack, left, helps):
    match = to_pick_up(rack, left)
    assert left_tile_helps(match.view(0)) is helps
    assert not left_tile_helps(match.view(1))


def test_someone_who_sorts_by_pairs_wants_every_pair():
    assert left_tile_helps(to_pick_up(RACK, "K2").view(0), pairs=True)


def test_a_tile_that_may_not_be_taken_does_not_help():
    assert not left_tile_helps(changed(to_pick_up(RACK, "Y6"), takes_in_a_row=12).view(0))
    assert not left_tile_helps(midhand("R1 R2 K5 K9", left="R3").view(0))
    assert left_tile_helps(midhand("R1 R2 K5 K9", left="R3", opened=OPENED).view(0))


def stop_of(match, marked):
    """As the bot asks: before the draw, and again after it."""
    return why_stop(match.view(0), marked) or why_stop(play(match, "draw").view(0), marked)


SHOWS = to_pick_up(RACK, "B9", "Y5", Classic(scoring="countdown-10"))
ONE_SHORT = "R1 R2 R3 R4 K7 K8 K9 K10 R12 K12 B12 B4 B5 K2"


@pytest.mark.parametrize(
    ("match", "stop"),
    [
        (to_pick_up(RACK, "B9", "R8"), None),
        (to_pick_up(RACK, "B6", "R8"), Stop(StopReason.LEFT_TILE, Tile.B6)),
        (to_pick_up(RACK, "B9", "Y11"), Stop(StopReason.DRAWN_TILE, Tile.Y11)),
        (to_pick_up(ONE_SHORT, "B9", "B6"), Stop(StopReason.FINISH)),
        (SHOWS, Stop(StopReason.SHOWING)),
        (to_pick_up(FOUR_PAIRS, "B9"), Stop(StopReason.GONE, Tile.K2)),
        (midhand("R1 R2 K2", left="B9", pile="B13"), None),
        (midhand("R1 R2 K2", left="B9", pile="R3"), Stop(StopReason.DRAWN_TILE, Tile.R3)),
        (midhand("R1 B7 K2", left="B9", pile="Y6"), Stop(StopReason.DRAWN_TILE, Tile.Y6)),
        (midhand("R1 B7 K2", left="B9", pile="B7"), None),
        (
            midhand("R1 R1 R5 R5 B2 B2 B7 K2", left="B9", pile="B7"),
            Stop(StopReason.DRAWN_TILE, Tile.B7),
        ),
        (midhand(f"{HIGH} B9 B10 K2 Y1", left="R1", pile="B11"), Stop(StopReason.OPENING)),
        (midhand("R1 R2 K2 K9", left="B9", pile="R3", opened=OPENED), Stop(StopReason.LAYING)),
        (midhand("R1 R2 K2", left="B9", pile="R3", opened=OPENED), Stop(StopReason.FINISH)),
        (midhand("R1 R2 K2", left="R3", opened=OPENED), Stop(StopReason.LEFT_TILE, Tile.R3)),
        (
            midhand("R1 K2", left="B9", pile="B13", table="K3 K4 K5", opened={1: 101}),
            Stop(StopReason.PENALTY, Tile.K2),
        ),
    ],
    ids=lambda value: value.reason.name if isinstance(value, Stop) else "",
)
def test_why_a_marked_tile_is_not_thrown(match, stop):
    assert stop_of(match, Tile.K2) == stop


def test_a_stop_names_its_tile():
    said = Stop(StopReason.LEFT_TILE, Tile.R7).say(translator())
    assert said == "The red 7 on your left helps: your choice"


@pytest.mark.parametrize("game", GAMES)
def test_going_on_is_legal_and_never_passes_over_what_normal_would_take_or_lay(game):
    random, player, went_on = Random(1), computer(game, "normal"), 0
    for _hand in range(3):
        match = Match.start(GAMES[game](), shuffled_wall(random))
        while not match.ending:
            view = match.view(match.turn)
            move, marked = player(view), random.choice(view.rack)
            assert move != Take() or left_tile_helps(view)
            if not why_stop(view, marked):
                assert isinstance(move, Draw | Throw)
                match.play(view.seat, Throw(marked) if view.must_throw else Draw())
                went_on += 1
            match = match.play(view.seat, move)
    assert went_on > 50
