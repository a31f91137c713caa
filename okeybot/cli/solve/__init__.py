"""`okeybot solve Y5: R1 R2 R3 ...`: arrange a rack, and say how far it is from finishing.

Each game has a module here, with MOST_TILES and a `solve` that gives the melds and its own keys.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from itertools import chain
from typing import Any, NamedTuple, cast

from okeybot.cli.solve import classic, yuzbir
from okeybot.cli.solve.lines import LONGEST_LINE, lines
from okeybot.rules import GAMES
from okeybot.solver import most_pairs
from okeybot.tiles import NotationError, Tile, Tiles, okey_for, parse_tiles, spell, without


class Solver(NamedTuple):
    most_tiles: int
    solve: Callable[[Tiles, Tile], tuple[list[Tiles], dict[str, object]]]


SOLVERS = {
    "classic": Solver(classic.MOST_TILES, classic.solve),
    "101": Solver(yuzbir.MOST_TILES, yuzbir.solve),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "rack",
        nargs="*",
        metavar="TILE",
        help="the indicator, a colon and the tiles, as in Y5: R1 R2 R3 (R red, K black, B blue,"
        " Y yellow, F a false joker); without them, one rack a line is read from standard input"
        f" (at most {LONGEST_LINE:,} characters a line)",
    )
    parser.add_argument("--game", choices=GAMES, default="classic", help="default: classic")
    parser.add_argument("--json", action="store_true", help="print one JSON object a rack")


def main(arguments: Namespace) -> int:
    game = SOLVERS[arguments.game]
    racks = [("", " ".join(arguments.rack))] if arguments.rack else _racks_on_stdin()
    try:
        for place, text in racks:
            try:
                indicator, tiles = read_rack(text, game.most_tiles)
            except NotationError as error:
                return _refuse(f"{place}{error}")
            answer = _answer(game, tiles, okey_for(indicator))
            print(json.dumps(answer) if arguments.json else _told(indicator, answer), flush=True)
    except NotationError as error:
        return _refuse(str(error))
    except BrokenPipeError:  # no fault: `head` has all that it wants
        pass
    return 0


def _refuse(reason: str) -> int:
    print(f"okeybot solve: {reason}", file=sys.stderr)
    return 2


def _answer(game: Solver, tiles: Tiles, okey: Tile) -> dict[str, Any]:
    melds, more = game.solve(tiles, okey)
    return {
        "groups": [list(map(str, meld)) for meld in melds],
        "loose": list(map(str, without(sorted(tiles), *chain(*melds)))),
        "pairs": most_pairs(tiles, okey),
        **more,
    }


def read_rack(text: str, most_tiles: int) -> tuple[Tile, Tiles]:
    before, colon, after = text.partition(":")
    if not colon or len(indicators := parse_tiles(before)) != 1:
        raise NotationError("start with one indicator and a colon, as in Y5: R1 R2 R3")
    indicator, tiles = indicators[0], parse_tiles(after)
    if indicator is Tile.F:
        raise NotationError("the indicator is a numbered tile, never the false joker F")
    if len(tiles) > most_tiles:
        raise NotationError(f"too many tiles: {len(tiles)}, and a rack holds {most_tiles} at most")
    for tile, copies in Counter((indicator, *tiles)).items():
        if copies > 2:
            counting = ", counting the indicator" if tile is indicator else ""
            raise NotationError(f"a third copy of {tile}{counting}: there are two of each tile")
    return indicator, tiles


def _racks_on_stdin() -> Iterator[tuple[str, str]]:
    """Yield each line that is not blank as it arrives, with its place for a message."""
    if not sys.stdin:
        return
    if sys.stdin.isatty():
        print("Type one rack a line, as in Y5: R1 R2 R3", file=sys.stderr)
    for number, line in enumerate(lines(cast(BufferedIOBase, sys.stdin.buffer)), 1):
        if len(line) > LONGEST_LINE:
            raise NotationError(f"line {number} is longer than {LONGEST_LINE:,} characters")
        if text := line.replace("\ufeff", "").strip():
            yield f"line {number}: ", text


def _told(indicator: Tile, answer: dict[str, Any]) -> str:
    shown = answer | {
        "groups": " | ".join(map(spell, answer["groups"])) or "none",
        "loose": spell(answer["loose"]) or "none",
    }
    rows = (f"  {key:9}{value}" for key, value in shown.items())
    return "\n".join((f"Indicator {indicator}, okey {okey_for(indicator)}", *rows))
