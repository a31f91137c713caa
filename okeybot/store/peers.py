"""Messages between the processes that share a database, by LISTEN and NOTIFY.

Each shard has a channel, and one more reaches everyone. Nothing is queued: a message that nobody
hears is gone, and whoever sent it is told so. A process that runs alone never connects.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from okeybot.store.backends import Backend, PostgreSQL
from okeybot.store.errors import StoreError, failure

log = logging.getLogger(__name__)

EVERYONE, PEOPLE = "okeybot", "okeybot_people"  # a trigger on the table `people` sends to that
TAKE_WITHIN, HEAR_WITHIN, FINISH_WITHIN = 1.5, 2, 5  # seconds
LOGIN_EVERY = timedelta(seconds=5.25)  # Discord's 5, and a little for the way there
PART = 7900  # a notification holds under 8,000 bytes

# Each part begins with the server's time, so the processes' own clocks need not agree.
_SEND = """
    SELECT pg_notify($1, extract(epoch FROM clock_timestamp()) || ' ' || part)
    FROM unnest($2::text[]) AS part WHERE extract(epoch FROM clock_timestamp()) < $3::float8
"""
_LOG_IN = """
    INSERT INTO logins VALUES ($1, now() AT TIME ZONE 'UTC') ON CONFLICT (bucket)
    DO UPDATE SET at = excluded.at WHERE excluded.at NOT BETWEEN logins.at - $2::interval
    AND logins.at + $2::interval RETURNING 1
"""


class Unreachable(StoreError):
    """The process that runs a shard did not answer."""


class Peers:
    def __init__(self, backend: Backend) -> None:
        self.share = backend.share
        self.handlers: dict[str, Callable[[Any], Awaitable[object]]] = {}  # by kind of message
        # Called with their id, or with None if news of anyone may have been missed.
        self.person_changed: Callable[[int | None], None] = lambda _person_id: None
        self._backend = backend
        self._connection: Any = None
        self._turn = asyncio.Lock()
        self._parts = ""
        self._awaited: dict[str, asyncio.Future[bool]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def listen(self) -> None:
        """Connect, unless the connection still works."""
        if self.share.alone or not isinstance(self._backend, PostgreSQL):
            return
        with suppress(StoreError):
            await self._fetch("SELECT 1")
            return
        self._hang_up()
        connection = await self._backend.listener()
        try:
            await connection.add_listener(PEOPLE, lambda *said: self.person_changed(int(said[-1])))
            for channel in (EVERYONE, *map(_channel, self.share.shards)):
                await connection.add_listener(channel, self._hear)
        except BaseException:
            connection.terminate()
            raise
        self._connection = connection
        self.person_changed(None)

    async def close(self) -> None:
        self._hang_up()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def tell_all(self, kind: str, data: object = None) -> None:
        """Whoever is listening hears it, this process too."""
        with suppress(StoreError):
            await self._send(EVERYONE, {"kind": kind, "data": data})

    async def hand_over(self, shard: int, kind: str, data: object) -> None:
        """Returns once that shard's process has taken it. One that is too slow leaves it alone."""
        await self._call(shard, {"kind": kind, "data": data, "finish": False}, HEAR_WITHIN)

    async def ask(self, shard: int, kind: str, data: object) -> None:
        """Returns once that shard's process has done it. If Unreachable, it still may have."""
        await self._call(shard, {"kind": kind, "data": data, "finish": True}, FINISH_WITHIN)

    async def ask_others(self, kind: str, data: object) -> None:
        """Each other process that is up."""
        if self.share.alone:
            return
        rows = await self._fetch("SELECT min(shard) FROM holders GROUP BY process")
        others = (shard for (shard,) in rows if shard not in self.share.shards)
        await asyncio.gather(*(self.ask(n, kind, data) for n in others), return_exceptions=True)

    async def wait_to_log_in(self, bucket: int) -> None:
        """Discord takes one login for each bucket in five seconds, from all processes together."""
        while True:
            with suppress(StoreError):
                if await self._fetch(_LOG_IN, bucket, LOGIN_EVERY):
                    return
            await asyncio.sleep(0.1)

    async def _call(self, shard: int, message: dict[str, Any], seconds: float) -> None:
        key = secrets.token_hex(8)
        answer = self._awaited[key] = asyncio.get_running_loop().create_future()
        message |= {"key": key, "from": self.share.shards[0]}
        try:
            # As a task, so that the time limit cannot break off a statement.
            self._start(self._send(_channel(shard), message))
            await asyncio.wait([answer], timeout=seconds)
        finally:
            del self._awaited[key]
        if not (answer.done() and answer.result()):
            raise Unreachable(f"The process that runs shard {shard} did not answer.")

    def _hear(self, _connection: object, _pid: int, _channel: str, payload: str) -> None:
        """The parts of a message come together and in order, as they were one transaction."""
        sent, left, part = payload.split(" ", 2)
        self._parts += part
        if int(left):
            return
        message, self._parts = json.loads(self._parts), ""
        if "kind" not in message:
            if (answer := self._awaited.get(message["key"])) and not answer.done():
                answer.set_result(message["done"])
        elif message["kind"] in self.handlers:
            self._start(self._handle(message, float(sent)))

    async def _handle(self, message: dict[str, Any], sent: float) -> None:
        handler, data = self.handlers[message["kind"]], message["data"]
        if "key" not in message:
            await handler(data)
            return
        sender, answer = _channel(message["from"]), {"key": message["key"], "done": False}
        if not message["finish"]:
            if await self._send(sender, answer | {"done": True}, until=sent + TAKE_WITHIN):
                await handler(data)
            return
        try:
            await handler(data)
            answer["done"] = True
        finally:
            await self._send(sender, answer)

    async def _send(self, channel: str, message: object, until: float = float("inf")) -> bool:
        whole = json.dumps(message, separators=(",", ":"))  # in ASCII
        last = (len(whole) - 1) // PART
        parts = [f"{last - n} {whole[n * PART : (n + 1) * PART]}" for n in range(last + 1)]
        return bool(await self._fetch(_SEND, channel, parts, until))

    async def _fetch(self, query: str, *values: object) -> list[Any]:
        async with self._turn:
            if self._connection is None:
                raise StoreError("The other processes cannot be reached.")
            try:
                return list(await self._connection.fetch(query, *values))
            except Exception as error:
                raise failure("The other processes cannot be reached", error) from None

    def _start(self, work: Awaitable[object]) -> None:
        async def run() -> None:
            try:
                await work
            except StoreError as error:
                log.info("A message between processes failed: %s", error)
            except Exception as error:  # only its kind: its text could quote a tap
                log.error("A message between processes failed: %s", type(error).__name__)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.terminate()
        self._connection, self._parts = None, ""


def _channel(shard: int) -> str:
    return f"okeybot_{shard}"
