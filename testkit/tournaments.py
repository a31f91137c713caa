"""Tournaments at each phase, as values."""

from dataclasses import replace
from datetime import timedelta

from okeybot.features.tournaments.model import Manager, Phase, Tournament, entering, rounds
from okeybot.tables import Member, Options
from testkit.scenes import CHANNEL, NOW, SERVER

HOST = Manager(99)


def signed_up(count, options=None, **format_):
    draft = Tournament(
        7, SERVER, CHANNEL, HOST.id, "en", Options.of(**options or {}), NOW, NOW, NOW
    )
    cup = entering.post(replace(draft, **format_), HOST.id, CHANNEL)
    return enter(cup, *range(1, count + 1))


def enter(cup, *people):
    for each in people:
        cup = rounds.run_due(entering.sign_up(cup, Member(each, f"P{each}")))
    return cup


def begun(cup):
    return enter(rounds.begin(cup, HOST, Phase.SIGN_UP), *(each.id for each in cup.remaining))


def later(cup, **time):
    return rounds.run_due(replace(cup, now=cup.now + timedelta(**time)))


def played(cup, scores):
    """The round ends with these scores by person, and 0 for all others."""
    for fixture in cup.unplayed:
        sides = (cup.on_side(side) for side in fixture.sides)
        by_seat = tuple(scores.get(people[0].id, 0) if people else 0 for people in sides)
        cup = cup.with_fixture(fixture.table_id, scores=by_seat)
    return later(rounds.run_due(cup), seconds=30)
