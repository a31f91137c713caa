"""Tournaments at each phase as values, and a director that works without Discord."""

from dataclasses import replace
from datetime import timedelta

from okeybot.features.tournaments.model import (
    Manager,
    Phase,
    Tournament,
    drafting,
    entering,
    rounds,
)
from okeybot.features.tournaments.service.director import Director
from okeybot.tables import Member, Options
from testkit.scenes import CHANNEL, NOW, SERVER

HOST = Manager(99)


def drafted(options=None, **format_):
    draft = Tournament(
        7, SERVER, CHANNEL, HOST.id, "en", Options.of(**options or {}), NOW, NOW, NOW
    )
    return replace(draft, **format_)


def signed_up(count, options=None, **format_):
    return enter(drafting.post(drafted(options, **format_), HOST, CHANNEL), *range(1, count + 1))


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


class Hall:
    """Directs an evening's tournaments, and keeps what would be posted. It outlives restarts."""

    def __init__(self, evening):
        self.evening = evening
        self.sent = []  # (tournament, post), in order
        self.removed = []
        self.leavers = set()  # people who have left the server

    async def open(self):
        app = self.evening.app
        self.director = Director(app.core, app.tournaments, app.lobbies, self)
        app.core.tables.subscribe(self.director)
        await app.core.scheduler.run("direct", self.director.resume)
        await self.evening.wait(1)

    async def restart(self, down=0):
        """`down` seconds pass with no bot."""
        await self.evening.close()
        self.evening.app = None
        self.evening.passed += down
        await self.evening.restart()
        await self.open()

    def posted(self, kind):
        return [cup for cup, post in self.sent if post.kind is kind]

    def show(self, tournament):
        pass

    async def room_for(self, tournament, fixture):
        return tournament.channel_id

    async def channel_for(self, night):
        return night.channel_id

    async def gone(self, server_id, people):
        return self.leavers & {*people}

    async def send(self, tournament, post):
        earlier = [(cup.id, each) for cup, each in self.sent]
        if not (post in tournament.posts and (tournament.id, post) in earlier):
            self.sent.append((tournament, post))
        return 1

    async def remove(self, tournament, post):
        self.removed.append(post)
