"""Joining a table's queue, and asking to watch."""

from functools import partial

from okeybot.core.core import Core
from okeybot.core.subscriber import Subscriber
from okeybot.features.scores.model.ratings import why_unrated
from okeybot.tables import Member, Participant, Table, queueing, seats, watching


class Onlookers(Subscriber):
    def __init__(self, core: Core) -> None:
        self._tables, self._store = core.tables, core.table_store
        self._admission, self._scheduler = core.admission, core.scheduler

    async def join_queue(self, table_id: int, member: Member) -> Table:
        await self._welcome_at(table_id, member.id)
        return await self._tables.change(table_id, partial(queueing.join, member=member))

    async def leave_queue(self, table_id: int, person_id: int) -> Table:
        """Leave the queue, with any seat that is being kept for them."""

        def step(table: Table) -> Table:
            table = queueing.leave(table, person_id)
            return table if table.match else seats.withdraw(table, person_id)

        return await self._tables.change(table_id, step)

    async def players_to_ask(self, table_id: int, person_id: int) -> list[Participant]:
        table = await self._welcome_at(table_id, person_id)
        return watching.may_ask(table, person_id, rated=_is_rated(table))

    async def ask_to_watch(self, table_id: int, member: Member, player_id: int) -> Table:
        await self._welcome_at(table_id, member.id)
        return await self._tables.change(
            table_id, lambda table: watching.ask(table, member, player_id, rated=_is_rated(table))
        )

    async def stop_watching(self, table_id: int, person_id: int) -> Table:
        return await self._tables.change(table_id, partial(watching.stop, person_id=person_id))

    def changed(self, table: Table, before: Table | None) -> None:
        """Wake a table when an offer lapses; any step then passes the seat on."""
        offers = (each.offered_until for each in queueing.offered(table.info))
        if first := min(filter(None, offers), default=None):
            wake = partial(self._tables.change, table.id, queueing.offer_seats)
            self._scheduler.at((self, table.id), first, wake)
        else:
            self._scheduler.cancel((self, table.id))

    async def barred(self, server_id: int, person_id: int) -> None:
        for table_id in await self._store.looked_on_by(person_id):
            if (await self._tables.get(table_id)).info.server_id == server_id:
                await self._tables.change(table_id, partial(_sent_away, person_id))

    async def _welcome_at(self, table_id: int, person_id: int) -> Table:
        table = await self._tables.get(table_id)
        await self._admission.check_welcome(table.info.server_id, person_id)
        return table


def _is_rated(table: Table) -> bool:
    return why_unrated(table.info) is None


def _sent_away(person_id: int, table: Table) -> Table:
    return queueing.leave(watching.stop(table, person_id), person_id)
