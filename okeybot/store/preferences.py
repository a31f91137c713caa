"""People's and servers' own settings."""

from cachetools import TTLCache
from sqlalchemy import select

from okeybot.store.database import Database
from okeybot.store.schema.columns import put
from okeybot.store.schema.play import people, servers
from okeybot.tables import Person, Server

CACHED_PEOPLE = 10_000
CACHED_FOR = 300  # seconds since they were last seen


class People:
    """Every click asks who is clicking, so those seen lately are kept in memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: TTLCache[int, Person] = TTLCache(CACHED_PEOPLE, CACHED_FOR)

    async def get(self, person_id: int) -> Person:
        person = self._cache.get(person_id)
        if person is None:
            rows = await self._database.rows(select(people).filter_by(id=person_id))
            stored = Person(**rows[0]._asdict()) if rows else Person(person_id)
            person = self._cache.get(person_id, stored)  # a save may have overtaken the read
        self.keep(person)
        return person

    async def save(self, person: Person) -> None:
        try:
            await self._database.write(lambda connection: put(connection, people, [vars(person)]))
        except BaseException:
            self._cache.pop(person.id, None)  # it may have been committed all the same
            raise
        self.keep(person)

    def keep(self, person: Person) -> None:
        """Note what the database now holds."""
        self._cache[person.id] = person


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, server_id: int) -> Server:
        rows = await self._database.rows(select(servers).filter_by(id=server_id))
        return Server(**rows[0]._asdict()) if rows else Server(server_id)

    async def save(self, server: Server) -> None:
        await self._database.write(lambda connection: put(connection, servers, [vars(server)]))
