"""Who wants to be called, who may not be just now, and the messages that lobbies have posted."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any, cast

from sqlalchemy import Connection, Select, delete, select

from okeybot.db.columns import put
from okeybot.db.database import Database
from okeybot.features.lobby.model import LobbyPost, LobbyPostKind
from okeybot.features.lobby.schema import callers, lobby_posts, quiet_times
from okeybot.tables import Address


class CallerStore:
    """The members who want to be called when a lobby looks for players."""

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


class QuietStore:
    """Quiet times, during which a host may not mention a person."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def among(self, host_id: int, people: Sequence[int], now: datetime) -> set[int]:
        """Return the people whom the host may not mention now."""
        return {row.person_id for row in await self._database.rows(_quiet(host_id, people, now))}

    async def claim(
        self, host_id: int, people: Sequence[int], now: datetime, until: datetime
    ) -> list[int]:
        """Begin a quiet time for the people who have none running, and return those people."""

        def work(connection: Connection) -> list[int]:
            connection.execute(delete(quiet_times).where(quiet_times.c.until <= now))
            quiet = set(connection.scalars(_quiet(host_id, people, now)))
            free = [each for each in people if each not in quiet]
            _put_quiet(connection, host_id, free, until)
            return free

        return cast(list[int], await self._database.write(work))

    async def set(self, host_id: int, person_id: int, until: datetime) -> None:
        await self._database.write(lambda each: _put_quiet(each, host_id, [person_id], until))


class PostStore:
    """The lobbies' messages that must go once their moment has passed."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> list[LobbyPost]:
        return [
            LobbyPost(table_id, LobbyPostKind(kind), Address(channel_id, message_id), since)
            for table_id, kind, channel_id, message_id, since in await self._database.rows(
                select(lobby_posts)
            )
        ]

    async def add(self, post: LobbyPost) -> None:
        row = {"table_id": post.table_id, "kind": post.kind, "since": post.since}
        await self._database.write(lambda each: put(each, lobby_posts, [row | vars(post.address)]))

    async def remove(self, post: LobbyPost) -> None:
        gone = delete(lobby_posts).filter_by(table_id=post.table_id, **vars(post.address))
        await self._database.write(lambda connection: connection.execute(gone))


def _mark(host_id: int, person_id: int) -> str:
    return sha256(f"{host_id} {person_id}".encode()).hexdigest()


def _quiet(host_id: int, people: Sequence[int], now: datetime) -> Select[Any]:
    row, marks = quiet_times.c, [_mark(host_id, each) for each in people]
    return select(row.person_id).where(row.mark.in_(marks), row.until > now)


def _put_quiet(
    connection: Connection, host_id: int, people: Sequence[int], until: datetime
) -> None:
    rows = [{"person_id": each, "mark": _mark(host_id, each), "until": until} for each in people]
    put(connection, quiet_times, rows)
