"""kill -9 the real bot again and again while lobbies fill, tables play and calls fail.

    python -m benchmarks.kills

Afterwards every rack that anyone was shown must follow from the stored log, every match must
have ended, each must be scored exactly once, and no lobby may be left with live buttons. The
exit code is 1 if not.
"""

import argparse
import asyncio
import json
import sys
import tempfile

from testkit.standin.killing import MATCHES, play_through_kills
from testkit.standin.process import Bot
from testkit.standin.server import StandIn


async def measure(arguments, folder):
    database = {"database_url": arguments.database} if arguments.database else {}
    async with StandIn() as discord, Bot(discord, folder, computer_delay=0.05, **database) as bot:
        report = await play_through_kills(
            bot,
            kills=arguments.kills,
            tables=arguments.tables,
            sizes=[1, 2, 2, 3, 4],
            failing=arguments.failing,
            matches=arguments.matches,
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
    parser.add_argument("--matches", nargs="+", choices=MATCHES, default=list(MATCHES))
    parser.add_argument("--database", metavar="URL", help="default: a temporary SQLite file")
    parser.add_argument("--seed", type=int, default=1, help="of kills and faults, not of deals")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(measure(arguments, folder))
    print(json.dumps(report, indent=2))
    wrong = ("faults", "errors_logged", "lobbies_left_behind", "calls_malformed")
    return 1 if any(report[name] for name in wrong) else 0


if __name__ == "__main__":
    sys.exit(main())
