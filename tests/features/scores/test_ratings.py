from datetime import timedelta
from itertools import pairwise

import pytest

from okeybot.features.scores.model.ratings import Duel, Rating
from testkit import farming
from testkit.farming import FARMS, START, Conduct
from testkit.store.databases import sqlite_only


@sqlite_only
@pytest.mark.parametrize("name", ["join and leave", "idle"])
async def test_nobody_gains_from_people_who_did_not_play(store, name):
    assert await farming.farm(store, FARMS[name], 5) == 0


@sqlite_only
@pytest.mark.parametrize("name", list(FARMS)[2:])
async def test_no_farm_gains_thirty_points_in_a_day(store, name):
    assert 20 < await farming.farm(store, FARMS[name], 8) < 30


@sqlite_only
async def test_honest_players_come_out_in_order(store):
    ratings = await farming.league(store, days=10, size=4, step=200)
    assert ratings == sorted(set(ratings))


async def test_half_of_the_match_is_enough_to_gain_from_and_a_leaver_always_loses(store):
    async def after(server, turns):
        people = [(1, Conduct()), (2, Conduct(turns, leaves=True))]
        return await farming.play(store, server, people, START)

    assert await after(1, farming.TURNS // 2 - 1) == {2: 994}
    assert await after(2, farming.TURNS // 2) == {1: 1006, 2: 994}


def test_meetings_count_for_less_and_less_until_the_next_day():
    day, win = START.date(), [Duel(2, 1000, 1)]
    ratings = [Rating()]
    for _ in range(6):
        ratings.append(ratings[-1].after(win, day))
    gains = [after.points - before.points for before, after in pairwise(ratings)]
    assert all(0 < later < 0.7 * earlier for earlier, later in pairwise(gains))
    assert ratings[-1].after(win, day + timedelta(days=1)).points - ratings[-1].points > 5
