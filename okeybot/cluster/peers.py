"""Messages between the processes that share a database, by LISTEN and NOTIFY.

Each shard has a channel, and one more reaches everyone. Nothing is queued: a message that nobody
hears is gone, and whoever sent it is told so.
"""

import asyncio
import json
import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import TextClause, text

from okeybot.core.processes import Processes
from okeybot.core.tasks import Work, trace
from okeybot.db.backends import Backend, PostgreSQL
from okeybot.db.errors import StoreError, failure
from okeybot.db.pools import Pool

log = logging.getLogger(__name__)

PEOPLE = "okeybot_people"  # a trigger on the table `people` sends to that
TAKE_WITHIN, HEAR_WITHIN, FINISH_WITHIN = 1.5, 2, 5  # seconds
LOGIN_EVERY = timedelta(seconds=5.25)  # Discord's 5, and a little for the way there
LISTEN_EVERY = 1  # seconds between looks at whether the connection still works
PART = 7900  # a notification holds under 8,000 bytes

# Each part begins with the server's time, so the processes' own clocks need not agree.
_SEND = text("""
    SELECT pg_notify(:channel, extract(epoch FROM clock_timestamp()) || ' ' || part)
    FROM unnest(CAST(:parts AS text[])) AS part WHERE extract(epoch FROM clock_timestamp()) < :until
""")
_LOG_IN = text("""
    INSERT INTO logins VALUES (:bucket, now() AT TIME ZONE 'UTC') ON CONFLICT (bucket)
    DO UPDATE SET at = excluded.at
    WHERE excluded.at NOT BETWEEN logins.at - :gap AND logins.at + :gap RETURNING 1
""")
_FIRST_SHARDS = text("SELECT min(shard) FROM holders GROUP BY process")
_UNREACHABLE = "The other processes cannot be reached"


class Unreachable(StoreError):
    """The process that runs a shard did not answer."""


class _Listener:
    """A thread that passes notifications to the event loop, until it is stopped or cut off."""

    def __init__(
        self, backend: PostgreSQL, channels: list[str], hear: Callable[[str, str], None]
    ) -> None:
        self._hear, self._loop = hear, asyncio.get_running_loop()
        self.listening, self.stopped = False, False
        self.settled = asyncio.Event()  # once it is listening, or has failed to
        threading.Thread(target=self._run, args=(backend, channels), daemon=True).start()

    def _run(self, backend: PostgreSQL, channels: list[str]) -> None:
        try:
            with backend.listener() as connection:
                connection.execute("".join(f"LISTEN {channel};" for channel in channels))
                self.listening = True
                self._loop.call_soon_threadsafe(self.settled.set)
                while not self.stopped:
                    for note in connection.notifies(timeout=0.25):
                        self._loop.call_soon_threadsafe(self._deliver, note.channel, note.payload)
        except Exception as error:
            log.debug("%s", failure(_UNREACHABLE, error))
        self.listening = False
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self.settled.set)

    def _deliver(self, channel: str, payload: str) -> None:
        if not self.stopped:
            self._hear(channel, payload)


class Peers(Processes):
    """This process's line to the others that have the same secret.

    Any role that can connect may listen and notify, so the channels' names cannot be guessed.
    """

    def __init__(self, backend: Backend, secret: str = "") -> None:
        super().__init__(backend)
        self._everyone = f"okeybot_{sha256(secret.encode()).hexdigest()[:32]}"
        assert isinstance(backend, PostgreSQL), "the settings see to that"
        self._backend = backend
        self._listener: _Listener | None = None
        self._notifier: Pool | None = None
        self._parts = ""
        self._awaited: dict[str, asyncio.Future[bool]] = {}
        self._tasks: set[asyncio.Task[object]] = set()

    def _person_changed(self, person_id: int | None) -> None:
        for changed in self._followers:
            changed(person_id)

    async def connect(self) -> None:
        if self._notifier is None:
            await self._listen()
            self._start(self._keep_listening())

    async def _keep_listening(self) -> None:
        while True:
            await asyncio.sleep(LISTEN_EVERY)
            with suppress(StoreError):
                await self._listen()

    async def _listen(self) -> None:
        """Connect, unless the connection still works."""
        if self._listener and self._listener.listening:
            return
        self._hang_up()
        self._notifier = self._notifier or self._backend.notifier()
        channels = [PEOPLE, self._everyone, *map(self._channel, self.shards.ids)]
        listener = self._listener = _Listener(self._backend, channels, self._hear)
        with suppress(TimeoutError):
            await asyncio.wait_for(listener.settled.wait(), self._backend.TIMEOUT)
        if not listener.listening:
            raise StoreError(f"{_UNREACHABLE}.")
        self._person_changed(None)

    async def close(self) -> None:
        self._hang_up()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        notifier, self._notifier = self._notifier, None
        if notifier:
            await notifier.close()

    async def tell_all(self, kind: str, data: object = None) -> None:
        """Send a message to every process that is listening, this one too."""
        with suppress(StoreError):
            await self._send(self._everyone, {"kind": kind, "data": data})

    async def hand_over(self, shard: int, kind: str, data: object) -> None:
        """Wait until a shard's process has taken a message. If too slow, it never acts on it."""
        await self._call(shard, {"kind": kind, "data": data, "finish": False}, HEAR_WITHIN)

    async def ask(self, shard: int, kind: str, data: object) -> None:
        """Wait until a shard's process has acted on a message. If Unreachable, it still may."""
        await self._call(shard, {"kind": kind, "data": data, "finish": True}, FINISH_WITHIN)

    async def ask_owner(self, server_id: int | None, kind: str, data: object) -> None:
        if self.shards.owns(server_id):
            return await super().ask_owner(server_id, kind, data)
        await self.ask(self.shards.shard_of(server_id), kind, data)

    async def ask_others(self, kind: str, data: object) -> None:
        """Ask each other process that is up, and wait for their answers."""
        rows = await self._fetch(_FIRST_SHARDS)
        others = (shard for (shard,) in rows if shard not in self.shards.ids)
        await asyncio.gather(*(self.ask(n, kind, data) for n in others), return_exceptions=True)

    async def wait_to_log_in(self, bucket: int) -> None:
        """Wait for this process's turn: Discord takes one login a bucket in five seconds."""
        while True:
            with suppress(StoreError):
                if await self._fetch(_LOG_IN, bucket=bucket, gap=LOGIN_EVERY):
                    return
            await asyncio.sleep(0.1)

    async def _call(self, shard: int, message: dict[str, Any], seconds: float) -> None:
        key = secrets.token_hex(8)
        answer = self._awaited[key] = asyncio.get_running_loop().create_future()
        message |= {"key": key, "from": self.shards.ids[0]}
        try:
            self._start(self._send(self._channel(shard), message))
            await asyncio.wait([answer], timeout=seconds)
        finally:
            del self._awaited[key]
        if not (answer.done() and answer.result()):
            raise Unreachable(f"The process that runs shard {shard} did not answer.")

    def _hear(self, channel: str, payload: str) -> None:
        """Act on a notification. A message's parts come together and in order."""
        if channel == PEOPLE:
            self._person_changed(int(payload))
            return
        sent, left, part = payload.split(" ", 2)
        self._parts += part
        if int(left):
            return
        message, self._parts = json.loads(self._parts), ""
        if "kind" not in message:
            if (answer := self._awaited.get(message["key"])) and not answer.done():
                answer.set_result(message["done"])
        elif message["kind"] in self._handlers:
            self._start(self._handle(message, float(sent)))

    async def _handle(self, message: dict[str, Any], sent: float) -> None:
        handler, data = self._handlers[message["kind"]], message["data"]
        if "key" not in message:
            await handler(data)
            return
        sender, answer = self._channel(message["from"]), {"key": message["key"], "done": False}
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
        return bool(await self._fetch(_SEND, channel=channel, parts=parts, until=until))

    async def _fetch(self, query: TextClause, **values: object) -> list[Any]:
        if not (self._notifier and self._listener and self._listener.listening):
            raise StoreError(f"{_UNREACHABLE}.")
        try:
            return await self._notifier.run(lambda sending: list(sending.execute(query, values)))
        except Exception as error:
            raise failure(_UNREACHABLE, error) from None

    def _start(self, work: Work) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StoreError):
            log.info("A message between processes failed: %s", error)
        elif error:
            log.error("A message between processes failed: %s", trace(error))

    def _hang_up(self) -> None:
        if self._listener:
            self._listener.stopped = True
        self._listener, self._parts = None, ""

    def _channel(self, shard: int) -> str:
        return f"{self._everyone}_{shard}"
