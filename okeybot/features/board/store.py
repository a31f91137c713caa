"""Each server's board. Only the server's own process writes it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, select, update

from okeybot.core.store.schema import names
from okeybot.db.columns import put
from okeybot.db.database import Database
from okeybot.features.board.model import Board
from okeybot.features.board.schema import boards, greetings


class BoardStore:
    def __init__(self, database: Database) -> None:
        self._database, self._shards = database, database.backend.shards

    async def get(self, server_id: int) -> Board | None:
        rows = await self._database.rows(select(boards).filter_by(server_id=server_id))
        return Board(**rows[0]._asdict()) if rows else None

    async def ours(self) -> list[Board]:
        """This process's boards that are on, or have yet to be taken down."""
        query = select(boards).where(boards.c.enabled | boards.c.posted_in.is_not(None))
        rows = await self._database.rows(query)
        return [Board(**row._asdict()) for row in rows if self._shards.owns(row.server_id)]

    async def servers_of(self, person_id: int) -> list[int]:
        """The servers that have a person's name on record."""
        rows = await self._database.rows(select(names.c.server_id).filter_by(person_id=person_id))
        return [row.server_id for row in rows]

    async def turn_on(self, server_id: int, channel_id: int, language: str, now: datetime) -> None:
        row = {"server_id": server_id, "channel_id": channel_id, "language": language}
        fresh = {"enabled": True, "played_at": now, "morning": None}
        await self._write(server_id, lambda connection: put(connection, boards, [row | fresh]))

    async def change(self, board: Board, **changes: Any) -> Board:
        """Store these columns alone, so that a manager's change meanwhile is not undone."""
        query = update(boards).filter_by(server_id=board.server_id).values(changes)
        await self._write(board.server_id, lambda connection: connection.execute(query).rowcount)
        return replace(board, **changes)

    async def drop(self, server_id: int) -> None:
        query = delete(boards).filter_by(server_id=server_id)
        await self._write(server_id, lambda connection: connection.execute(query).rowcount)

    async def claim_greeting(self, server_id: int) -> bool:
        """Note that a server is about to be greeted. Returns False if it has been."""

        def work(connection: Connection) -> bool:
            if connection.scalar(select(greetings).filter_by(server_id=server_id)):
                return False
            connection.execute(greetings.insert(), {"server_id": server_id})
            return True

        return bool(await self._write(server_id, work))

    async def _write(self, server_id: int, work: Callable[[Connection], object]) -> object:
        self._shards.require(server_id)
        return await self._database.write(work)
