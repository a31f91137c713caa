"""Several real processes on a real PostgreSQL, against the stand-in for Discord, all on loopback.

    .ci/postgres python -m benchmarks.processes kills|takeover|cpu

kills     Two processes and a standby meet kill -9 at random, and PostgreSQL is restarted. Every
          rack that was shown must follow from the log, every match must be scored once, and a
          trigger must have seen each line written by the one holder of its shard's lock.
takeover  The time from a kill until play goes on, and whether a waiting turn gets its clock back.
cpu       CPU a tap, summed over the bot's processes: two against one, side by side.

Half of the tables are on each shard, and on each shard half of them have their racks in DMs. The
exit code is 1 if anything is wrong.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import groupby
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from testkit.standin.audit import audit
from testkit.standin.cluster import SHARDS, Cluster, channel_on, deadline
from testkit.standin.killing import MATCHES, racks_shown, until_over_or_stuck
from testkit.standin.parties import Party
from testkit.standin.process import Bot, until
from testkit.standin.server import StandIn
from testkit.standin.weather import Weather
from testkit.store.databases import POSTGRES, on_server, sql

# The witness asks PostgreSQL itself who holds the lock, and trusts nothing in the bot.
WITNESS = (
    "CREATE TABLE writes (n bigserial, shard int, writer text, term int, locked bool, at float8)",
    f"""CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE its int := (SELECT (server_id >> 22) % {SHARDS} FROM tables WHERE id = NEW.table_id);
    BEGIN
        INSERT INTO writes VALUES (DEFAULT, its, current_setting('application_name'),
            (SELECT process FROM holders WHERE shard = its),
            EXISTS (SELECT FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'
                AND mode = 'ExclusiveLock' AND granted AND objid::bigint = its),
            extract(epoch FROM clock_timestamp()));
        RETURN NULL;
    END $$""",
    "CREATE TRIGGER witness AFTER INSERT ON entries FOR EACH ROW EXECUTE FUNCTION witness()",
)


@asynccontextmanager
async def database(name):
    await asyncio.to_thread(on_server, f"CREATE DATABASE {name}")
    try:
        yield f"{POSTGRES.rpartition('/')[0]}/{name}"
    finally:
        await asyncio.to_thread(on_server, f"DROP DATABASE {name} WITH (FORCE)")


async def restart_postgres(mode):
    """Only ever the throwaway server of .ci/postgres."""
    data = Path((await sql(POSTGRES, "SHOW data_directory"))[0][0])
    assert data.parent.name.startswith("okeybot-postgres."), "run this through .ci/postgres"
    program = Path((data / "postmaster.opts").read_text().split()[0]).with_name("pg_ctl")
    process = await asyncio.create_subprocess_exec(
        *(program, "restart", "-sw", "-m", mode, "-D", data, "-l", data.parent / "log"),
        cwd=data,
        user=data.stat().st_uid,
    )
    assert await process.wait() == 0


class Crowd:
    """Keeps so many tables playing, whatever becomes of the bot."""

    def __init__(self, discord, group, matches, think, patience=2):
        self.discord, self.group, self.matches, self.think = discord, group, matches, think
        self.patience = patience
        self.games = {}  # each party's options, and the task that plays for it
        self.playing = {}  # by place

    def fill(self, tables):
        for place in range(tables):
            if place not in self.playing or self.playing[place].over:
                channel = channel_on(self.discord, place % SHARDS)
                party = Party(self.discord, 2, channel, think=0.7, patience=self.patience)
                options = MATCHES[self.matches[len(self.games) % len(self.matches)]]
                task = self.group.create_task(self._play(party, place // SHARDS % 2, options))
                self.playing[place], self.games[party] = party, (options, task)

    async def seat(self, tables):
        for count in range(1, tables + 1):
            self.fill(count)
            await asyncio.sleep(0.5)
            await until(lambda: sum(not party.table for party in self.games) < 10, 180)
        await until(lambda: all(party.table for party in self.games), 180)

    async def _play(self, party, dms, options):
        await party.sit_regardless(dms=dms, timer=120, **options)
        for player in party.players:
            player.think = self.think
        await party.play()

    def stop(self):
        for _options, task in self.games.values():
            task.cancel()


async def two_owners(url):
    """A shard's terms must follow one another, each with one writer that held the lock."""
    writes = await sql(url, "SELECT shard, term, writer, locked FROM writes ORDER BY shard, n")
    runs = [key for key, _rows in groupby(writes, key=lambda row: tuple(row[:3]))]
    terms = Counter(run[:2] for run in runs)
    faults = [f"shard {shard}: a term was broken into" for (shard, _), n in terms.items() if n > 1]
    faults += {f"{row.writer} wrote without the lock" for row in writes if not row.locked}
    return {"lines_witnessed": len(writes), "terms_that_wrote": len(terms)}, faults


async def kills(arguments, folder):
    chance = random.Random(arguments.seed)
    count = arguments.kills or 100
    restarts = sorted(chance.sample(range(count), arguments.restarts))
    async with (
        database("kills") as url,
        StandIn() as discord,
        Cluster(discord, folder, url, computer_delay=0.2) as cluster,
        asyncio.TaskGroup() as group,
    ):
        await sql(url, *WITNESS)
        discord.weather = Weather(delay=0.02, jitter=0.05, chance=chance)
        crowd = Crowd(discord, group, ["single", "single", "101"], think=0.7)

        async def supervise():
            """A third process is always there: for a shard that has none, or else for either."""
            while True:
                if len(cluster.alive) <= SHARDS:
                    shards = chance.sample(range(SHARDS), SHARDS)
                    cluster.launch(min(shards, key=lambda n: len(cluster.of(n))), "--standby")
                crowd.fill(arguments.tables or 20)
                await asyncio.sleep(0.2)

        await crowd.seat(arguments.tables or 20)
        supervisor, victims = group.create_task(supervise()), Counter()
        for number in range(count):
            await asyncio.sleep(chance.uniform(0, 2 * arguments.every))
            if number in restarts:
                await restart_postgres(("immediate", "fast")[restarts.index(number) % 2])
                await asyncio.sleep(chance.uniform(0, arguments.every))
            victim = chance.choice(cluster.alive)
            victims["owners" if "Invite the bot" in victim.output else "standbys"] += 1
            await victim.kill()
            print(f"kill {number + 1}: {racks_shown(crowd.games)} racks shown", file=sys.stderr)
        await asyncio.sleep(1)
        supervisor.cancel()
        shown_amid_kills = racks_shown(crowd.games)
        await until_over_or_stuck(crowd.games)
        crowd.stop()

        witnessed, faults = await two_owners(url)
        for party, (options, _task) in crowd.games.items():
            if party.table is None:
                faults.append(f"channel {party.channel.id}: its people never saw a rack")
            else:
                faults += await audit(url, party, **options)
                faults += [f"table {party.table}: nobody saw the end"] * (not party.over)
        if hasty := discord.gateway.hasty_logins:
            faults.append(f"{hasty} logins came too soon")
        faults += re.findall(r" ERROR .*", cluster.output)
        return {
            "kills": victims,
            "postgres_restarts": len(restarts),
            "shards_lost_by_a_living_process": cluster.output.count("has taken over"),
            "logins": len(discord.gateway.logins),
            "matches": len(crowd.games),
            "racks_checked": racks_shown(crowd.games),
            "racks_shown_before_the_last_kill": shown_amid_kills,
            "racks_that_went_back": sum(party.went_back for party in crowd.games),
            "global_429s": sum(call.error == "global" for call in discord.calls),
            **witnessed,
            "faults": faults,
        }


async def takeover(arguments, folder):
    """Play has gone on once the new owner has stored a move and a rack has shown it."""
    async with (
        database("takeover") as url,
        StandIn() as discord,
        Cluster(discord, folder, url, fresh=True) as cluster,
        asyncio.TaskGroup() as group,
    ):
        discord.weather = Weather(delay=0.1)
        crowd, tables = Crowd(discord, group, ["race"], think=4), arguments.tables or 20
        await crowd.seat(tables)
        firsts, middles, faults = [], [], []
        for number in range(arguments.kills or 10):
            shard = number % SHARDS
            (owner,) = cluster.of(shard)
            await cluster.standby(shard)
            # Nobody moves at this table. Its racks are in DMs, so any kill is due to its clock.
            idle = await Party(discord, 2, channel_on(discord, 1)).sit(dms=True, timer=120)
            await until(lambda idle=idle: deadline(idle))
            await asyncio.sleep(5)
            crowd.fill(tables)
            killed_at, killed = time.time(), time.monotonic()
            await owner.kill()
            stored = dict(await sql(url, "SELECT table_id, count(*) FROM entries GROUP BY 1"))
            waiting = [p for n, p in crowd.playing.items() if n % SHARDS == shard and p.table]
            waits = []
            while len(waits) < len(waiting) / 2:
                await asyncio.sleep(0.05)
                moved = (any(r.number > stored[p.table] for _, r in p.shown) for p in waiting)
                waits += [time.monotonic() - killed] * (sum(moved) - len(waits))
                assert time.monotonic() < killed + 120, cluster.output
            firsts.append(round(waits[0], 1))
            middles.append(round(waits[-1], 1))
            print(f"kill {number + 1}: {firsts[-1]} s, {middles[-1]} s", file=sys.stderr)
            with suppress(AssertionError):
                await until(lambda idle=idle, at=killed_at: deadline(idle) >= int(at) + 120, 30)
            if deadline(idle) < int(killed_at) + 120:
                faults.append(f"kill {number}: a clock was not given back")
        crowd.stop()
        faults += [f"play went on after {each} s" for each in firsts if each > 10]
        faults += re.findall(r" ERROR .*", cluster.output)
        return {
            "seconds_to_the_first_move": firsts,
            "seconds_until_half_the_tables_have_moved": middles,
            "medians": [median(firsts), median(middles)],
            "faults": faults,
        }


async def cpu(arguments, folder):
    tables = arguments.tables or 60
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        urls = [await enter(database(name)) for name in ("one", "two")]
        discords = [await enter(StandIn()) for _ in urls]
        one = await enter(Bot(discords[0], folder, fresh=True, database_url=urls[0], shards=SHARDS))
        two = await enter(Cluster(discords[1], folder, urls[1], fresh=True))
        group = await enter(asyncio.TaskGroup())
        crowds = [Crowd(discord, group, ["race"], arguments.think, 20) for discord in discords]
        for discord in discords:
            discord.weather = Weather(delay=0.1)

        def read():
            return [
                (
                    sum(sum(psutil.Process(bot.process.pid).cpu_times()[:2]) for bot in bots),
                    len(discord.interactions),
                    discord.written,
                    sum(each.missed for each in discord.interactions.values()),
                )
                for bots, discord in zip(([one], two.bots), discords, strict=True)
            ]

        await asyncio.gather(*(crowd.seat(tables) for crowd in crowds))
        await asyncio.sleep(15)
        before = read()
        await asyncio.sleep(arguments.seconds)
        report = {}
        for name, then, now in zip(("one", "two"), before, read(), strict=True):
            seconds, taps, messages, missed = (b - a for a, b in zip(then, now, strict=True))
            cost = round(1000 * seconds / taps, 2)
            report[name] = {"taps": taps, "messages": messages, "missed": missed, "ms_a_tap": cost}
        for crowd in crowds:
            crowd.stop()
        ratio = round(report["two"]["ms_a_tap"] / report["one"]["ms_a_tap"], 2)
        faults = re.findall(r" ERROR .*", one.output + two.output)
        return report | {"ratio": ratio, "faults": faults + ["over 1.3 times"] * (ratio > 1.3)}


def main():
    runs = {run.__name__: run for run in (kills, takeover, cpu)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("run", choices=runs)
    parser.add_argument("--kills", type=int, help="default: 100, or 10 for takeover")
    parser.add_argument("--tables", type=int, help="default: 20, or 60 for cpu")
    parser.add_argument("--restarts", type=int, default=5, help="of PostgreSQL")
    parser.add_argument("--every", type=float, default=7, help="mean seconds between kills")
    parser.add_argument("--seconds", type=float, default=120, help="for which CPU is counted")
    parser.add_argument("--think", type=float, default=4, help="a person's seconds a tap, for cpu")
    parser.add_argument("--seed", type=int, default=1, help="of the kills, not of the deals")
    parser.add_argument("--folder", type=Path, help="keep the processes' logs here")
    arguments = parser.parse_args()
    if not POSTGRES:
        parser.error("run it through .ci/postgres")
    with TemporaryDirectory() as folder:
        report = asyncio.run(runs[arguments.run](arguments, arguments.folder or folder))
    print(json.dumps(report, indent=2))
    return int(bool(report["faults"]))


if __name__ == "__main__":
    sys.exit(main())
