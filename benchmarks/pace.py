"""How long a match of four people takes: without the aids, as it comes, and with all of them.

    python -m benchmarks.pace [--game classic|101] [--matches N] [--one-hand] [--ways ...] [--json]

They play through the real buttons under SimCord, on a virtual clock, and decide as `normal` does.
A tap lands 4 s after the person comes to want it; if the table calls for another meanwhile, the
4 s start again. Every way gets the same walls:

    off      a table without help, so in 101 even a forced draw takes a tap
    manual   a table with help, whose people have turned Quick draw off
    default  nobody changes a setting or marks a tile
    on       off turn they also mark the tile that `normal` would throw from the rack as it is
"""

import argparse
import asyncio
import gc
import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple

from okeybot.players import computer
from okeybot.rules import GAMES, Deal, Finish, Lay, LayOff, Play, Swap, Throw, shuffled_wall
from okeybot.tables.aids import throw_is_due
from okeybot.tables.clock import Pace
from okeybot.tables.play import awaited
from okeybot.tables.yuzbir import available_plays
from testkit.chat.world import open_world
from testkit.internals import bot_scope

TAP = 4  # seconds
# SimCord waits in real time for a timer under 5 s, such as the pause before a marked throw. So
# each second of the match is this many on its clock. No turn clock would run out, so they are off.
STRETCH = 10
TOKEN_LASTS = 14 * 60 / STRETCH
NAMES = ("Ada", "Bora", "Can", "Deniz")
WAYS = {"off": "aids off", "manual": "no Quick draw", "default": "no settings", "on": "aids on"}
ONE_HAND = {"classic": {"scoring": "single"}, "101": {"hands": 1}}
RATIOS = {"ratio": ("on", "off"), "ratio_default": ("default", "manual")}


class Match(NamedTuple):
    seconds: int
    taps: int
    turns: int


def walls_of(seed):
    return lambda info, hand: Deal(seed % 4, "pace", shuffled_wall(Random(f"{seed} {hand}")))


def wish(table, person_id, aids):
    """The buttons that this person would tap now, as patterns of their ids, the best first."""
    seat = table.seated(person_id).seat
    view, normal = table.dealt.view(seat), computer(table.info.options.game, "normal")
    if view.ending:
        return ("^next:",) if person_id in awaited(table) else ()
    if not view.moves:
        if not aids or table.rack_layout(seat).marked:
            return ()
        move = normal(replace(view, must_throw=True))
    elif throw_is_due(table):
        return ()
    else:
        move = normal(view)
    if isinstance(move, Lay | LayOff | Swap):
        if available_plays(view).finish:
            return ("^go-out:",)
        return "^open-with:", "^lay-all:", "^panel:.*:(open|lay)$"
    if isinstance(move, Throw):  # one button marks a tile off turn, and throws it on turn
        return f"^sure:.*:{move}:", f"^(move|mark):.*:{move}:"
    return (f"^move:.*:{move}$",)


async def tap(person, patterns):
    rack = person.rack
    button = next(filter(None, map(rack.does, patterns)), None)
    if button is None:
        raise SystemExit(f"The rack has no button for {patterns}:\n{rack.text}")
    await person.press(button, rack)


async def play(world, options, way):
    tables, aids = world.bot.core.tables, way == "on"
    tables.pace = Pace(computer=Pace().computer * STRETCH, clocks=False)
    people = [world.person(name) for name in NAMES]
    await world.seat(
        *people, quick_draw=False if way == "manual" else None, assist=way != "off", **options
    )
    table_id, start, seen = world.table.id, world.env.now(), None
    now, taps, wishes, tapped = 0, 0, {}, dict.fromkeys(people, 0)
    while table := tables.running.get(table_id):
        if table is not seen:
            seen = table
            for person in people:
                wanted = wish(table, person.id, aids)
                if wanted != wishes.get(person, (None,))[0]:
                    wishes[person] = wanted, now + TAP
        if person := next((p for p, (wanted, at) in wishes.items() if wanted and at <= now), None):
            if now - tapped[person] > TOKEN_LASTS:  # only on the stretched clock, so not counted
                await person.command("rack")
            await tap(person, wishes.pop(person)[0])
            taps, tapped[person], seen = taps + 1, now, None
        else:
            await world.wait(STRETCH)
        now = round((world.env.now() - start).total_seconds() / STRETCH)
    with bot_scope(world.env):
        log = await tables.log_of(table_id)
    moves = (entry.move for entry in log if isinstance(entry, Play))
    return Match(now, taps, sum(isinstance(move, Throw | Finish) for move in moves))


async def in_a_new_world(options, way, seed):
    with tempfile.TemporaryDirectory() as folder:
        async with open_world(f"sqlite:///{folder}/okeybot.db", walls_of(seed)) as world:
            return await play(world, options, way)


def measure(options, way, seed):
    # SimCord keeps every message. A full collection of them can outlast its patience with a tap.
    gc.collect()
    gc.set_threshold(700, 10, 10**9)
    return asyncio.run(in_a_new_world(options, way, seed))


def figures(matches, suffix):
    minutes = [each.seconds / 60 for each in matches]
    a_turn = sum(each.seconds for each in matches) / sum(each.turns for each in matches)
    return {
        f"minutes_{suffix}": round(median(minutes), 1),
        f"shortest_{suffix}": round(min(minutes), 1),
        f"longest_{suffix}": round(max(minutes), 1),
        f"taps_{suffix}": median(each.taps for each in matches),
        f"seconds_a_turn_{suffix}": round(a_turn, 2),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=GAMES, default="classic")
    parser.add_argument("--matches", type=int, choices=range(1, 101), metavar="N", default=5)
    parser.add_argument("--one-hand", action="store_true")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    game, seeds = arguments.game, range(arguments.matches)
    ways, options = arguments.ways, {"game": game, **(ONE_HAND[game] if arguments.one_hand else {})}
    report = {"game": game, "matches": len(seeds)}
    with ProcessPoolExecutor() as pool:
        played = {way: pool.map(partial(measure, options, way), seeds) for way in ways}
        for way, matches in played.items():
            report |= figures(list(matches), way)
    ratios = {name: pair for name, pair in RATIOS.items() if set(pair) <= set(ways)}
    for name, (way, against) in ratios.items():
        report[name] = round(report[f"minutes_{way}"] / report[f"minutes_{against}"], 3)
    if arguments.json:
        return print(json.dumps(report))
    print(f"{GAMES[game].title}: medians of {len(seeds)} matches, {TAP} s a tap")
    for way in ways:
        print(
            f"{WAYS[way]:18}{report[f'minutes_{way}']:5} minutes"
            f" ({report[f'shortest_{way}']} to {report[f'longest_{way}']}),"
            f" {report[f'taps_{way}']:g} taps, {report[f'seconds_a_turn_{way}']} s a turn"
        )
    for name, pair in ratios.items():
        print(f"{' / '.join(pair):18}{report[name]:5}")


if __name__ == "__main__":
    main()
