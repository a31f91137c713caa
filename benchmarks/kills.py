"""kill -9 the real bot again and again while tables play and calls fail.

    python -m benchmarks.kills

Afterwards every rack that anyone was shown must follow from the stored log, every match must
have ended, and each must be scored exactly once. The exit code is 1 if not.
"""

import argparse
import asyncio
import json
import sys
import tempfile

from tests.standin.killing import play_through_kills
from tests.standin.process import Bot
from tests.standin.server import StandIn


async def measure(arguments, folder):
    database = {"database_url": arguments.database} if arguments.database else {}
    async with StandIn() as discord, Bot(discord, folder, computer_delay=0.05, **database) as bot:
        report = await play_through_kills(
            bot,
            kills=arguments.kills,
            tables=arguments.tables,
            sizes=[1, 2, 2, 3, 4],
            failing=arguments.failing,
            scorings=arguments.scoring,
            uptime=4,
            think=0.2,
            seed=arguments.seed,
        )
        if report["errors_logged"]:
            print(bot.output, file=sys.stderr)
        return report


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--failing", type=float, default=0.1, help="the share of calls that fail")
    parser.add_argument("--scoring", nargs="+", default=["single", "race"])
    parser.add_argument("--database", metavar="URL", help="default: a temporary SQLite file")
    parser.add_argument("--seed", type=int, default=1, help="of kills and faults, not of deals")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(measure(arguments, folder))
    print(json.dumps(report, indent=2))
    return 1 if report["faults"] or report["errors_logged"] else 0


if __name__ == "__main__":
    sys.exit(main())
