"""kill -9 at random moments while tables play, and then the audit."""

import asyncio
import random
from contextlib import suppress

from tests.standin.audit import audit
from tests.standin.parties import Party
from tests.standin.weather import Weather


async def play_through_kills(bot, *, kills, tables, sizes, scorings, failing, uptime, think, seed):
    """The bot runs for up to `uptime` seconds between kills. A finished table is replaced.

    Each table picks its number of people from `sizes`, and its scoring from `scorings`.
    """
    discord, chance = bot.discord, random.Random(seed)
    storm = Weather(delay=0.02, jitter=0.05, failing=failing, chance=chance)
    games = {}  # each party's scoring, and the task that plays for it
    failed_starts = 0

    async def new_table(group):
        scoring = chance.choice(scorings)
        party = Party(discord, chance.choice(sizes), think=think, patience=5 * think + 0.2)
        await party.sit_regardless(scoring=scoring, timer=120, dms=chance.random() < 0.25)
        games[party] = scoring, group.create_task(party.play())

    async with asyncio.TaskGroup() as group:
        for _ in range(kills):
            discord.weather = Weather()  # people only sit down in fair weather
            running = sum(not party.over for party in games)
            await asyncio.gather(*(new_table(group) for _ in range(tables - running)))
            discord.weather = storm
            await asyncio.sleep(chance.uniform(0, uptime))
            assert bot.alive, bot.output
            await bot.kill()
            while not await bot.try_start():  # the login's own calls fail too
                assert failing and bot.process.returncode == 1, bot.output
                failed_starts += 1
        shown_between_kills = racks_shown(games)
        await until_over_or_stuck(games)
        for _, task in games.values():
            task.cancel()

    url = bot.settings["database_url"]
    faults = []
    for party, (scoring, _) in games.items():
        faults += await audit(url, party, scoring=scoring)
        if not party.over:
            faults.append(f"table {party.table}: its people never saw the end")
    return {
        "kills": kills,
        "failed_starts": failed_starts,
        "matches": len(games),
        "racks_checked": racks_shown(games),
        "racks_shown_before_the_last_kill": shown_between_kills,
        "calls": len(discord.calls),
        "calls_failed": sum(call.fault is not None for call in discord.calls),
        "errors_logged": bot.output.count(" ERROR "),
        "faults": faults,
    }


def racks_shown(games):
    return sum(len(party.shown) for party in games)


async def until_over_or_stuck(games, seconds=40):
    """Stuck is when no table shows anything new for this long."""
    seen, tasks = None, [task for _, task in games.values()]
    while seen != (seen := racks_shown(games)):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.wait(tasks)
                return
