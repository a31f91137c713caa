"""What a process may ask of the others that share its database."""

from collections.abc import Awaitable, Callable
from typing import Any

from okeybot.db.backends import Backend
from okeybot.text import N_

OUT_OF_REACH = N_(
    "That table is out of reach just now, and nothing is lost: try again in a moment."
)


class Processes:
    """The interface to other processes, for a bot that runs alone, as most do.

    `okeybot.cluster` has several.
    """

    def __init__(self, backend: Backend) -> None:
        self.shards = backend.shards
        self._followers: list[Callable[[int | None], None]] = []
        self._handlers: dict[str, Callable[[Any], Awaitable[object]]] = {}

    def on(self, kind: str, handler: Callable[[Any], Awaitable[object]]) -> None:
        """Carry out the requests of this kind that reach this process."""
        self._handlers[kind] = handler

    def follow_people(self, changed: Callable[[int | None], None]) -> None:
        """Be told whose settings another process has changed: None stands for anyone's."""
        self._followers.append(changed)

    async def ask_owner(self, server_id: int | None, kind: str, data: object) -> None:
        """Have the process that runs a server carry out a request."""
        await self._handlers[kind](data)

    async def ask_others(self, kind: str, data: object) -> None:
        """Have each other process that is up carry out a request."""

    async def connect(self) -> None:
        """Start listening to the others, once the database is open."""

    async def close(self) -> None: ...
