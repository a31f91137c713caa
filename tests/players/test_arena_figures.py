from dataclasses import replace

import pytest

from okeybot.players import arena, computer
from okeybot.players.arena import Bout, Tally, play_deal, summary
from okeybot.players.margin import margin
from okeybot.rules import Classic, Yuzbir


def deal(won, decided=4):
    return Tally(4, decided, won, won, thinking=[0.001], opponents_thinking=[0.002])


def test_the_interval_is_over_whole_deals():
    figures = summary([deal(0), deal(2)] * 50)
    assert figures["share"] == 0.25
    assert figures["ci95"] == pytest.approx(1.96 * 0.25 / 99**0.5)
    assert (figures["ms_per_turn"], figures["opponent_ms_per_turn"]) == (1, 2)


def test_void_hands_count_for_points_but_not_for_the_share():
    figures = summary([deal(1, decided=2), deal(0, decided=0)])
    assert (figures["hands"], figures["share"], figures["points_per_hand"]) == (8, 0.5, 0.125)


def test_the_margin_is_over_the_other_sides_and_higher_is_better_in_both_games():
    assert margin(Yuzbir(), 0, (-101, 20, 202, 78)) == 201
    assert margin(Yuzbir(partners=True), 1, (-101, 98, -101, 98)) == -199
    assert margin(Classic(seats=3), 2, (2, 0, 0)) == -1
    figures = summary([replace(deal(0), margin=each) for each in (8, 24)])
    assert (figures["margin_per_hand"], figures["margin_ci95"]) == pytest.approx((4, 1.96 * 2))


def test_partners_sit_opposite_and_play_each_deal_from_both_sides(monkeypatch):
    seats = []

    def find(_game, name):
        def player(view):
            seats.extend([view.seat] * (name == "ours"))
            return computer("101", "normal" if name == "ours" else "easy")(view)

        return player

    monkeypatch.setattr(arena, "find_player", find)
    tally = play_deal(Bout("ours", "theirs", Yuzbir(partners=True)), 0)
    assert (tally.hands, [*dict.fromkeys(seats)]) == (2, [0, 2, 1, 3])


def test_with_no_decided_hand_there_is_no_share():
    assert summary([deal(0, decided=0)])["share"] is None


@pytest.mark.parametrize(("matches", "scoring"), [(False, "single"), (True, "race")])
def test_players_are_told_whether_a_race_follows(monkeypatch, matches, scoring):
    told = set()

    def listener(view):
        told.add(view.rules.scoring)
        return computer("classic", "normal")(view)

    monkeypatch.setattr(arena, "find_player", lambda _game, _name: listener)
    play_deal(Bout("one", "other", Classic(seats=2), matches=matches), 0)
    assert told == {scoring}
