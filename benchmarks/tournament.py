"""A whole tournament with the real bot on the stand-in, in peace or through kill -9.

    python -m benchmarks.tournament --people 64 --rounds 1
    python -m benchmarks.tournament --people 16 --rounds 4 --kills

Afterwards each table must have been seated once, in one thread and with one call, each result
must have counted once, and no call may have met a global 429. The exit code is 1 if not.
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import combinations

from okeybot.chat.codec import decode
from okeybot.features.tournaments.actions import SetFinal, SetHands, SetRounds
from okeybot.rules import parse_entry, replay
from okeybot.tables import Options
from testkit.standin.people import Player
from testkit.standin.process import Bot, until
from testkit.standin.server import StandIn
from testkit.store.databases import sql

RULES = Options.of(scoring="single").rules
UPTIME = 8  # seconds between kills, at most


def is_call(message):
    return not message.viewer and any("cup-seat:" in each.custom_id for each in message.buttons)


class Entrant(Player):
    def follow(self, message):
        """To each thread in which they are called."""
        if is_call(message) and f"<@{self.user.id}>" in message.text:
            self.channel = message.channel
        self._notice(message)

    def told(self, words):
        return any(each.viewer and words in each.text for each in self.messages())

    async def tap_until(self, label, worked):
        def tap():
            if message := self.find(label):
                self.click(message, message.button(label))

        await self.insist(tap, worked)


async def set_up(host, rounds):
    """One-hand rounds, and no final."""

    async def choose(action, *values):
        screen = await until(lambda: host.find("Open sign-up") or host.find("House rules"))
        wanted = str(action(number, *values))
        await host.click(
            screen, next(c for c in screen.choices if c.custom_id == wanted)
        ).answered()

    host.command("tournament")
    screen = await until(lambda: host.find("Open sign-up"))
    number = decode(screen.button("Open sign-up").custom_id).id
    await choose(SetRounds, rounds)
    await choose(SetHands, 1)
    await host.press("Options")
    await until(lambda: host.find("House rules"))
    await choose(SetFinal, False, False)
    await host.press("Back")
    await host.press("Open sign-up")
    await until(lambda: host.find("Sign up"))


async def keep_killing(bot, seen, chance, tally):
    """Half of the kills are aimed at the moment when a thread, a call or a result appears."""
    while True:
        seen.clear()
        with suppress(TimeoutError):
            aim = seen if chance.random() < 0.5 else asyncio.Event()
            await asyncio.wait_for(aim.wait(), chance.uniform(0, UPTIME))
            tally["kills_aimed"] += 1
        await bot.kill()
        tally["kills"] += 1
        await bot.start()


async def hold(bot, arguments):
    discord, tally, seen = bot.discord, Counter(), asyncio.Event()
    channel, threads, add_thread = discord.add_channel(), [], discord.add_thread
    manner = {"think": 0.05, "patience": 1} if arguments.kills else {"think": 0.5, "patience": 3}
    people = [Entrant(discord, channel, f"P{n}", **manner) for n in range(arguments.people)]

    notices = defaultdict(set)  # of each kind, even those that were deleted again

    def note(message):
        if is_call(message):
            notices[message.channel.id].add(message.id)
        for words in ("to keep your place", "🥇"):
            if words in message.text:
                notices[words].add(message.id)
        if is_call(message) or (not message.viewer and message.button("Review")):
            seen.set()

    def opened(*where, **how):
        threads.append(thread := add_thread(*where, **how))
        thread.watchers += [note, *(each.follow for each in people)]
        seen.set()
        return thread

    def posted(picture):
        mine = (each for each in channel.messages.values() if not each.viewer)
        return [each for each in mine if picture in json.dumps(each.components)]

    async def take_part(person):
        await person.tap_until("Check in", lambda: person.told("checked in") or threads)
        await until(lambda: person.channel is not channel, 300)
        await person.play(lambda: posted("podium.png"))

    discord.add_thread = opened
    channel.watchers.append(note)
    await set_up(people[0], arguments.rounds)
    chance = random.Random(arguments.seed)
    killer = arguments.kills and asyncio.create_task(keep_killing(bot, seen, chance, tally))
    await asyncio.gather(*(p.tap_until("Sign up", lambda p=p: p.told("signed up")) for p in people))
    await people[0].tap_until("Begin", lambda: people[0].find("Check in"))
    async with asyncio.timeout(arguments.rounds * 600), asyncio.TaskGroup() as group:
        for person in people:
            group.create_task(take_part(person))
        await until(lambda: threads, 300)
        began = time.monotonic()
        await until(lambda: all(each.screen for each in people), 300)
        seating = time.monotonic() - began
    await until(lambda: notices["🥇"], 300)
    if killer:
        assert not killer.done(), bot.output
        killer.cancel()

    calls = Counter(len(notices[thread.id]) for thread in threads)
    faults = await audit(bot.settings["database_url"], arguments)
    if calls != {1: arguments.rounds * -(-arguments.people // 4)}:
        faults.append(f"threads by their number of calls: {dict(calls)}")
    if len(notices["to keep your place"]) > 1 or len(notices["🥇"]) > 1:
        faults.append("a second reminder, or a second message for the winner")
    if len(posted("cup-manage")) or len(posted("podium.png")) > 1:
        faults.append("a second message of the tournament")
    return {
        **tally,
        "threads": len(threads),
        "seconds_from_first_thread_to_last_rack": round(seating, 1),
        "calls": len(discord.calls),
        "global_429s": sum(call.error == "global" for call in discord.calls),
        "other_429s": sum(c.status == 429 and c.error != "global" for c in discord.calls),
        "calls_malformed": sum(call.malformed for call in discord.calls),
        "errors_logged": bot.output.count(" ERROR "),
        "faults": faults,
    }


async def audit(url, arguments):
    """The stored standings, held against each table's own log."""
    faults, met, points = [], Counter(), Counter()
    tables = [number for (number,) in await sql(url, "SELECT id FROM tables")]
    for table in tables:
        log = await sql(url, f"SELECT line FROM entries WHERE table_id = {table} ORDER BY number")
        *_earlier, match = replay(RULES, [parse_entry(line) for (line,) in log])
        seats = dict(
            await sql(url, f"SELECT person_id, seat FROM sitters WHERE table_id = {table}")
        )
        met.update(combinations(sorted(seats), 2))
        for person, seat in seats.items():
            mine = match.scores[seat]
            points[person] += sum(2 * (each < mine) + (each == mine) for each in match.scores)
    if len(tables) != arguments.rounds * -(-arguments.people // 4):
        faults.append(f"{len(tables)} tables were seated")
    if dict(await sql(url, "SELECT person_id, points FROM entrants")) != points:
        faults.append("the points do not follow from the logs")
    counted = await sql(url, "SELECT DISTINCT listed FROM totals")
    if counted != [(arguments.rounds,)]:
        faults.append(f"matches on people's records: {counted}")
    if arguments.people > 12 and arguments.rounds <= 4 and max(met.values()) > 1:
        faults.append("two people met twice")
    return faults


async def measure(arguments, folder):
    async with StandIn() as discord, Bot(discord, folder, computer_delay=0.05) as bot:
        report = await hold(bot, arguments)
        if report["errors_logged"]:
            print(bot.output, file=sys.stderr)
        return report


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--people", type=int, default=64)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--kills", action="store_true")
    parser.add_argument("--seed", type=int, default=1, help="of the kills, not of the deals")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(measure(arguments, folder))
    print(json.dumps(report, indent=2))
    wrong = ("faults", "errors_logged", "global_429s", "calls_malformed")
    return 1 if any(report[name] for name in wrong) else 0


if __name__ == "__main__":
    sys.exit(main())
