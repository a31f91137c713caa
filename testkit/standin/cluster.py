"""Several processes of the real bot on one PostgreSQL database, each with one of two shards."""

import re

from testkit.standin.people import next_tap
from testkit.standin.process import Bot, until

SHARDS = 2


def channel_on(discord, shard):
    """In a new server."""
    while (channel := discord.add_channel()).guild.shard(SHARDS) != shard:
        pass
    return channel


def deadline(party):
    """As the rack of whoever is on turn shows it, in Unix time; 0 if none does."""
    racks = (each.screen for each in party.players if each.screen and next_tap(each.screen))
    return max((int(n) for rack in racks for n in re.findall(r"<t:(\d+)", rack.text)), default=0)


class Cluster:
    def __init__(self, discord, folder, database_url, **settings):
        self.discord, self.folder, self.url, self.settings = discord, folder, database_url, settings
        self.bots = []  # all that were ever started

    async def __aenter__(self):
        try:
            for shard in range(SHARDS):
                self.launch(shard)
            await until(lambda: len(self.discord.gateway.sessions) == SHARDS)
            await until(lambda: self.discord.commands)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        for bot in self.alive:
            await bot.kill()

    def launch(self, shard, *flags, **settings):
        """PostgreSQL knows each process by a name of its own."""
        url = f"{self.url}?application_name=bot-{len(self.bots)}"
        settings = self.settings | {"shards": SHARDS, "shard_ids": shard} | settings
        program = ("-m", "okeybot", "run", *flags)
        bot = Bot(self.discord, self.folder, program=program, database_url=url, **settings)
        bot.launch()
        self.bots.append(bot)
        return bot

    async def standby(self, shard, **settings):
        bot = self.launch(shard, "--standby", **settings)
        await until(lambda: "Standing by" in bot.output or not bot.alive)
        assert bot.alive, bot.output
        return bot

    @property
    def alive(self):
        return [bot for bot in self.bots if bot.alive]

    def of(self, shard):
        """The oldest first."""
        return [bot for bot in self.alive if bot.settings["shard_ids"] == shard]

    @property
    def output(self):
        return "".join(bot.output for bot in self.bots)
