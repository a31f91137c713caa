"""People's and servers' own settings."""

from collections.abc import Collection
from typing import Any

from cachetools import TTLCache
from sqlalchemy import Connection, select, update

from okeybot.core.processes import Processes
from okeybot.core.server import Server
from okeybot.core.store.settings_schema import people, servers
from okeybot.db.columns import put
from okeybot.db.database import Database
from okeybot.tables import Options, Person
from okeybot.tables.person import Sorting

CACHED_PEOPLE = 10_000
CACHED_FOR = 300  # seconds since they were last seen


class PersonStore:
    """People's settings. Every click asks for them, so those seen lately are kept in memory."""

    def __init__(self, database: Database, processes: Processes) -> None:
        self._database = database
        self._cache: TTLCache[int, Person] = TTLCache(CACHED_PEOPLE, CACHED_FOR)
        self._drops = 0  # what was read before one may be out of date already
        processes.follow_people(self._drop)

    async def get(self, person_id: int) -> Person:
        person, drops = self._cache.get(person_id), self._drops
        if person is None:
            rows = await self._database.rows(select(people).filter_by(id=person_id))
            stored = _person(**rows[0]._asdict()) if rows else Person(person_id)
            person = self._cache.get(person_id, stored)  # a save may have overtaken the read
        if drops == self._drops:
            self.keep(person)
        return person

    async def save(self, person: Person, only: Collection[str] = ()) -> None:
        """Store a person's settings. With `only` those that changed, it undoes no other change."""
        changes, drops = {name: getattr(person, name) for name in only}, self._drops

        def work(connection: Connection) -> None:
            theirs = update(people).filter_by(id=person.id)
            if not (changes and connection.execute(theirs.values(changes)).rowcount):
                put(connection, people, [vars(person)])

        try:
            await self._database.write(work)
        finally:
            self._cache.pop(person.id, None)  # a failed save may have been committed all the same
        if drops == self._drops:
            self.keep(person)

    def _drop(self, person_id: int | None) -> None:
        """Forget the settings of one person, or of all, which a process has changed."""
        self._drops += 1
        if person_id is None:
            self._cache.clear()
        else:
            self._cache.pop(person_id, None)

    def keep(self, person: Person) -> None:
        """Note what the database now holds."""
        self._cache[person.id] = person


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, server_id: int) -> Server:
        rows = await self._database.rows(select(servers).filter_by(id=server_id))
        return _server(**rows[0]._asdict()) if rows else Server(server_id)

    async def save(self, server: Server) -> None:
        row = dict(vars(server))
        row["options"] = row.pop("own_options")
        await self._database.write(lambda connection: put(connection, servers, [row]))


def _server(options: Options, **settings: Any) -> Server:
    return Server(**settings, own_options=options)


def _person(sorting: str, **settings: Any) -> Person:
    return Person(**settings, sorting=Sorting(sorting))
