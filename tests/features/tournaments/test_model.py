"""A tournament's steps, with results that are simply given."""

from dataclasses import replace
from datetime import timedelta

import pytest

from okeybot.features.tournaments.model import (
    Manager,
    Out,
    Phase,
    drafting,
    entering,
    rounds,
    seating,
)
from okeybot.features.tournaments.model.drafting import BAD_NAME, TOO_LATE_TO_CHANGE
from okeybot.features.tournaments.model.entering import (
    MANAGED_IT,
    NO_LATE_PLACE,
    REMOVED_FROM_TOURNAMENT,
    TOURNAMENT_FULL,
)
from okeybot.features.tournaments.model.rounds import TOO_FEW
from okeybot.features.tournaments.model.standings import podium, standings
from okeybot.features.tournaments.model.values import NOT_ORGANISER, PLAYS_IN_IT
from okeybot.features.tournaments.screens.results import standings_parts, tell_lot
from okeybot.tables import Member
from okeybot.text import translator
from testkit.refusals import refused
from testkit.scenes import NOW, SERVER
from testkit.screens.tournaments import view_of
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
    cup = begun(signed_up(16, rounds=1))
    best = [cup.on_side(fixture.sides[0])[0].id for fixture in cup.unplayed]
    cup = played(cup, dict(zip(best, (4, 3, 2, 1), strict=True)))
    (final,) = cup.unplayed
    assert {each.id for each in seating.players(cup, final)} == set(best)
    cup = played(cup, dict(zip(best, (0, 0, 1, 3), strict=True)))
    assert [*board(cup)][:4] == [best[3], best[2], best[0], best[1]]
    assert f"1. P{best[3]}: Final 3, Points 7" in standings_parts(view_of(cup), translator())[1].alt
    assert not cup.lot


@pytest.mark.parametrize(
    ("people", "chosen", "final"),
    [(7, {}, False), (8, {}, True), (8, {"final_if_many": False}, False)],
)
def test_eight_people_get_a_final_unless_the_organiser_has_chosen(people, chosen, final):
    assert begun(signed_up(people, **chosen)).final is final


def test_a_tie_at_the_cut_is_settled_by_a_lot_that_everyone_is_told_of():
    cup = begun(signed_up(8, rounds=1))
    one, other = ([cup.on_side(side)[0].id for side in each.sides] for each in cup.unplayed)
    cup = played(cup, {one[0]: 5, other[0]: 5, one[1]: 1, one[2]: 1, other[1]: 1, other[2]: 1})
    level = {*one[1:3], *other[1:3]}
    finalists = {each.id for each in seating.players(cup, cup.unplayed[0])}
    through, out = tell_lot(cup, translator()).split("Out")
    assert len(level & finalists) == 2 and {one[0], other[0]} < finalists
    assert all(f"P{n}" in (through if n in finalists else out) for n in level)


def test_a_voided_table_counts_for_nobody():
    cup = played(played(begun(signed_up(4, rounds=2)), {1: 1}), {2: 9})
    assert podium(cup)[0].people[0].id == 2
    cup = rounds.void(cup, cup.fixtures[1].table_id)
    assert board(cup)[1] == (1, 7, 1) and board(cup)[2] == (2, 3, 0)
    assert not podium(rounds.void(cup, cup.fixtures[0].table_id))


def test_a_latecomer_takes_a_computers_place_from_the_next_round():
    cup = enter(begun(signed_up(6, rounds=2)), 7, 8)
    assert cup.fixture_of(7) is None
    with refused(NO_LATE_PLACE):
        enter(cup, 9)
    cup = played(entering.withdraw(cup, 8, sure=False), {})
    assert cup.fixture_of(7) and sum(len(seating.players(cup, f)) for f in cup.unplayed) == 7
    with refused(NO_LATE_PLACE):  # in the last round
        enter(cup, 8)


@pytest.mark.parametrize("by", [HOST, Manager(50, SERVER)])
def test_a_manager_cannot_clear_the_way_and_then_join_late(by):
    cup, manager = played(begun(signed_up(6)), {1: 3}), Member(by.id, "Mod")
    assert entering.admit(cup, manager, by.moderates).entrant(by.id)
    for cleared in (rounds.remove(cup, by, 1), rounds.void(cup, cup.fixtures[0].table_id)):
        assert entering.admit(cleared, Member(7, "P7"), None).entrant(7)
        with refused(MANAGED_IT):
            entering.admit(cleared, manager, by.moderates)


def test_whoever_lets_a_computer_play_every_round_has_no_place_or_medal():
    cup = begun(signed_up(4, rounds=1))
    idle = tuple(cup.entrant(n).side for n in (1, 2, 3))
    cup = played(cup.with_fixture(cup.fixtures[0].table_id, absent=idle), {1: 3})
    assert [each.people[0].id for each in podium(cup)] == [4] and board(cup)[1] == (None, 0, 3)


def test_late_partners_first_join_whoever_has_none():
    cup = played(enter(begun(signed_up(5, {"partners": True})), 6, 7, 8), {})
    assert cup.entrant(6).side == cup.entrant(5).side and cup.entrant(7).side == cup.entrant(8).side
    assert [sorted(p.seat for p in seating.players(cup, f)) for f in cup.unplayed] == [
        [0, 1, 2, 3]
    ] * 2


def test_a_barred_partner_is_not_on_the_podium():
    cup = begun(signed_up(4, {"partners": True}, rounds=1))
    cup = played(entering.bar(cup, 2), {1: 3})
    assert [each.id for each in podium(cup)[0].people] == [1] and cup.entrant(2).out is Out.REMOVED


def test_a_check_in_that_was_begun_early_and_fails_returns_to_the_date():
    planned = signed_up(6, starts_at=NOW + timedelta(days=3))
    cup = later(enter(rounds.begin(planned, HOST, Phase.SIGN_UP), 1, 2), minutes=5)
    assert replace(cup, since=NOW) == planned
    assert begun(planned).phase is Phase.PLAYING


def test_the_set_up_can_change_until_the_check_in():
    cup = drafting.revise(signed_up(4), Manager(50, SERVER), starts_at=NOW + timedelta(hours=2))
    assert len(cup.entrants) == 4 and later(cup, minutes=109).phase is Phase.SIGN_UP
    with refused(TOO_LATE_TO_CHANGE):
        drafting.revise(later(cup, minutes=110), HOST, rounds=1)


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
    assert len(rounds.run_due(rounds.begin(cup, HOST, Phase.CHECK_IN)).entrants) == 4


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


def test_a_moderator_stands_in_for_the_organiser():
    cup = begun(signed_up(4))
    assert rounds.cancel(cup, Manager(50, SERVER)).phase is Phase.CANCELLED
    for by in (Manager(1), Manager(50), Manager(50, SERVER + 1)):
        with refused(NOT_ORGANISER):
            rounds.cancel(cup, by)


@pytest.mark.parametrize("by", [HOST, Manager(1, SERVER)])
def test_once_it_has_begun_nobody_manages_a_tournament_that_they_play_in(by):
    waiting = enter(signed_up(4), HOST.id)
    cup = begun(rounds.remove(waiting, by, 4))
    for each in (cup, entering.withdraw(cup, by.id)):
        for step, *more in ((rounds.cancel,), (rounds.remove, by.id), (rounds.end_round, 1)):
            with refused(PLAYS_IN_IT):
                step(each, by, *more)


def test_who_withdraws_may_sign_up_again_and_who_is_removed_may_not():
    cup = rounds.remove(entering.withdraw(signed_up(4), 1), HOST, 2)
    assert enter(cup, 1).entrant(1)
    with refused(REMOVED_FROM_TOURNAMENT):
        enter(cup, 2)
    with refused(REMOVED_FROM_TOURNAMENT):
        enter(begun(enter(cup, 1, 5, 6)), 2)


def test_a_leader_who_leaves_has_no_place_and_is_not_seated_again():
    cup = played(entering.withdraw(begun(signed_up(5)), 1), {1: 4})
    assert [*board(cup).items()][-1] == (1, (None, 7, 4))
    assert len(cup.unplayed) == 1


@pytest.mark.parametrize("typed", ["x" * 41, "\u200b", "a\u202eb"])
def test_a_name_is_short_and_visible(typed):
    assert drafting.name_from("  Cuma \n gecesi 👨‍👩‍👧 ") == "Cuma gecesi 👨‍👩‍👧"
    with refused(BAD_NAME):
        drafting.name_from(typed)
