"""Honest leagues and rating farms, played through the real store."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from math import log
from random import Random
from typing import NamedTuple

from okeybot.features.scores.model.ratings import FIRST_RATING
from okeybot.tables import MatchResult, Options, Participant, Role, Stage, TableInfo
from testkit.store.stores import Store

START = datetime(2026, 3, 1, tzinfo=UTC)

TURNS = 10  # for each seat, in a match

FARMER, LEAGUE, STEP = 1, 12, 40  # STEP: Elo points between neighbours in the league

_ids = count(1)


class Conduct(NamedTuple):
    turns: int = TURNS  # played by the person
    leaves: bool = False
    fresh: bool = False  # new accounts for every match


FARMS = {
    "join and leave": Conduct(0, leaves=True),
    "idle": Conduct(0),
    "leave after half": Conduct(TURNS // 2, leaves=True),
    "lose on purpose": Conduct(),
    "lose on purpose, new accounts": Conduct(fresh=True),
}


async def play(
    store: Store, server: int, people: Sequence[tuple[int, Conduct]], at: datetime
) -> dict[int, int]:
    """A match that ends in the order of its seats. Gives the ratings that it moved."""
    sitters = tuple(
        Participant(person, str(person), seat, Role.LEFT if conduct.leaves else Role.SEATED)
        for seat, (person, conduct) in enumerate(people)
    )
    info = TableInfo(next(_ids), server, 1, "en", Options(hints=False), Stage.CLOSED, at, sitters)
    throws = [
        f"{'person' if turn < conduct.turns else 'computer'} {seat} throw R1"
        for seat, (_person, conduct) in enumerate(people)
        for turn in range(TURNS)
    ]
    await store.tables.save(info.id, info=info, lines=list(enumerate(throws)))
    result = MatchResult(info, (5, 3, 2, 1), (0,), sitters, True, at)
    await store.tables.save(info.id, results=[result])
    changes = await store.records.rating_changes(info.id)
    return {change.person_id: change.after for change in changes}


async def farm(store: Store, spare: Conduct, matches: int) -> int:
    """The most that the farmer is up at any moment of the day."""
    server, best = next(_ids), FIRST_RATING
    for number in range(matches):
        first = FARMER + 1 + 3 * number * spare.fresh
        people = [(FARMER, Conduct()), *((first + n, spare) for n in range(3))]
        after = await play(store, server, people, START + timedelta(days=number / matches))
        best = max(best, after.get(FARMER, 0))
    return best - FIRST_RATING


async def league(store: Store, days: int, size: int = LEAGUE, step: int = STEP) -> list[int]:
    """Ratings from the weakest to the strongest, after three matches each on every day."""
    server, random, ratings = next(_ids), Random(1), {}

    def form(person: int) -> float:  # noise that gives any two the odds of Elo's formula
        return person * step * log(10) / 400 - log(random.expovariate(1))

    for number in range(3 * days):
        order = random.sample(range(1, size + 1), size)
        for first in range(0, size, 4):
            ranked = sorted(order[first : first + 4], key=form, reverse=True)
            people = [(person, Conduct()) for person in ranked]
            ratings |= await play(store, server, people, START + timedelta(days=number // 3))
    return [ratings[person] for person in sorted(ratings)]
