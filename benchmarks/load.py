"""The real `okeybot run` under load, against the stand-in for Discord in this process.

    python -m benchmarks.load --tables 200 --seconds 120 --json

Each table has two people, who take about 4 s a tap, and two computers. Every call is delayed by
100 ms, and the global limit is enforced. Then a bare discord.py bot (floor.py) sends as many
messages a second, of the same size. stopwatch.py says how each wait is timed.
"""

import argparse
import asyncio
import gc
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from statistics import mean
from typing import NamedTuple

import psutil

from benchmarks.stopwatch import Stopwatch, Timings
from okeybot.players.games import LEVELS
from testkit.standin.interactions import ANSWER_WITHIN
from testkit.standin.parties import Party, Refused
from testkit.standin.people import Rack
from testkit.standin.process import Bot
from testkit.standin.server import StandIn
from testkit.standin.weather import Weather
from testkit.store.databases import sql

DELAY = 0.1
WARM_UP = 15  # seconds
STRETCHES = 10  # of a run, each with its own figure for memory
LONGEST_FLOOR, LONGEST_RUN = 120, 1200  # seconds
TAIL = 7  # seconds of play after the last that counts, so that slow waits are timed in full


class Reading(NamedTuple):
    at: float
    cpu: float
    messages: int
    own_cpu: float
    stolen: float  # seconds for which a virtual machine's host held a core back

    @classmethod
    def of(cls, bot):
        cpu = sum(psutil.Process(bot.process.pid).cpu_times()[:2])
        stolen = getattr(psutil.cpu_times(), "steal", 0) / psutil.cpu_count()
        return cls(time.monotonic(), cpu, bot.discord.written, time.process_time(), stolen)

    def since(self, earlier):
        return Reading(*(now - then for now, then in zip(self, earlier, strict=True)))


class Crowd:
    def __init__(self, discord, arguments):
        self.discord, self.arguments = discord, arguments
        self.timings = Timings()
        self.parties = {}  # by channel
        self.refused = 0  # politely
        self.unseated = 0  # since a click went unanswered, or no rack came

    async def keep_table(self, channel):
        """One match after another, each with new people."""
        arguments = self.arguments
        while True:
            party = Party(
                self.discord, arguments.people, channel, think=arguments.think, patience=30
            )
            try:
                await party.sit(dms=arguments.dms, bots=arguments.bots)
            except Refused as refusal:
                print(f"Refused: {refusal}", file=sys.stderr)
                self.refused += 1
                return
            except AssertionError:
                self.unseated += 1
                return
            self.parties[channel] = party
            Stopwatch(party, arguments.pause, self.timings)
            await party.play()
            await asyncio.sleep(TAIL)


async def played(bot):
    """Turns and hands so far."""
    turns = "SELECT count(*) FROM entries WHERE line LIKE '% throw %' OR line LIKE '% finish'"
    url = bot.settings["database_url"]
    return (await sql(url, f"SELECT ({turns}), (SELECT count(*) FROM hands)"))[0]


async def turns_lost(bot, people):
    """The turns that a computer played for a person whose time ran out."""
    seats = " OR ".join(f"line LIKE 'computer {seat} throw %'" for seat in range(people))
    return (await sql(bot.settings["database_url"], f"SELECT count(*) FROM entries WHERE {seats}"))[
        0
    ][0]


@contextmanager
def crowded(bot, busy):
    """So many busy processes share the bot's one core, and the stand-in has another."""
    ours, theirs, *_rest = psutil.Process().cpu_affinity()
    spin = f"import time\nend = time.time() + {LONGEST_RUN}\nwhile time.time() < end: pass"
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(busy)]
    threads = [each.id for each in psutil.Process(bot.process.pid).threads()]
    for pid in (*threads, *(each.pid for each in spinners)):
        os.sched_setaffinity(pid, {theirs})
    os.sched_setaffinity(0, {ours})
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


async def rss_mb_each_second(bot, seconds):
    process, sizes = psutil.Process(bot.process.pid), []
    for _ in range(count := math.ceil(seconds)):
        await asyncio.sleep(seconds / count)
        sizes.append(process.memory_info().rss / 1e6)
    return sizes


def percentile_ms(waits, share, less=0.0):
    return round((waits[math.ceil(len(waits) * share) - 1] - less) * 1000) if waits else None


async def measure_bot(bot, crowd, channels, seconds):
    discord = bot.discord
    async with asyncio.TaskGroup() as group:
        tables = []
        for channel in channels:
            tables.append(group.create_task(crowd.keep_table(channel)))
            await asyncio.sleep(1 / crowd.arguments.arrivals)
        await asyncio.sleep(WARM_UP)
        turns_before, hands_before = await played(bot)
        first = Reading.of(bot)
        memory, busy = [], crowd.arguments.busy
        with crowded(bot, busy) if busy else nullcontext():
            for _ in range(STRETCHES):
                sizes = await rss_mb_each_second(bot, seconds / STRETCHES)
                last = Reading.of(bot)
                turns, hands = await played(bot)
                memory.append((hands, round(mean(sizes), 1), round(max(sizes))))
            await asyncio.sleep(TAIL)
        lost = await turns_lost(bot, crowd.arguments.people)
        for table in tables:
            table.cancel()

    def waits(kind):
        return crowd.timings.between(kind, first.at, last.at)

    spent, clicks = last.since(first), waits("click")
    return {
        "tables": len(crowd.parties),
        "tables_refused": crowd.refused,
        "tables_unseated": crowd.unseated,
        "p50_ms": percentile_ms(clicks, 0.5, less=DELAY),
        "p99_ms": percentile_ms(clicks, 0.99, less=DELAY),
        "turn_shown_p99_ms": percentile_ms(waits("turn"), 0.99),
        "table_shown_p99_ms": percentile_ms(waits("table"), 0.99),
        "missed_deadlines": sum(each.missed for each in discord.interactions.values()),
        "turns_lost_to_clocks": lost,
        "global_429s": sum(call.error == "global" for call in discord.calls),
        "errors_logged": bot.output.count(" ERROR "),
        "clicks": len(clicks),
        "hands": hands - hands_before,
        "messages": spent.messages,
        "messages_per_turn": round(spent.messages / (turns - turns_before), 2),
        "cpu_ms_per_message": round(spent.cpu * 1000 / spent.messages, 2),
        "cpu_ms_per_turn": round(spent.cpu * 1000 / (turns - turns_before), 2),
        "cpu_share": round(spent.cpu / spent.at, 2),
        "standin_cpu_share": round(spent.own_cpu / spent.at, 2),
        "stolen_share": round(spent.stolen / spent.at, 3),
        "rss_mb": max(most for _hands, _mean, most in memory),
        "rss_mb_by_hands": memory,  # hands so far, and the mean and the most in that stretch
    }


async def measure_floor(bot, crowd, clicks_a_second, seconds):
    """The same people tap the racks that they were left with, as often as before."""
    players = [player for party in crowd.parties.values() for player in party.players]
    players = [player for player in players if player.screen and Rack.read(player.screen)]

    async def tap_for(seconds):
        start = time.monotonic()
        for number in range(math.ceil(seconds * clicks_a_second)):
            player = players[number % len(players)]
            player.click(player.screen, player.screen.buttons[0])
            await asyncio.sleep(start + (number + 1) / clicks_a_second - time.monotonic())

    for channel in bot.discord.channels.values():
        channel.watchers.clear()
    await tap_for(ANSWER_WITHIN)
    first = Reading.of(bot)
    await tap_for(seconds)
    spent = Reading.of(bot).since(first)
    assert " ERROR " not in bot.output, bot.output
    return round(spent.cpu * 1000 / spent.messages, 2)


async def measure(arguments, folder):
    async with StandIn() as discord:
        discord.weather = Weather(delay=DELAY)
        channels = [discord.add_channel() for _ in range(arguments.tables)]
        crowd = Crowd(discord, arguments)
        settings = {"computer_delay": arguments.pause, "max_tables": arguments.max_tables}
        async with Bot(discord, folder, fresh=True, **settings) as bot:
            print(f"okeybot is process {bot.process.pid}", file=sys.stderr)
            report = await measure_bot(bot, crowd, channels, arguments.seconds)
            if report["errors_logged"]:
                print(bot.output, file=sys.stderr)
        program = ("-m", "benchmarks.floor", str(report["messages"] / report["clicks"]))
        async with Bot(discord, folder, program=program, fresh=True) as bot:
            rate = report["clicks"] / arguments.seconds
            seconds = min(arguments.seconds / 2, LONGEST_FLOOR)
            report["floor_cpu_ms_per_message"] = floor = await measure_floor(
                bot, crowd, rate, seconds
            )
            report["floor_messages_per_turn"] = round(report["cpu_ms_per_turn"] / floor, 1)
        return report


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=120, help="after everyone has sat down")
    parser.add_argument("--dms", action="store_true", help="racks in DMs")
    parser.add_argument("--bots", choices=LEVELS, default="normal")
    parser.add_argument("--people", type=int, default=2, help="at each table")
    parser.add_argument("--think", type=float, default=4, help="a person's seconds for a tap")
    parser.add_argument("--pause", type=float, default=1, help="a computer's seconds for a turn")
    parser.add_argument("--arrivals", type=float, default=5, help="new tables a second, at first")
    parser.add_argument("--max-tables", type=int, help="the bot's OKEYBOT_MAX_TABLES")
    parser.add_argument("--busy", type=int, default=0, help="processes that then share its core")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    gc.freeze()
    gc.set_threshold(3_000, 10**9)  # a few young at a time: our pauses count against the bot
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(measure(arguments, folder))
    lines = (f"{name:26}{value}" for name, value in report.items())
    print(json.dumps(report) if arguments.json else "\n".join(lines))


if __name__ == "__main__":
    main()
