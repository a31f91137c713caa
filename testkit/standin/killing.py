"""kill -9 at random moments while tables play, and then the audit."""

import asyncio
import random
from contextlib import suppress

from testkit.standin.audit import audit
from testkit.standin.parties import Party
from testkit.standin.process import until
from testkit.standin.weather import Weather

MATCHES = {
    "single": {"scoring": "single"},
    "race": {"scoring": "race"},
    "101": {"game": "101", "hands": 1},
    "101x3": {"game": "101", "hands": 3},
}


async def play_through_kills(bot, *, kills, tables, sizes, matches, failing, uptime, think, seed):
    """The bot runs for up to `uptime` seconds between kills. A finished table is replaced.

    Each table picks its number of people from `sizes`, and one of `matches`. Half of the first
    tables start in peace; all others open, fill and start amid the kills and faults. Some kills
    are aimed at the moment when a lobby appears.
    """
    discord, chance = bot.discord, random.Random(seed)
    games = {}  # each party's options, and the task that plays for it
    failed_starts = lobbies_killed = 0
    lobby_appeared = asyncio.Event()

    async def sit_and_play(party, seated, **options):
        await party.sit_regardless(timer=120, **options)
        seated.set()
        await party.play()

    def new_table(group):
        options, seated = MATCHES[chance.choice(matches)], asyncio.Event()
        party = Party(discord, chance.choice(sizes), think=think, patience=5 * think + 0.2)
        party.channel.watchers.append(lambda seen: seen.button("Join") and lobby_appeared.set())
        manner = {"dms": chance.random() < 0.25, "linger": chance.uniform(0, uptime)}
        games[party] = options, group.create_task(sit_and_play(party, seated, **manner, **options))
        return seated

    async with asyncio.TaskGroup() as group:
        async with asyncio.timeout(120):
            await asyncio.gather(*(new_table(group).wait() for _ in range(tables // 2)))
        await until(lambda: racks_shown(games) > tables)  # so that even the first kill meets play
        discord.weather = Weather(delay=0.02, jitter=0.05, failing=failing, chance=chance)
        for _ in range(kills):
            for _ in range(tables - sum(not party.over for party in games)):
                new_table(group)
            lobby_appeared.clear()
            aim = lobby_appeared if chance.random() < 0.3 else asyncio.Event()
            with suppress(TimeoutError):
                await asyncio.wait_for(aim.wait(), chance.uniform(0, uptime))
            assert bot.alive, bot.output
            lobbies_killed += sum(bool(party.lobbies) and not party.table for party in games)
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
    for party, (options, _) in games.items():
        if party.table is None:
            faults.append(f"channel {party.channel.id}: its people never saw a rack")
            continue
        faults += await audit(url, party, **options)
        if not party.over:
            faults.append(f"table {party.table}: its people never saw the end")
    return {
        "kills": kills,
        "failed_starts": failed_starts,
        "matches": len(games),
        "matches_of_101": sum("game" in options for options, _ in games.values()),
        "lobbies_open_at_a_kill": lobbies_killed,
        "lobbies_left_behind": sum(len(party.lobbies) for party in games),
        "racks_checked": racks_shown(games),
        "racks_shown_before_the_last_kill": shown_between_kills,
        "calls": len(discord.calls),
        "calls_failed": sum(call.fault is not None for call in discord.calls),
        "calls_malformed": sum(call.malformed for call in discord.calls),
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
