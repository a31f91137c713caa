"""The real `okeybot` command in a process of its own, always pointed at a stand-in."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from testkit.standin.forked import CAN_FORK, Forked

ROOT = Path(__file__).parents[2]


async def until(condition, seconds=60):
    """Waits for something to come true. The time is generous: it only ends a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain"
        await asyncio.sleep(0.02)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


class Bot:
    """Settings are named as in the environment, in lower case and without OKEYBOT_.

    The process is forked, which saves a second or two. A `fresh` one starts as a host's does: for
    measurements, and with an `environment`, which libraries may read when they are imported.
    """

    def __init__(
        self,
        discord,
        folder,
        *,
        program=("-m", "okeybot", "run"),
        fresh=False,
        environment=None,
        **settings,
    ):
        self.discord, self.folder, self.program = discord, Path(folder), program
        self.environment = environment or {}
        self.fresh = fresh or environment or not CAN_FORK
        self.settings = {
            "token": discord.token,
            "api_base": discord.api_base,
            "database_url": f"sqlite:///{self.folder / 'okeybot.db'}",
        } | settings
        for address in (self.settings["api_base"], self.settings.get("proxy") or discord.origin):
            assert urlsplit(address).hostname == "127.0.0.1"
        self.log = self.folder / f"output-{id(self)}.txt"
        self.process = None

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def output(self):
        """Standard output and standard error, of every start."""
        return self.log.read_text(encoding="utf-8")

    @property
    def alive(self):
        return self.process.poll() is None

    def launch(self):
        ours = ("OKEYBOT_", "DISCORD_")
        environment = {name: os.environ[name] for name in os.environ if not name.startswith(ours)}
        for name, value in self.settings.items():
            if value is not None:
                variable = "DISCORD_TOKEN" if name == "token" else f"OKEYBOT_{name.upper()}"
                environment[variable] = str(value)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start compiles the bot again
        environment |= self.environment
        self.log.touch()
        if not self.fresh:
            _m, module, *arguments = self.program
            self.process = Forked(module, arguments, self.folder, environment, self.log)
            return
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self.program],
                cwd=self.folder,  # away from anyone's .env
                env=environment | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
                stdout=log,
                stderr=log,
            )

    async def try_start(self):
        """Whether the bot got as far as the gateway, on every shard, and through its commands."""
        gateway = self.discord.gateway
        before = gateway.identifies

        def ready():
            settled = self.discord.commands or "The commands stay" in self.output
            return gateway.identifies > before and gateway.connected and settled

        self.launch()
        try:
            await until(lambda: not self.alive or ready())
        except BaseException:
            self.process.kill()
            raise
        return self.alive

    async def start(self):
        assert await self.try_start(), self.output
        return self

    async def exit_code(self):
        try:
            await until(lambda: not self.alive)
        finally:
            self.process.kill()
        return self.process.returncode

    async def run(self):
        """For a command that ends by itself."""
        self.launch()
        return await self.exit_code()

    async def stop(self, signal):
        self.process.send_signal(signal)
        return await self.exit_code()

    async def kill(self):
        self.process.kill()
        await self.exit_code()
