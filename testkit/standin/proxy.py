"""An HTTP proxy on loopback, which leads to one stand-in and nowhere else."""

import asyncio
import base64
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    """`login` is "name:password". `call.proxied` and a gateway connection's say who came by it."""

    def __init__(self, discord, login=None):
        self.discord, self.login = discord, login
        self.refused = []  # the first line of each such request
        self._writers, self._tasks = [], []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        login = f"{self.login}@" if self.login else ""
        self.url = f"http://{login}127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.gather(*self._tasks)

    async def _serve(self, reader, writer):
        self._writers.append(writer)
        self._tasks.append(asyncio.current_task())
        try:
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                head = await reader.readuntil(b"\r\n\r\n")
                if refusal := self._refusal(head.decode()):
                    self.refused.append(head.decode().partition("\r")[0])
                    writer.write(f"HTTP/1.1 {refusal}\r\nContent-Length: 0\r\n\r\n".encode())
                else:
                    await self._relay(head, reader, writer)
        finally:
            writer.close()

    def _refusal(self, head):
        method, target, _ = head.split(" ", 2)
        asked = target if method == "CONNECT" else urlsplit(target).netloc
        if asked != urlsplit(self.discord.origin).netloc:
            return "403 Forbidden"
        if self.login and f"Basic {base64.b64encode(self.login.encode()).decode()}" not in head:
            return "407 Proxy Authentication Required"
        return None

    async def _relay(self, head, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.discord.port)
        self._writers.append(far_writer)
        self.discord.proxy_ports.add(far_writer.get_extra_info("sockname")[1])
        if head.startswith(b"CONNECT "):
            writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        else:
            far_writer.write(head)  # a server must take a whole URL in place of a path
        await asyncio.gather(_pipe(reader, far_writer), _pipe(far_reader, writer))


async def _pipe(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
    writer.close()
