"""What spare accounts can do for a rating in one day, and whether honest players end up in order.

    python -m benchmarks.farming [--matches 200] [--days 30] [--json]

Results go through the real store. In each farm the player ends ahead of three spare accounts.
In the league, twelve people of known strength meet at random, four to a table.
"""

import argparse
import asyncio
import json
from itertools import combinations
from tempfile import TemporaryDirectory

from testkit.farming import FARMS, farm, league
from testkit.store.stores import Store


async def measure(folder: str, matches: int, days: int) -> dict[str, object]:
    store = Store(f"sqlite:///{folder}/okeybot.db")
    await store.open()
    figures: dict[str, object] = {name: await farm(store, FARMS[name], matches) for name in FARMS}
    ratings = await league(store, days)
    await store.close()
    in_order = [weaker < stronger for weaker, stronger in combinations(ratings, 2)]
    return figures | {"league": ratings, "pairs in order": f"{sum(in_order)} of {len(in_order)}"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=200, help="in each farm's day")
    parser.add_argument("--days", type=int, default=30, help="of the league")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        figures = asyncio.run(measure(folder, arguments.matches, arguments.days))
    table = "\n".join(f"{name:32}{figure}" for name, figure in figures.items())
    print(json.dumps(figures) if arguments.json else table)


if __name__ == "__main__":
    main()
