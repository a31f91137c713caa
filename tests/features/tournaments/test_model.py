"""A tournament's steps, with results that are simply given."""

from dataclasses import replace
from datetime import timedelta

import pytest

from okeybot.features.tournaments.model import Manager, Phase, entering, rounds, seating
from okeybot.features.tournaments.model.entering import (
    BAD_NAME,
    REMOVED_FROM_TOURNAMENT,
    TOURNAMENT_FULL,
)
from okeybot.features.tournaments.model.refusals import NOT_ORGANISER
from okeybot.features.tournaments.model.rounds import TOO_FEW
from okeybot.features.tournaments.model.standings import podium, standings
from testkit.refusals import refused
from testkit.scenes import NOW, SERVER
from testkit.tournaments import HOST, begun, enter, later, played, signed_up


def board(cup):
    return {each.people[0].id: (each.place, each.points, each.score) for each in standings(cup)}


def test_places_earn_points_ties_share_them_and_game_score_breaks_a_tie():
    cup = played(begun(signed_up(4, rounds=2)), {1: 3, 2: 1})
    assert board(cup) == {1: (1, 7, 3), 2: (2, 5, 1), 3: (3, 2, 0), 4: (3, 2, 0)}
    cup = played(cup, {2: 2, 1: 1})
    assert board(cup) == {1: (1, 12, 4), 2: (2, 12, 3), 3: (3, 4, 0), 4: (3, 4, 0)}
    assert cup.phase is Phase.FINISHED and len(podium(cup)) == 4


def test_in_101_the_lower_score_is_the_better():
    cup = played(begun(signed_up(4, {"game": "101"}, rounds=2)), {1: -101, 2: 20, 3: 202, 4: 300})
    cup = played(cup, {2: -101, 1: 30, 3: 202, 4: 300})
    assert [*board(cup)] == [2, 1, 3, 4] and board(cup)[1][1] == board(cup)[2][1]


def test_101_plays_the_nearest_number_of_hands_that_it_has():
    assert signed_up(4).table_options.rules.fixed_hands == 4
    assert signed_up(4, {"game": "101"}).table_options.rules.fixed_hands == 3


def test_the_top_four_play_the_final_and_it_decides_their_places():
    cup = begun(signed_up(16, rounds=1, final=True))
    best = [cup.on_side(fixture.sides[0])[0].id for fixture in cup.unplayed]
    cup = played(cup, dict(zip(best, (4, 3, 2, 1), strict=True)))
    (final,) = cup.unplayed
    assert {each.id for each in seating.players(cup, final)} == set(best)
    cup = played(cup, dict(zip(best, (0, 0, 1, 3), strict=True)))
    assert [*board(cup)][:4] == [best[3], best[2], best[0], best[1]]


def test_partners_choose_each_other_sit_opposite_and_stay_together():
    cup = signed_up(7, {"partners": True})
    for one, other in ((1, 6), (6, 1), (2, 6)):
        cup = entering.wish_for(cup, one, other)
    cup = begun(cup)
    for _ in range(3):
        seats = {
            p.id: (f.number, p.seat % 2) for f in cup.unplayed for p in seating.players(cup, f)
        }
        assert seats[1] == seats[6] and seats[2] == seats[3] and seats[4] == seats[5]
        assert len(set(seats.values())) == 4
        cup = played(cup, {1: 2})
    assert board(cup)[1] == (1, 9, 6)


def test_a_starting_time_opens_the_check_in_and_drops_those_who_miss_it():
    cup = signed_up(6, starts_at=NOW + timedelta(hours=1))
    assert later(cup, minutes=49).phase is Phase.SIGN_UP
    cup = enter(later(cup, minutes=50), 1, 2, 3, 8)
    assert later(cup, minutes=9).phase is Phase.CHECK_IN
    assert sorted(board(later(cup, minutes=10))) == [1, 2, 3, 8]


def test_with_three_at_the_start_it_waits_half_an_hour_for_a_fourth():
    cup = later(enter(rounds.begin(signed_up(5), HOST, Phase.SIGN_UP), 1, 2, 3), minutes=5)
    assert enter(later(cup, minutes=29), 4).phase is Phase.PLAYING
    assert later(cup, minutes=30).phase is Phase.DESERTED


def test_a_second_tap_on_begin_does_not_end_the_check_in():
    cup = enter(rounds.begin(signed_up(5), HOST, Phase.SIGN_UP), 1, 2, 3, 4)
    assert rounds.begin(cup, HOST, Phase.SIGN_UP) == cup
    assert len(rounds.begin(cup, HOST, Phase.CHECK_IN).entrants) == 4


def test_an_outage_shuts_nobody_out():
    cup = enter(rounds.begin(signed_up(5), HOST, Phase.SIGN_UP), 1, 2, 3, 4)
    cup = rounds.after_outage(replace(cup, now=NOW + timedelta(hours=3)))
    assert len(enter(rounds.run_due(cup), 5).entrants) == 5


def test_it_takes_4_to_64_people():
    with refused(TOO_FEW):
        begun(signed_up(3))
    with refused(TOURNAMENT_FULL):
        signed_up(65)
    assert len(begun(signed_up(64)).unplayed) == 16


def test_a_moderator_stands_in_for_the_organiser_unless_they_play():
    cup = begun(signed_up(4))
    assert rounds.cancel(cup, Manager(50, SERVER)).phase is Phase.CANCELLED
    for by in (Manager(1, SERVER), Manager(50), Manager(50, SERVER + 1)):
        with refused(NOT_ORGANISER):
            rounds.cancel(cup, by)


def test_who_withdraws_may_sign_up_again_and_who_is_removed_may_not():
    cup = rounds.remove(entering.withdraw(signed_up(4), 1), HOST, 2)
    assert enter(cup, 1).entrant(1)
    with refused(REMOVED_FROM_TOURNAMENT):
        enter(cup, 2)


def test_a_leader_who_leaves_has_no_place_and_is_not_seated_again():
    cup = played(entering.withdraw(begun(signed_up(5)), 1), {1: 4})
    assert [*board(cup).items()][-1] == (1, (None, 7, 4))
    assert len(cup.unplayed) == 1


@pytest.mark.parametrize("typed", ["x" * 41, "\u200b", "a\u202eb"])
def test_a_name_is_short_and_visible(typed):
    assert entering.name_from("  Cuma \n gecesi 👨‍👩‍👧 ") == "Cuma gecesi 👨‍👩‍👧"
    with refused(BAD_NAME):
        entering.name_from(typed)
