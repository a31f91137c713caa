"""Whether start-up grows with the number of finished and paused tables.

    python -m benchmarks.startup [--tables 20000]

It times the real `okeybot run` from its launch to the answer to a first `/okey start`, on an empty
database and on one with that many finished tables and as many paused. The least of five counts.
"""

import argparse
import asyncio
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from okeybot.rules import Classic
from okeybot.tables.info import Stage
from testkit.random_play import random_match
from testkit.standin.parties import Party
from testkit.standin.process import Bot
from testkit.standin.server import StandIn
from testkit.store import samples
from testkit.store.stores import Store


async def fill(url, count):
    store = Store(url)
    await store.open()
    log = [(n, str(entry)) for n, (entry, _) in enumerate(islice(random_match(Classic(), 1), 30))]
    for first in range(1, count + 1, 500):
        people = [replace(samples.AYSE, id=n) for n in range(first, first + 500)]
        paused = [samples.info(p, stage=Stage.PAUSED, since=datetime.now(UTC)) for p in people]
        await asyncio.gather(*(samples.play(store, person) for person in people))
        await asyncio.gather(*(store.tables.save(p.id, info=p, lines=log) for p in paused))
    await store.close()


async def seconds_to_answer(discord, bot):
    began = time.monotonic()
    async with bot:
        assert await Party(discord, 1).host.command("start").answered()
        return time.monotonic() - began


async def measure(count):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            bot = Bot(discord, folder, fresh=True)
            await fill(bot.settings["database_url"], count)
            return min([await seconds_to_answer(discord, bot) for _ in range(5)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, default=20_000)
    for count in (0, parser.parse_args().tables):
        print(f"{count} finished and {count} paused: {asyncio.run(measure(count)):.2f} s")


if __name__ == "__main__":
    main()
