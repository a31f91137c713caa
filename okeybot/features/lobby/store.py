"""Members who want to be called when a lobby looks for players."""

from sqlalchemy import Connection, delete, select

from okeybot.db.database import Database
from okeybot.features.lobby.schema import callers


class CallerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, server_id: int) -> list[int]:
        query = select(callers.c.person_id).filter_by(server_id=server_id)
        return [row.person_id for row in await self._database.rows(query)]

    async def set(self, server_id: int, person_id: int, wanted: bool) -> None:
        key = {"server_id": server_id, "person_id": person_id}

        def work(connection: Connection) -> None:
            connection.execute(delete(callers).filter_by(**key))
            if wanted:
                connection.execute(callers.insert(), key)

        await self._database.write(work)
