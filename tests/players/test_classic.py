"""The okey is Y6 throughout."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from okeybot.players import LEVELS, computer, hint, review, tile_name
from okeybot.players.classic import PLAYERS
from okeybot.players.classic.outlook import Unseen
from okeybot.players.classic.reading import Reading
from okeybot.rules import Classic, Event, Match, Take, Throw, parse_move, shuffled_wall
from okeybot.solver.packed import BIT, count
from okeybot.text import translator
from okeybot.tiles import Tile, parse_tiles
from tests.rules.positions import changed, dealt, play, reshuffled

_ = translator()
RACE = Classic()
COUNTDOWN = Classic(scoring="countdown-10", partners=True)
THREE_MELDS = "R1 R2 R3 R4 K7 K8 K9 K10 R12 K12 B12"
TWO_WAITS = f"{THREE_MELDS} B4 B5 Y9 Y10"
COMPLETE = f"{THREE_MELDS} B3 B4 B5 Y1"
SPARE_OKEY = "R2 R3 R4 R5 R6 K7 K8 K9 K10 K11 B4 B5 B6 Y6 Y1"
FIVE_PAIRS = "R1 R1 K4 K4 B7 B7 Y10 Y10 R13 R13 K8 K9 B2 Y3 Y4"


def to_throw(rack, rules=RACE, thrown="", **fields):
    """Seat 0's view, with some tiles in the discards of the player across."""
    match = changed(dealt(rules, [rack]), discards=((), (), parse_tiles(thrown), ()))
    return replace(match.view(0), **fields)


def to_pick_up(rack, left, **fields):
    match = play(dealt(RACE, {0: rack, 3: left}, starter=3), f"throw {left}")
    return changed(match, **fields).view(0)


def move_of(level, view):
    return str(computer("classic", level)(view))


@cache
def positions():
    """Every position of some hands among all the players, under each kind of scoring."""
    random, seen = Random(4), []
    for rules in (RACE, COUNTDOWN, Classic(scoring="single")) * 2:
        match = Match.start(rules, shuffled_wall(random))
        players = random.sample(list(PLAYERS.values()), 4)
        while not match.ending:
            seen.append(match)
            match = match.play(match.turn, players[match.turn](match.view(match.turn)))
    return seen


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


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_seen_tiles_are_counted(level):
    assert move_of(level, to_throw(TWO_WAITS, thrown="B3 B3 B6")) in ("throw B4", "throw B5")
    assert move_of(level, to_throw(TWO_WAITS, thrown="Y8 Y8 Y11")) in ("throw Y9", "throw Y10")


@pytest.mark.parametrize("level", ["normal", "hard"])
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


def test_hard_waits_for_an_okey_finish_only_when_it_pays():
    assert move_of("hard", to_throw(SPARE_OKEY)) == "throw Y1"
    assert move_of("normal", to_throw(SPARE_OKEY)) == "finish"
    assert move_of("hard", to_throw(SPARE_OKEY, pile=8)) == "finish"
    assert move_of("hard", to_throw(SPARE_OKEY, scores=(4, 0, 0, 0))) == "finish"
    assert move_of("hard", to_throw(SPARE_OKEY, Classic(scoring="single"))) == "finish"
    assert move_of("hard", to_throw(SPARE_OKEY, COUNTDOWN)) == "throw Y1"
    assert move_of("hard", to_throw(SPARE_OKEY, COUNTDOWN, scores=(6, 2, 6, 2))) == "finish"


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


def test_there_is_a_short_hint_for_every_seat_at_every_moment():
    hints = {
        hint(match.view(seat), _) for match in positions()[::4] for seat in match.rules.all_seats
    }
    assert all(len(line) <= 90 and "{" not in line for line in hints)
    assert {line.split()[0] for line in hints} >= {"Throw", "Draw", "Take", "Not"}


def test_a_hint_gives_the_move_and_its_reason():
    assert hint(to_throw(f"{THREE_MELDS} B4 B5 Y1 Y1", thrown="B3"), _) == (
        "Throw yellow 1: you are 1 tile from finishing, and 5 unseen tiles help."
    )
    assert hint(to_throw(SPARE_OKEY), _).startswith("Finish, or throw yellow 1 and wait: ")


def test_a_review_gives_the_three_costliest_decisions_and_passes_good_ones():
    decisions = [
        (to_throw(TWO_WAITS, thrown="B3 B3 B6"), "throw Y9"),
        (to_throw(TWO_WAITS), "throw K8"),
        (to_throw(COMPLETE), "finish"),
        (to_throw(COMPLETE), "throw Y1"),
        (to_throw(f"{THREE_MELDS} B4 B7 Y6 Y1"), "throw Y6"),
    ]
    lessons = review([(view, parse_move(move)) for view, move in decisions], _)
    assert [str(lesson.played) for lesson in lessons] == ["throw Y1", "throw Y6", "throw K8"]
    assert str(lessons[0].better) == "finish"
    assert "set you back" in lessons[2].reason
    (lesson,) = review([(decisions[0][0], parse_move("throw Y9"))], _)
    assert lesson.reason.endswith("leaves 6 unseen tiles that help; yellow 9 left 3.")


def test_any_legal_move_can_be_reviewed_and_hards_own_never_are():
    random = Random(1)
    for match in positions()[::3]:
        view = match.view(match.turn)
        assert review([(view, PLAYERS["hard"](view))], _) == []
        for lesson in review([(view, random.choice(view.moves))], _):
            assert lesson.better in view.moves
            assert lesson.better != lesson.played


def test_only_a_throw_loses_the_chance_to_show():
    match = play(dealt(COUNTDOWN, {0: "K1", 1: f"{THREE_MELDS} Y5 B4 B5"}), "throw K1")
    draw, throw = parse_move("draw"), parse_move("throw Y5")
    lessons = review([(match.view(1), draw), (play(match, "draw").view(1), throw)], _)
    assert [(lesson.played, str(lesson.better)) for lesson in lessons] == [(throw, "show")]


def test_tiles_have_names():
    names = [tile_name(tile, _, Tile.Y6) for tile in parse_tiles("B2 F Y6")]
    assert names == ["blue 2", "false joker", "okey"]
    assert tile_name(Tile.Y6, _) == "yellow 6"


def test_an_unknown_game_or_level_is_named():
    with pytest.raises(ValueError, match="'rummy'"):
        computer("rummy", LEVELS[0])
    with pytest.raises(ValueError, match="'expert'"):
        computer("classic", "expert")
