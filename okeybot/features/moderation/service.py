"""What moderators can do about a member or a match."""

from contextlib import suppress
from functools import partial

from okeybot.core.core import Core
from okeybot.core.locks import Locks
from okeybot.db.database import Database
from okeybot.features.moderation.model import ModAction, ModLogEntry, Named
from okeybot.features.moderation.store import ModerationStore
from okeybot.features.scores.store.records import ScoreStore
from okeybot.rules import Refusal
from okeybot.tables import Member, Role, Table, TableInfo, seats
from okeybot.tables.refusals import PERSON_GONE
from okeybot.text import N_

BARRED = N_("You are barred from this server's tables: ask a moderator.")
ONESELF = N_("You cannot do that to yourself: ask another moderator.")
MODERATORS_OWN_MATCH = N_("That is a match of your own: ask another moderator.")
NO_MATCH = N_("That match is not on record in this server.")
STILL_RUNNING = N_("That match is still running: close it with `/okey end` first.")
OLD_SEASON = N_("That match belongs to a closed season, whose results are final.")
DONE_ALREADY = N_("That has been done already.")


async def check_not_barred(database: Database, server_id: int | None, person_id: int) -> None:
    if server_id and await ModerationStore(database).is_barred(server_id, person_id):
        raise Refusal(BARRED)


class Moderation:
    def __init__(self, core: Core) -> None:
        self.store, self._scores = ModerationStore(core.database), ScoreStore(core.database)
        self._tables, self._locks = core.tables, Locks()

    async def matches_of(self, server_id: int, person_id: int) -> list[TableInfo]:
        """The running ones that they sit in."""
        tables = await self._tables_of(server_id, person_id)
        return [each.info for each in tables if each.match and each.has(person_id)]

    async def check(
        self, server_id: int, moderator_id: int, measure: ModAction, person_id: int, table_id: int
    ) -> None:
        """Refuse as `rule` would, before the moderator is asked whether they are sure."""
        if measure is ModAction.VOID:
            return await self._check_void(server_id, moderator_id, table_id)
        if measure is ModAction.REMOVE:
            _removed(server_id, moderator_id, person_id, await self._tables.get(table_id))
            return
        if moderator_id == person_id:
            raise Refusal(ONESELF)
        known = await self.store.profile(server_id, person_id)
        due = {ModAction.BAR: not known.barred, ModAction.LIFT: known.barred}
        if not due.get(measure, known.on_boards):
            raise Refusal(DONE_ALREADY)

    async def rule(
        self, server_id: int, moderator: Member, measure: ModAction, person_id: int, table_id: int
    ) -> None:
        async with self._locks[server_id]:
            await self.check(server_id, moderator.id, measure, person_id, table_id)
            if measure is ModAction.REMOVE:
                step = partial(_removed, server_id, moderator.id, person_id)
                await self._tables.change(table_id, step)
            ruling = ModLogEntry(
                measure, Named(*moderator), Named(person_id), table_id or None, self._tables.now()
            )
            await self.store.carry_out(server_id, ruling)
        for subscriber in self._tables.subscribers:
            if measure is ModAction.BAR:
                await subscriber.barred(server_id, person_id)
            elif measure is ModAction.VOID:
                await subscriber.voided(table_id)
        if measure is ModAction.BAR:
            for table in await self._tables_of(server_id, person_id):
                with suppress(Refusal):  # they have gone meanwhile
                    await self._tables.change(table.id, partial(_kept_out, person_id))

    async def _tables_of(self, server_id: int, person_id: int) -> list[Table]:
        tables = await self._tables.all_of(person_id)
        return [each for each in tables if each.info.server_id == server_id]

    async def _check_void(self, server_id: int, moderator_id: int, table_id: int) -> None:
        match = await self._scores.match(table_id)
        if match is None or match.server_id != server_id:
            raise Refusal(NO_MATCH)
        holds = {
            MODERATORS_OWN_MATCH: match.person(moderator_id),
            DONE_ALREADY: match.void,
            STILL_RUNNING: match.running,
            OLD_SEASON: not await self.store.in_this_season(server_id, table_id),
        }
        if why := next((why for why in holds if holds[why]), None):
            raise Refusal(why)


def _removed(server_id: int, moderator_id: int, person_id: int, table: Table) -> Table:
    if table.has(moderator_id, Role.SEATED, Role.LEFT, *seats.WAITING):
        raise Refusal(MODERATORS_OWN_MATCH)
    if table.info.server_id != server_id or table.closed or not table.has(person_id):
        raise Refusal(PERSON_GONE)
    return seats.leave(table, person_id)


def _kept_out(person_id: int, table: Table) -> Table:
    """A bar ends their place in a lobby and their wish for a seat, but no match of theirs."""
    return table if table.match and table.has(person_id) else seats.leave(table, person_id)
