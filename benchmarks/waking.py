"""How long the event loop is held by what one person can ask of a very long match.

    python -m benchmarks.waking

Nobody in it ever finishes, so every hand runs until the pile is empty.
"""

import argparse
import asyncio
import gc
import sys
from tempfile import TemporaryDirectory
from time import process_time

from okeybot.app import App
from okeybot.features.lobby.service.lobbies import NewTable
from okeybot.rules import Draw, Throw
from okeybot.settings import Settings
from okeybot.tables import Member, Options, Place, play
from okeybot.text import translator

PEOPLE = [Member(number, name) for number, name in enumerate(("Ada", "Bora", "Can", "Deniz"), 1)]
TICK = 0.001  # seconds


def play_a_hand(table):
    table = play.deal(table) if table.dealt.ending else table
    while not table.dealt.ending:
        hand, who = table.dealt.hand, table.info.in_seat(table.dealt.turn).id
        move = Throw(hand.new_tile or hand.rack[0]) if hand.must_throw else Draw()
        table = play.move(table, who, move)
    return table


async def store_match(settings, hands):
    app = App(settings)
    await app.core.open()
    table = await app.lobbies.open(NewTable(PEOPLE[0], Place(1, 1), Options(), "en"))
    for guest in PEOPLE[1:]:
        await app.lobbies.join(table.id, guest)
    await app.lobbies.start(table.id, PEOPLE[0].id)
    for _ in range(hands):
        table = await app.core.tables.change(table.id, play_a_hand)
    await app.core.tables.close()
    await app.core.close()
    return table


async def held_by(work):
    """In all, and the most between two turns of the loop. CPU time, so other programs add none."""
    task, began, longest = asyncio.ensure_future(work), process_time(), 0
    while not task.done():
        before = process_time()
        await asyncio.sleep(TICK)
        longest = max(longest, process_time() - before)
    task.result()
    return process_time() - began, longest


async def measure(settings, hands):
    table, ada = await store_match(settings, hands), PEOPLE[0]
    print(f"{hands} hands, {table.log_length:,} lines\n{'CPU ms':16}{'in all':>8}{'held':>8}")
    app = App(settings)
    await app.core.open()
    gc.freeze()  # as `okeybot run` does
    gc.set_threshold(10_000, 10, 10)
    asked = {
        "nothing": lambda: asyncio.sleep(1),
        "waking": lambda: app.matches.mark_active(table.id, ada.id),
        "score sheet": lambda: app.records.score_sheet(table.id),
        "hand record": lambda: app.records.hand_record(table.id, hands),
        "all racks": lambda: app.racks.at_end_of(table.id, hands),
        "review": lambda: app.reviews.hand(table.id, hands, ada, translator()),
        "leaving": lambda: app.matches.leave(table.id, ada.id, sure=True),
    }
    for name, ask in asked.items():
        print(f"{name:16}" + "".join(f"{1000 * each:8.0f}" for each in await held_by(ask())))
    await app.core.tables.close()
    await app.core.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--hands", type=int, default=300)
    with TemporaryDirectory() as folder:
        settings = Settings(database_url=f"sqlite:///{folder}/okeybot.db")
        asyncio.run(measure(settings, parser.parse_args().hands))


if __name__ == "__main__":
    sys.exit(main())
