"""Checking and carrying out a moderator's decisions. Nobody moderates what they play in."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from okeybot.core.core import Core
from okeybot.core.locks import Locks
from okeybot.db.database import Database
from okeybot.features.moderation.model import ModAction, ModLogEntry, Named, bar_mark
from okeybot.features.moderation.store import ModerationStore
from okeybot.features.play.service.matches import ModeratorCheck
from okeybot.features.scores.store.records import ScoreStore
from okeybot.rules import Refusal
from okeybot.tables import Member, Role, Table, TableInfo, seats
from okeybot.tables.refusals import PERSON_GONE
from okeybot.text import N_

BARRED = N_("You are barred from this server's tables: ask a moderator.")
ONESELF = N_("You cannot do that to yourself: ask another moderator.")
OWN_MATCH = N_("That is a match of your own: ask another moderator.")
OWN_CONTEST = N_("You play in that tournament or daily deal too: ask another moderator.")
RIVAL = N_("You are in a running tournament with them: ask another moderator, or wait for its end.")
NO_MATCH = N_("That match is not on record in this server.")
STILL_RUNNING = N_("That match is still running: close it with `/okey end` first.")
OLD_SEASON = N_("That match belongs to a closed season, whose results are final.")
DONE_ALREADY = N_("That has been done already.")

Rivalry = Callable[[int, int, int], Awaitable[bool]]
"""Whether, in a server, a bar on the second of two people would rid the first of a rival."""


async def check_not_barred(database: Database, server_id: int | None, person_id: int) -> None:
    if server_id and await ModerationStore(database).is_barred(server_id, person_id):
        raise Refusal(BARRED)


class Moderation:
    def __init__(
        self,
        core: Core,
        moderator_checks: Sequence[ModeratorCheck] = (),
        rivalries: Sequence[Rivalry] = (),
    ) -> None:
        self.store, self._scores = ModerationStore(core.database), ScoreStore(core.database)
        self._moderator_checks, self._rivalries = moderator_checks, rivalries
        self._tables, self._table_store, self._locks = core.tables, core.table_store, Locks()

    async def matches_of(self, server_id: int, person_id: int) -> list[TableInfo]:
        """The running matches in which someone has a seat."""
        tables = await self._tables_of(server_id, person_id)
        return [each.info for each in tables if each.match and each.has(person_id)]

    async def check(
        self, server_id: int, moderator_id: int, kind: ModAction, person_id: int, table_id: int
    ) -> None:
        """Refuse as `rule` would, and change nothing."""
        if kind is ModAction.VOID:
            return await self._check_void(server_id, moderator_id, table_id)
        if kind is ModAction.REMOVE:
            table = _removed(server_id, moderator_id, person_id, await self._tables.get(table_id))
            return await self._check_contest(table.info, moderator_id)
        if moderator_id == person_id:
            raise Refusal(ONESELF)
        known = await self.store.profile(server_id, person_id)
        due = {ModAction.BAR: not known.barred, ModAction.LIFT: known.barred}
        if not due.get(kind, known.on_boards):
            raise Refusal(DONE_ALREADY)
        for are_rivals in self._rivalries if kind is ModAction.BAR else ():
            if await are_rivals(server_id, moderator_id, person_id):
                raise Refusal(RIVAL)

    async def rule(
        self,
        server_id: int,
        moderator: Member,
        kind: ModAction,
        person_id: int,
        table_id: int,
        name: str | None = None,
    ) -> None:
        """Carry out a decision and log it. A `name` is kept for someone who is not on record."""
        async with self._locks[server_id]:
            await self.check(server_id, moderator.id, kind, person_id, table_id)
            if kind is ModAction.REMOVE:
                step = partial(_removed, server_id, moderator.id, person_id)
                await self._tables.change(table_id, step)
            entry = ModLogEntry(
                kind,
                Named(*moderator),
                Named(person_id, name),
                table_id or None,
                self._tables.now(),
            )
            await self.store.carry_out(server_id, entry)
        for subscriber in self._tables.subscribers:
            if kind is ModAction.BAR:
                await subscriber.barred(server_id, person_id)
            elif kind is ModAction.VOID:
                await subscriber.voided(table_id)
        if kind is ModAction.BAR:
            for table in await self._tables_of(server_id, person_id):
                with suppress(Refusal):  # they have gone meanwhile
                    await self._tables.change(table.id, partial(_kept_out, person_id))

    async def check_lift(self, server_id: int, moderator_id: int, mark: str) -> None:
        """Refuse as `lift` would, and change nothing."""
        if mark == bar_mark(server_id, moderator_id):
            raise Refusal(ONESELF)
        if not await self.store.has_bar(server_id, mark):
            raise Refusal(DONE_ALREADY)

    async def lift(self, server_id: int, moderator: Member, mark: str) -> None:
        """Lift the bar on someone who has erased their data."""
        async with self._locks[server_id]:
            await self.check_lift(server_id, moderator.id, mark)
            now = self._tables.now()
            entry = ModLogEntry(ModAction.LIFT, Named(*moderator), Named(None), None, now)
            await self.store.carry_out(server_id, entry, mark)

    async def _tables_of(self, server_id: int, person_id: int) -> list[Table]:
        tables = await self._tables.all_of(person_id)
        return [each for each in tables if each.info.server_id == server_id]

    async def _check_void(self, server_id: int, moderator_id: int, table_id: int) -> None:
        match = await self._scores.match(table_id)
        if match is None or match.server_id != server_id:
            raise Refusal(NO_MATCH)
        if match.void:
            raise Refusal(DONE_ALREADY)
        if match.person(moderator_id):
            raise Refusal(OWN_MATCH)
        if match.contest and (stored := await self._table_store.load(table_id)):
            await self._check_contest(stored[0], moderator_id)
        if match.running:
            raise Refusal(STILL_RUNNING)
        if not await self.store.in_this_season(server_id, table_id):
            raise Refusal(OLD_SEASON)

    async def _check_contest(self, info: TableInfo, moderator_id: int) -> None:
        """Refuse a moderator whose own place in a contest depends on this table."""
        if info.contest and await self.store.sat_in(info.contest, moderator_id):
            raise Refusal(OWN_CONTEST)
        for check in self._moderator_checks:
            await check(info, moderator_id)


def _removed(server_id: int, moderator_id: int, person_id: int, table: Table) -> Table:
    if table.has(moderator_id, Role.SEATED, Role.LEFT, *seats.WAITING):
        raise Refusal(OWN_MATCH)
    if table.info.server_id != server_id or table.closed or not table.has(person_id):
        raise Refusal(PERSON_GONE)
    return seats.leave(table, person_id, sent_off=True)


def _kept_out(person_id: int, table: Table) -> Table:
    """End a barred person's place in a lobby or their wish for a seat, but no match of theirs."""
    return table if table.match and table.has(person_id) else seats.leave(table, person_id)
