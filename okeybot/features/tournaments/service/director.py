"""Runs the tournaments. The store holds what has been decided, and all else is made to follow.

Each part of that can be done twice without harm, so after a crash it is simply done again.
"""

import asyncio
import logging
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol

from okeybot.core.core import Core
from okeybot.core.scheduler import RETRY_AFTER
from okeybot.core.subscriber import Subscriber
from okeybot.core.tables import WAKE_EVERY
from okeybot.db.errors import Unreadable
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.tournaments.model import (
    Fixture,
    Out,
    Phase,
    Post,
    Tournament,
    TournamentStep,
    entering,
    posts,
    rounds,
    seating,
)
from okeybot.features.tournaments.model.values import TournamentContest
from okeybot.features.tournaments.service.tournaments import TOURNAMENT_GONE, Tournaments
from okeybot.rules import Refusal
from okeybot.tables import Role, Table

log = logging.getLogger(__name__)

LOOK_EVERY = timedelta(minutes=1)  # in a round: a table that is set aside tells nobody
ROLL_EVERY = timedelta(hours=6)  # during the sign-up
ROLL_CALLED = (Phase.SIGN_UP, Phase.CHECK_IN, Phase.PLAYING, Phase.FINISHED)


class TournamentNotifier(Protocol):
    """What the director needs of the place where tournaments are held."""

    def show(self, tournament: Tournament) -> None:
        """Bring the tournament's own message up to date, without waiting."""

    async def room_for(self, tournament: Tournament, fixture: Fixture) -> int:
        """Return the channel for a table."""

    async def channel_for(self, night: Tournament) -> int:
        """Return the channel for a weekly night's sign-up."""

    async def gone(self, server_id: int, people: Sequence[int]) -> set[int]:
        """Return the people who have left a server. In doubt, they have not."""

    async def send(self, tournament: Tournament, post: Post) -> int | None:
        """Send a post unless an earlier try did. Return its id, 0 for none, or None to retry."""

    async def remove(self, tournament: Tournament, post: Post) -> None:
        """Take a post down."""


class Director(Subscriber):
    def __init__(
        self, core: Core, tournaments: Tournaments, lobbies: Lobbies, notifier: TournamentNotifier
    ) -> None:
        self._tournaments, self._lobbies, self._notifier = tournaments, lobbies, notifier
        self._tables, self._admission, self._scheduler = core.tables, core.admission, core.scheduler
        self._again: dict[int, bool] = {}  # those being worked on, and whether there is news since
        self._seating: set[int] = set()  # tables that are on their way
        self._rolls: dict[int, Hashable] = {}  # the stage of each tournament's last roll call
        tournaments.subscribe(lambda tournament: self._wake(tournament.id))

    async def resume(self) -> None:
        found = await self._tournaments.store.with_work()
        for place, each in enumerate(n for n in found if self._tables.owns(found[n])):
            self._scheduler.after(("resume", each), place * WAKE_EVERY, partial(self._resume, each))

    def changed(self, table: Table, before: Table | None) -> None:
        contest = table.info.contest
        if (
            isinstance(contest, TournamentContest)
            and before
            and _progress(before) != _progress(table)
        ):
            self._wake(contest.id)

    async def _resume(self, tournament_id: int) -> None:
        with suppress(Unreadable, Refusal):
            await self._tournaments.change(tournament_id, rounds.after_outage)
        self._wake(tournament_id)

    def _wake(self, tournament_id: int) -> None:
        if tournament_id in self._again:
            self._again[tournament_id] = True
        else:
            job = partial(self._work, tournament_id)
            self._scheduler.start(self._scheduler.run(("tournament", tournament_id), job))

    async def _work(self, tournament_id: int) -> None:
        """Advance a tournament until there is no news. It has one worker at a time."""
        key, again = ("tournament", tournament_id), partial(self._work, tournament_id)
        at_work, self._again[tournament_id] = tournament_id in self._again, True
        if at_work:
            return
        try:
            while self._again[tournament_id]:
                self._again[tournament_id] = False
                self._scheduler.cancel(key)
                if moment := await self._advance(tournament_id):
                    self._scheduler.at(key, moment, again)
        except Unreadable:
            log.error("Tournament %s is unreadable, and stays as it is", tournament_id)
        except Refusal as refusal:
            if refusal.sentence != TOURNAMENT_GONE:  # so it was a table that has just closed
                self._scheduler.after(key, RETRY_AFTER, again)
        finally:
            del self._again[tournament_id]

    async def _advance(self, tournament_id: int) -> datetime | None:
        """Do all that is due, and return when to look again."""
        tournament = await self._run_due(await self._tournaments.get(tournament_id))
        self._notifier.show(tournament)
        if tournament.deadline is None:
            self._rolls.pop(tournament_id, None)
            return None
        for fixture in tournament.unplayed:
            await self._tend(tournament, fixture)
        if not await self._keep_posts(await self._tournaments.get(tournament_id)):
            return tournament.now + timedelta(seconds=RETRY_AFTER)
        if not (tournament.unplayed or (tournament.gathering and tournament.entrants)):
            return tournament.deadline
        look = tournament.now + (LOOK_EVERY if tournament.unplayed else ROLL_EVERY)
        return min(tournament.deadline, look) if tournament.deadline > tournament.now else look

    async def _run_due(self, tournament: Tournament) -> Tournament:
        """Take the steps that are due. Each new stage is entered without those who are gone."""
        due = await asyncio.to_thread(rounds.run_due, tournament)
        period = due.now.timestamp() // ROLL_EVERY.total_seconds()
        stage = due.phase, period if due.phase is Phase.SIGN_UP else due.round
        steps: list[TournamentStep] = []
        if tournament.phase is Phase.PLANNED and due.phase is not Phase.PLANNED:
            steps.append(partial(replace, channel_id=await self._notifier.channel_for(due)))
        if due.phase in ROLL_CALLED and not tournament.over and self._rolls.get(due.id) != stage:
            steps += await self._roll_call(due)
        if steps or due != tournament:
            step = partial(_run, [*steps, rounds.run_due])
            tournament = await self._tournaments.change(due.id, step)
        self._rolls[due.id] = stage
        return tournament

    async def _roll_call(self, tournament: Tournament) -> list[TournamentStep]:
        """The steps that take out those who are barred or have left the server."""
        server_id, people = tournament.server_id, [e.id for e in tournament.remaining if e.id]
        gone = await self._notifier.gone(server_id, people)
        steps: list[TournamentStep] = []
        for each in people:
            try:
                await self._admission.check_welcome(server_id, each)
            except Refusal:
                steps.append(partial(entering.bar, person_id=each))
        return [*steps, *(partial(entering.drop, person_id=each, why=Out.LEFT) for each in gone)]

    async def _keep_posts(self, tournament: Tournament) -> bool:
        """Send the posts that are wanted, and remove the others. False if one is to be retried."""
        change = partial(self._tournaments.change, tournament.id)
        wanted, done = [*posts.wanted(tournament)], True
        for post in wanted:
            if post not in tournament.posts:
                await change(partial(posts.note, post=post))
            elif tournament.posts[post].id is not None:
                continue
            if (found := await self._notifier.send(tournament, post)) is None:
                done = False
            else:
                await change(partial(posts.note, post=post, discord_id=found))
        for post, sent in tournament.posts.items():
            if post not in wanted and sent.id != 0:
                await self._notifier.remove(tournament, post)
                await change(partial(posts.note_removal, post=post))
        return done

    async def _tend(self, tournament: Tournament, fixture: Fixture) -> None:
        """Make a table follow its tournament, and bring back what happened there."""
        table_id, change = fixture.table_id, partial(self._tournaments.change, tournament.id)
        if table_id in self._seating:
            return
        if (table := await self._tables.find(table_id)) is None:
            if fixture.channel_id or seating.stopped(tournament):
                await change(partial(seating.note_lost, table_id=table_id))
            else:  # on its own, so that a table that has to wait holds up no other
                self._seating.add(table_id)
                job = partial(self._seat, tournament, fixture)
                self._scheduler.start(self._scheduler.run(("seat", table_id), job))
            return
        if seating.directed(table, tournament) is not table:
            table = await self._tables.change(table_id, lambda t: seating.directed(t, tournament))
        if fixture.channel_id is None:
            await change(
                partial(rounds.seated, table_id=table_id, channel_id=table.info.channel_id)
            )
        if seating.note_leavers(tournament, table.info) is not tournament:
            await change(partial(seating.note_leavers, info=table.info))
        if table.closed:
            entries = await self._tables.log_of(table_id)
            await change(partial(seating.note_result, table=table, log=entries))

    async def _seat(self, tournament: Tournament, fixture: Fixture) -> None:
        await self._admission.wait_for_room()
        channel_id = await self._notifier.room_for(tournament, fixture)
        tournament = await self._tournaments.get(tournament.id)
        if not seating.stopped(tournament):
            people = seating.players(tournament, fixture)
            busy = [p.id for p in people if await self._tournaments.is_busy(p.id, tournament)]
            # If someone sits down elsewhere just now, the store refuses this, and it is retried.
            await self._lobbies.seat(seating.table_info(tournament, fixture, channel_id, busy))
        self._seating.remove(fixture.table_id)
        self._wake(tournament.id)


def _progress(table: Table) -> Hashable:
    """The facts of a table that its tournament follows."""
    return table.closed, len(table.info.people(Role.LEFT)), table.hand_number, table.dealt.scores


def _run(steps: list[TournamentStep], tournament: Tournament) -> Tournament:
    for step in steps:
        tournament = step(tournament)
    return tournament
