"""Keeps people's names and languages up to date, from their taps."""

from contextlib import suppress
from functools import partial

from cachetools import TTLCache

from okeybot.core.preferences import Preferences
from okeybot.core.store.names import NameStore
from okeybot.core.tables import TableService
from okeybot.db.errors import StoreError
from okeybot.rules import Refusal
from okeybot.tables import Member, Table


class Presence:
    def __init__(self, tables: TableService, preferences: Preferences, names: NameStore) -> None:
        self._tables, self._preferences, self._names = tables, preferences, names
        self._seen: TTLCache[int, int] = TTLCache(10_000, 300)  # hashes, so it keeps no names

    async def seen(self, member: Member, server_id: int | None, language: str) -> None:
        """Note someone's name in a server. A table where they are alone takes their language."""
        if self._seen.get(member.id) == (fact := hash((member, server_id, language))):
            return
        with suppress(StoreError, Refusal):  # their tap matters more
            await self._names.rename(member, server_id)
            for table in await self._tables.all_of(member.id):
                server = await self._preferences.of_server(table.info.server_id)
                step = partial(_seen, member, server_id, None if server.language else language)
                if step(table).info != table.info and self._tables.owns(table.info.server_id):
                    await self._tables.change(table.id, step)
            self._seen[member.id] = fact


def _seen(member: Member, server_id: int | None, language: str | None, table: Table) -> Table:
    if (person := table.info.person(member.id)) and table.info.server_id == server_id:
        table = table.with_person(person, name=member.name)
    alone = [each.id for each in table.info.people()] == [member.id]
    return table.with_info(language=language) if alone and language else table
