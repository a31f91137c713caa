"""The gateway: hello, identify, heartbeats, resume with replay, and shards."""

import asyncio
import contextlib
import json
import secrets
import time
import zlib
from collections import deque

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT = 0, 1, 2, 6, 7
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
GUILD_MESSAGES, DIRECT_MESSAGES = 1 << 9, 1 << 12
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15


class Connection:
    """One socket. Frames leave in the order in which they were given."""

    def __init__(self, request, socket, proxied):
        self.proxied = proxied
        self.transport = request.transport
        self.socket = socket
        # Where discord.py has zstd it asks for that, and takes plain text frames just as well.
        asked = request.query.get("compress") == "zlib-stream"
        self.zlib = zlib.compressobj(1) if asked else None
        self.frames = asyncio.Queue()

    def send(self, op, data=None):
        self.frames.put_nowait(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while frame := await self.frames.get():
                if self.zlib:
                    packed = self.zlib.compress(frame.encode()) + self.zlib.flush(zlib.Z_SYNC_FLUSH)
                    await self.socket.send_bytes(packed)
                else:
                    await self.socket.send_str(frame)


class Session:
    """One shard's events. It outlives its connection, so that it can be resumed."""

    def __init__(self, connection, intents, older=None):
        self.id = secrets.token_hex(16)
        self.connection = connection
        self.intents = intents
        self.older = older  # of the same shard: while it is connected, it gets the events too
        self.sequence = 0
        self.recent = deque(maxlen=1000)

    def dispatch(self, event, data):
        if self.older and self.older.connection:
            self.older.dispatch(event, data)
        self.send(event, data)

    def send(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.connection:
            self.connection.frames.put_nowait(frame)


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.url = None
        self.recommended_shards = 1
        self.shard_count = 1
        self.sessions = {}  # by shard
        self.identifies = 0
        self.max_concurrency = 1
        self.logins = []  # (time, shard)
        self.resumes = 0
        self.open = asyncio.Event()  # while it is cleared, new connections hang
        self.open.set()
        self.waiting = 0

    @property
    def connected(self):
        return sum(bool(each.connection) for each in self.sessions.values()) == self.shard_count

    @property
    def hasty_logins(self):
        """Those that Discord would have refused: it takes one for each bucket in five seconds."""
        last, hasty = {}, 0
        for at, shard in self.logins:
            bucket = shard % self.max_concurrency
            hasty += bucket in last and at - last[bucket] < 5
            last[bucket] = at
        return hasty

    def session_for(self, guild):
        """Whatever happens outside a server goes to shard 0."""
        return self.sessions.get(guild.shard(self.shard_count) if guild else 0)

    def drop(self, resumable=True):
        """Cut every connection without a word, as a network does."""
        for session in self.sessions.values():
            if session.connection:
                session.connection.transport.abort()
                session.connection = None
        if not resumable:
            self.sessions.clear()

    async def serve(self, request):
        self.waiting += 1
        await self.open.wait()
        self.waiting -= 1
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(request, socket, self.discord.came_by_proxy(request))
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (code := self._hear(connection, frame.json())):
                    await socket.close(code=code)
        finally:
            writer.cancel()
            for shard, session in list(self.sessions.items()):
                if session.older and session.older.connection is connection:
                    session.older = None
                if session.connection is connection:
                    session.connection = None
                    if socket.close_code in (1000, 1001):  # a goodbye ends the session
                        del self.sessions[shard]
        return socket

    def _hear(self, connection, frame):
        """Answers a frame. Returns a close code if it is refused."""
        op, data = frame["op"], frame["d"]
        if op in (IDENTIFY, RESUME) and data["token"] != self.discord.token:
            return 4004
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op == RESUME:
            self._resume(connection, data)
        elif op == IDENTIFY:
            if data["intents"] & PRIVILEGED:
                return 4014
            self._identify(connection, data)
        return None

    def _identify(self, connection, data):
        self.identifies += 1
        shard, self.shard_count = data.get("shard", (0, 1))
        self.logins.append((time.monotonic(), shard))
        session = Session(connection, data["intents"], older=self.sessions.get(shard))
        self.sessions[shard] = session
        bot = self.discord.bot
        joined = (each for each in self.discord.guilds if each.has_bot)
        guilds = [each for each in joined if each.shard(self.shard_count) == shard]
        ready = {
            "v": 10,
            "user": bot.json(),
            "application": {"id": str(bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shard_count],
        }
        session.send("READY", ready)
        for guild in guilds:
            session.send("GUILD_CREATE", guild.json(bot))

    def _resume(self, connection, data):
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if not session or (data["seq"] or 0) < session.sequence - len(session.recent):
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.connection = connection
        for sequence, frame in session.recent:
            if sequence > (data["seq"] or 0):
                connection.frames.put_nowait(frame)
        session.send("RESUMED", {})
