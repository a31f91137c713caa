"""Whether the morning of many servers' boards in one zone holds up play.

    python -m benchmarks.boards --servers 1000

The real `okeybot run` starts against the stand-in for Discord, with every board due. Tables play
through its first minute, in which boards rest, and on through the morning. Their racks are in DMs,
so that they share the global limit with the boards.
"""

import argparse
import asyncio
import tempfile
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from benchmarks.load import DELAY, Crowd, percentile_ms
from okeybot.db.backends import backend_for
from okeybot.db.database import Database
from okeybot.features.board.model import Board
from okeybot.features.board.schema import boards
from testkit.standin.messages import Message
from testkit.standin.process import Bot
from testkit.standin.server import StandIn
from testkit.standin.weather import Weather

WARM_UP, TAIL = 15, 5  # seconds


async def store_old_boards(discord, channels, url):
    now, rows = datetime.now(UTC), []
    for channel in channels:
        message = discord.post(Message(discord, channel))
        where = (now - timedelta(days=2)).date(), channel.id, message.id
        rows.append(vars(Board(channel.guild.id, True, channel.id, "en", now, *where)))
    database = Database(backend_for(url))
    await database.open()
    await database.write(None, {boards: rows})
    await database.close()
    return {row["message_id"] for row in rows}


async def measure(arguments, folder):
    async with StandIn() as discord:
        discord.weather = Weather(delay=DELAY)
        channels = [discord.add_channel() for _ in range(arguments.servers)]
        rooms = [discord.add_channel() for _ in range(arguments.tables)]
        bot = Bot(discord, folder, fresh=True, computer_delay=1)
        old = await store_old_boards(discord, channels, bot.settings["database_url"])
        crowd = Crowd(discord, SimpleNamespace(people=2, think=2, pause=1, dms=True, bots="normal"))

        def renewed():
            return sum(bool(each.messages.keys() - old) for each in channels)

        async with bot, asyncio.TaskGroup() as group:
            tables = [group.create_task(crowd.keep_table(each)) for each in rooms]
            await asyncio.sleep(WARM_UP)
            start = time.monotonic()
            while not renewed():
                await asyncio.sleep(0.5)
            dawn, deadline = time.monotonic(), time.monotonic() + 60 + arguments.servers
            while renewed() < len(channels) and time.monotonic() < deadline:
                await asyncio.sleep(0.5)
            done = time.monotonic()
            await asyncio.sleep(TAIL)
            for table in tables:
                table.cancel()

    print(f"{renewed()} of {len(channels)} boards posted in {done - dawn:.0f} s")
    print("channels without exactly one:", sum(len(each.messages) != 1 for each in channels))
    print("global 429s:", sum(call.error == "global" for call in discord.calls))
    print("missed taps:", sum(each.missed for each in discord.interactions.values()))
    print("errors logged:", bot.output.count(" ERROR "))
    for kind in ("click", "turn"):
        for name, first, last in (("before", start, dawn), ("morning", dawn, done)):
            waits = crowd.timings.between(kind, first, last)
            median, slow = (percentile_ms(waits, share) for share in (0.5, 0.95))
            print(f"{kind:6}{name:8} p50 {median} ms, p95 {slow} ms, of {len(waits)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--servers", type=int, default=1000)
    parser.add_argument("--tables", type=int, default=10)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(parser.parse_args(), folder))


if __name__ == "__main__":
    main()
