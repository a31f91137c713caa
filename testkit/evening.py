"""An App on a virtual clock, and people who play through its use cases."""

import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta
from unittest.mock import patch

from okeybot.app import App
from okeybot.features.lobby.service.lobbies import NewTable
from okeybot.players import computer
from okeybot.settings import Settings
from okeybot.tables import Options, Place
from okeybot.tables.play import awaited
from testkit.internals import timers
from testkit.scenes import CHANNEL, NOW, SERVER

HERE = Place(SERVER, CHANNEL)


class Evening:
    def __init__(self, settings, dealer):
        self.settings, self.dealer = settings, dealer
        self.passed = 0.0  # seconds
        self.app = None

    def now(self):
        return NOW + timedelta(seconds=self.passed)

    async def restart(self):
        if self.app:
            await self.close()
        self.app = App(self.settings, walls=self.dealer, now=self.now)
        await self.app.core.open()
        await self.app.core.tables.resume()
        await self.wait(1)

    async def close(self):
        await self.app.core.tables.close()
        await self.app.core.close()

    async def wait(self, seconds=0):
        """Let this much time pass, and all that falls due in it happen."""
        loop, end = asyncio.get_running_loop(), self.passed + seconds
        while True:
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait(tasks)
                continue
            due = timers(loop)
            if min(due, default=end + 1) > end:
                self.passed = end
                return
            self.passed = max(self.passed, min(due))

    async def seat(self, host, *guests, start=True, place=HERE, **options):
        table = await self.app.lobbies.open(NewTable(host, place, Options.of(**options), "en"))
        for guest in guests:
            table = await self.app.lobbies.join(table.id, guest)
        return (
            await self.app.lobbies.start(table.id, host.id) if start and not place.solo else table
        )

    async def step(self, table_id):
        """Whoever is awaited makes one move, as `normal` would, or asks for the next hand."""
        table = await self.app.core.tables.get(table_id)
        who = awaited(table)[0]
        if table.dealt.ending:
            return await self.app.matches.ready(table_id, who, table.hand_number)
        move = computer(table.info.options.game, "normal")(table.dealt.view(table.dealt.turn))
        return await self.app.matches.play(table_id, who, move, seen=table.log_length, sure=True)

    async def play_out(self, table_id):
        while not (table := await self.step(table_id)).closed:
            pass
        return table


@asynccontextmanager
async def open_evening(database_url, dealer, **settings):
    evening = Evening(
        Settings(**{"computer_delay": 0, **settings}, database_url=database_url), dealer
    )
    with patch.object(asyncio.get_running_loop(), "time", lambda: evening.passed):
        await evening.restart()
        try:
            yield evening
        finally:
            await evening.close()
