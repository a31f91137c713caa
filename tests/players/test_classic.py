"""The okey is Y6 throughout."""

from dataclasses import replace
from random import Random

import pytest

from okeybot.players import LEVELS, computer, tile_name
from okeybot.players.classic import PLAYERS
from okeybot.players.classic.outlook import Unseen
from okeybot.players.classic.reading import Reading
from okeybot.rules import Classic, Event, Take, Throw
from okeybot.solver.packed import BIT, count
from okeybot.text import translator
from okeybot.tiles import Tile, parse_tiles
from testkit.classic_players import (
    COMPLETE,
    COUNTDOWN,
    FIVE_PAIRS,
    RACE,
    SPARE_OKEY,
    THREE_MELDS,
    TWO_WAITS,
    late,
    move_of,
    positions,
    to_pick_up,
    to_throw,
)
from testkit.positions import dealt, play, reshuffled

_ = translator()


@pytest.mark.parametrize("level", PLAYERS)
def test_a_move_is_legal_and_owes_nothing_to_hidden_tiles(level):
    random = Random(0)
    for match in positions()[::3]:
        move = PLAYERS[level](match.view(match.turn))
        assert move in match.hand.moves()
        assert PLAYERS[level](reshuffled(match, match.turn, random).view(match.turn)) == move


@pytest.mark.parametrize("level", PLAYERS)
def test_every_player_does_the_obvious(level):
    assert move_of(level, to_throw(COMPLETE)) == "finish"
    assert move_of(level, to_throw(f"{THREE_MELDS} Y5", COUNTDOWN)) == "show"
    one_short = f"{THREE_MELDS} B4 B5 Y1"
    assert move_of(level, to_pick_up(one_short, "B6")) == "take"
    assert move_of(level, to_pick_up(one_short, "B6", pile=())) == "take"
    assert move_of(level, to_pick_up(one_short, "Y11")) == "draw"
    assert move_of(level, to_pick_up(FIVE_PAIRS[:-3], "Y6")) == "take"


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_seen_tiles_are_counted(level):
    assert move_of(level, to_throw(TWO_WAITS, thrown="B3 B3 B6")) in ("throw B4", "throw B5")
    assert move_of(level, to_throw(TWO_WAITS, thrown="Y8 Y8 Y11")) in ("throw Y9", "throw Y10")


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_a_rack_of_pairs_is_played_for_pairs(level):
    assert Tile[move_of(level, to_throw(FIVE_PAIRS))[6:]] in parse_tiles("K8 K9 B2 Y3 Y4")
    assert move_of(level, to_pick_up(FIVE_PAIRS[:-3], "B2")) == "take"


def test_easy_clings_to_twins_and_breaks_a_gap():
    view = to_throw(f"{THREE_MELDS} B4 B6 Y9 Y9")
    assert move_of("easy", view) in ("throw B4", "throw B6")
    assert move_of("greedy", view) == move_of("normal", view) == "throw Y9"


def test_hard_turns_down_a_left_tile_that_only_just_helps():
    view = to_pick_up("R1 R2 R3 K7 K8 B12 Y12 B4 B5 R9 Y2 K13 Y8 K3", "K11")
    assert (move_of("normal", view), move_of("hard", view)) == ("take", "draw")


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_an_okey_finish_is_waited_for_only_when_it_pays(level):
    assert move_of(level, to_throw(SPARE_OKEY)) == "throw Y1"
    assert move_of("normal", to_throw(SPARE_OKEY)) == "finish"
    assert move_of(level, late(to_throw(SPARE_OKEY))) == "finish"
    assert move_of(level, to_throw(SPARE_OKEY, scores=(4, 0, 0, 0))) == "finish"
    assert move_of(level, to_throw(SPARE_OKEY, Classic(scoring="single"))) == "finish"
    assert move_of(level, to_throw(SPARE_OKEY, COUNTDOWN)) == "throw Y1"
    assert move_of(level, to_throw(SPARE_OKEY, COUNTDOWN, scores=(6, 2, 6, 2))) == "finish"


def test_the_expert_waits_longer_when_its_partner_is_the_one_likely_to_finish():
    def waits(taker, partners):
        """In how many stages of a hand, with this seat the only one to have taken tiles."""
        takes, throw = (Event(taker, Take(), Tile.K1),) * 4, Event(2, Throw(Tile.K1), Tile.K1)
        view = to_throw(SPARE_OKEY, Classic(partners=partners))
        stages = (replace(view, pile=52 - n, events=takes + (throw,) * n) for n in range(4, 44))
        return sum(move_of("expert", stage) != "finish" for stage in stages)

    assert waits(2, partners=True) > waits(2, partners=False)
    assert waits(1, partners=True) <= waits(1, partners=False)


def test_a_tile_that_the_next_player_threw_looks_safer_and_only_theirs():
    def usefulness(thrower):
        view = to_throw(TWO_WAITS, events=(Event(thrower, Throw(Tile.B4), Tile.B4),))
        return Reading(view, Unseen.by(view)).usefulness(Tile.B4)

    assert usefulness(1) < usefulness(2) == usefulness(3)


def test_a_neighbour_of_a_tile_that_the_next_player_took_looks_riskier():
    def usefulness(taker):
        view = to_throw(TWO_WAITS, events=(Event(taker, Take(), Tile.B6),))
        return Reading(view, Unseen.by(view)).usefulness(Tile.B7)

    assert usefulness(1) > usefulness(2)


def test_a_taken_tile_is_not_unseen_and_is_not_counted_twice_once_thrown():
    def unseen(match):
        return count(BIT[Tile.B9], Unseen.by(match.view(2)).faces)

    taken = play(dealt(RACE, {0: "B9", 1: "B1", 3: "B9"}), "throw B9; take")
    assert unseen(taken) == unseen(play(taken, "throw B1")) == unseen(play(taken, "throw B9")) == 1


def test_tiles_have_names():
    names = [tile_name(tile, _, Tile.Y6) for tile in parse_tiles("B2 F Y6")]
    assert names == ["blue 2", "false joker", "okey"]
    assert tile_name(Tile.Y6, _) == "yellow 6"


def test_an_unknown_game_or_level_is_named():
    with pytest.raises(ValueError, match="'rummy'"):
        computer("rummy", LEVELS[0])
    with pytest.raises(ValueError, match="'wizard'"):
        computer("classic", "wizard")
