"""Whether the morning of many servers' boards in one zone holds up play.

    python -m benchmarks.boards --servers 1000

Two copies of the real `okeybot run` play the same number of tables at once, each against its own
stand-in for Discord. In one of them every server's board is due. The racks are in DMs, so that
they share the global limit with the boards.
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from benchmarks.load import DELAY, Crowd, Reading, percentile_ms
from okeybot.db.backends import backend_for
from okeybot.db.database import Database
from okeybot.features.board.model import Board
from okeybot.features.board.schema import boards
from testkit.standin.messages import Message
from testkit.standin.process import Bot
from testkit.standin.server import StandIn
from testkit.standin.weather import Weather

TAIL = 5  # seconds
PLAY = SimpleNamespace(people=2, think=2, pause=1, dms=True, bots="normal")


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


async def start(stack, arguments, *, with_boards):
    discord = await stack.enter_async_context(StandIn())
    discord.weather = Weather(delay=DELAY)
    channels = [discord.add_channel() for _ in range(arguments.servers)]
    rooms = [discord.add_channel() for _ in range(arguments.tables)]
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    bot, crowd = Bot(discord, folder, fresh=True, computer_delay=1), Crowd(discord, PLAY)
    old = with_boards and await store_old_boards(discord, channels, bot.settings["database_url"])
    await stack.enter_async_context(bot)
    for room in rooms:
        stack.callback(asyncio.create_task(crowd.keep_table(room)).cancel)
    return SimpleNamespace(bot=bot, crowd=crowd, channels=channels, old=old)


def report(name, run, first, last):
    discord, spent = run.bot.discord, last.since(first)
    print(f"{name}: {spent.cpu:.1f} s of CPU in {spent.at:.0f} s")
    print("  global 429s:", sum(call.error == "global" for call in discord.calls))
    print("  missed taps:", sum(each.missed for each in discord.interactions.values()))
    print("  errors logged:", run.bot.output.count(" ERROR "))
    for kind in ("click", "turn"):
        waits = run.crowd.timings.between(kind, first.at, last.at)
        median, slow = (percentile_ms(waits, share) for share in (0.5, 0.95))
        print(f"  {kind}: p50 {median} ms, p95 {slow} ms, of {len(waits)}")


async def measure(arguments):
    async with AsyncExitStack() as stack:
        control = await start(stack, arguments, with_boards=False)
        run = await start(stack, arguments, with_boards=True)
        runs, give_up = (control, run), time.monotonic() + 120 + arguments.servers

        async def readings_once_posted(count):
            while sum(bool(each.messages.keys() - run.old) for each in run.channels) < count:
                assert time.monotonic() < give_up, run.bot.output
                await asyncio.sleep(0.5)
            return [Reading.of(each.bot) for each in runs]

        first, last = await readings_once_posted(1), await readings_once_posted(arguments.servers)
        await asyncio.sleep(TAIL)
        for each in zip(("No boards", "The morning"), runs, first, last, strict=True):
            report(*each)
        print(
            "  channels without exactly one board:", sum(len(c.messages) != 1 for c in run.channels)
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--servers", type=int, default=1000)
    parser.add_argument("--tables", type=int, default=10)
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
