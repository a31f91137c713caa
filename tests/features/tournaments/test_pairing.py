from collections import Counter
from itertools import combinations
from random import Random

import pytest

from okeybot.features.tournaments.model.pairing import pair


def rounds_of(count, rounds, size=4, seed=0):
    past, chance = [], Random(seed)
    for _ in range(rounds):
        past.append(pair(range(count), size, past, chance))
    return past


def most_meetings(past):
    tables = (table for seating in past for table in seating)
    return max(Counter(two for table in tables for two in combinations(sorted(table), 2)).values())


def computers_faced(past, size=4):
    faced = Counter()
    for table in (table for seating in past for table in seating):
        faced.update(dict.fromkeys(table, size - len(table)))
    return faced.values()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rounds", [4, 5])
def test_of_sixteen_people_nobody_meets_twice(rounds, seed):
    assert most_meetings(rounds_of(16, rounds, seed=seed)) == 1


@pytest.mark.parametrize("count", [13, 14, 15, 17, 20, 23, 24, 32, 36, 50, 64])
def test_from_thirteen_people_up_four_rounds_bring_only_new_opponents(count):
    assert most_meetings(rounds_of(count, 4)) == 1


@pytest.mark.parametrize(("pairs", "rounds"), [(4, 3), (5, 5), (6, 5), (8, 7), (32, 8)])
def test_pairs_meet_new_pairs_and_take_turns_against_computers(pairs, rounds):
    past = rounds_of(pairs, rounds, size=2)
    assert most_meetings(past) == 1
    assert max(computers_faced(past, size=2)) == pairs % 2


@pytest.mark.parametrize("count", [*range(4, 15), 33])
def test_everyone_sits_once_a_round_and_computers_are_spread_over_the_tables(count):
    for seating in rounds_of(count, 2):
        sizes = [len(table) for table in seating]
        assert sorted(side for table in seating for side in table) == [*range(count)]
        assert len(sizes) == -(-count // 4) and max(sizes) - min(sizes) <= 1


@pytest.mark.parametrize("count", [7, 15, 19, 30, 63])
def test_computers_are_spread_over_the_people_too(count):
    faced = computers_faced(rounds_of(count, 4))
    assert max(faced) - min(faced) <= 2 if count < 30 else max(faced) == 1


def test_a_field_that_shrinks_still_meets_new_people():
    past = rounds_of(24, 2)
    past.append(pair(range(3, 24), 4, past, Random(0)))
    assert most_meetings(past) == 1
