"""What moderators can do about a member or a match."""

from contextlib import suppress
from functools import partial

from okeybot.service.locks import Locks
from okeybot.service.tables import TableService
from okeybot.store import Store
from okeybot.tables import Member, Reason, Refused, Role, Table, TableInfo, seats
from okeybot.tables.moderation import Denied, Measure, Named, Profile, Ruling


async def check_not_barred(store: Store, server_id: int | None, person_id: int) -> None:
    if server_id and await store.rulings.is_barred(server_id, person_id):
        raise Refused(Denied.BARRED)


class Moderation:
    def __init__(self, store: Store, tables: TableService) -> None:
        self._store, self._tables, self._locks = store, tables, Locks()
        self.check_not_barred = partial(check_not_barred, store)
        self.people, self.past = store.rulings.people, store.rulings.past

    async def profile(self, server_id: int, person_id: int) -> Profile:
        return await self._store.rulings.profile(server_id, person_id)

    async def matches_of(self, server_id: int, person_id: int) -> list[TableInfo]:
        """The running ones that they sit in."""
        tables = await self._tables_of(server_id, person_id)
        return [each.info for each in tables if each.match and each.has(person_id)]

    async def check(
        self, server_id: int, moderator_id: int, measure: Measure, person_id: int, table_id: int
    ) -> None:
        """Refuse as `rule` would, before the moderator is asked whether they are sure."""
        if measure is Measure.VOID:
            return await self._check_void(server_id, moderator_id, table_id)
        if measure is Measure.REMOVE:
            _removed(server_id, moderator_id, person_id, await self._tables.look(table_id))
            return
        if moderator_id == person_id:
            raise Refused(Denied.ONESELF)
        known = await self.profile(server_id, person_id)
        due = {Measure.BAR: not known.barred, Measure.LIFT: known.barred}
        if not due.get(measure, known.on_boards):
            raise Refused(Denied.DONE)

    async def rule(
        self, server_id: int, moderator: Member, measure: Measure, person_id: int, table_id: int
    ) -> None:
        async with self._locks[server_id]:
            await self.check(server_id, moderator.id, measure, person_id, table_id)
            if measure is Measure.REMOVE:
                step = partial(_removed, server_id, moderator.id, person_id)
                await self._tables.change(table_id, step)
            ruling = Ruling(
                measure, Named(*moderator), Named(person_id), table_id or None, self._tables.now()
            )
            await self._store.rulings.carry_out(server_id, ruling)
        if measure is Measure.BAR:
            for table in await self._tables_of(server_id, person_id):
                with suppress(Refused):  # they have gone meanwhile
                    await self._tables.change(table.id, partial(_kept_out, person_id))

    async def _tables_of(self, server_id: int, person_id: int) -> list[Table]:
        tables = await self._tables.all_of(person_id)
        return [each for each in tables if each.info.server_id == server_id]

    async def _check_void(self, server_id: int, moderator_id: int, table_id: int) -> None:
        match = await self._store.records.match(table_id)
        if match is None or match.server_id != server_id:
            raise Refused(Denied.NO_MATCH)
        holds = {
            Denied.OWN_MATCH: match.person(moderator_id),
            Denied.DONE: match.void,
            Denied.STILL_RUNNING: match.running,
            Denied.OLD_SEASON: not await self._store.rulings.in_this_season(server_id, table_id),
        }
        if why := next((why for why in holds if holds[why]), None):
            raise Refused(why)


def _removed(server_id: int, moderator_id: int, person_id: int, table: Table) -> Table:
    if table.has(moderator_id, Role.SEATED, Role.LEFT, *seats.WAITING):
        raise Refused(Denied.OWN_MATCH)
    if table.info.server_id != server_id or table.closed or not table.has(person_id):
        raise Refused(Reason.PERSON_GONE)
    return seats.leave(table, person_id)


def _kept_out(person_id: int, table: Table) -> Table:
    """A bar ends their place in a lobby and their wish for a seat, but no match of theirs."""
    return table if table.match and table.has(person_id) else seats.leave(table, person_id)
