"""`okeybot solve Y5: R1 R2 R3 ...`: arrange a rack, and say how far it is from finishing."""

import codecs
import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from io import BufferedReader, TextIOWrapper
from itertools import chain
from typing import Any, NamedTuple

from okeybot.solver import arrange, distance, most_pairs
from okeybot.solver.finish import ALL_PAIRS, FULL_RACK
from okeybot.solver.yuzbir import best_opening
from okeybot.tiles import NotationError, Tile, Tiles, okey_for, parse_tiles, spell, without

Answer = dict[str, Any]


def _classic(tiles: Tiles, okey: Tile) -> Answer:
    groups = [group.tiles for group in arrange(tiles, okey) if group.complete]
    answer = _laid_out(groups, tiles, okey)
    if len(tiles) >= FULL_RACK:
        away = distance(tiles, okey)
        verdict = "none" if away else "pairs" if answer["pairs"] == ALL_PAIRS else "melds"
        answer |= {"verdict": verdict, "distance": away}
    return answer


def _yuzbir(tiles: Tiles, okey: Tile) -> Answer:
    opening = best_opening(sorted(tiles), okey)
    return _laid_out(list(opening.groups), tiles, okey) | {"points": opening.points}


def _laid_out(groups: list[Tiles], tiles: Tiles, okey: Tile) -> Answer:
    return {
        "groups": [list(map(str, group)) for group in groups],
        "loose": list(map(str, without(sorted(tiles), *chain(*groups)))),
        "pairs": most_pairs(tiles, okey),
    }


class Game(NamedTuple):
    most_tiles: int
    solve: Callable[[Tiles, Tile], Answer]


GAMES = {"classic": Game(15, _classic), "101": Game(22, _yuzbir)}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "rack",
        nargs="*",
        metavar="TILE",
        help="the indicator, a colon and the tiles, as in Y5: R1 R2 R3 (R red, K black, B blue,"
        " Y yellow, F a false joker); without them, one rack a line is read from standard input",
    )
    parser.add_argument("--game", choices=GAMES, default="classic", help="default: classic")
    parser.add_argument("--json", action="store_true", help="print one JSON object a rack")


def main(arguments: Namespace) -> int:
    game = GAMES[arguments.game]
    racks = [("", " ".join(arguments.rack))] if arguments.rack else _racks_on_stdin()
    for place, text in racks:
        try:
            indicator, tiles = read_rack(text, game.most_tiles)
        except NotationError as error:
            print(f"okeybot solve: {place}{error}", file=sys.stderr)
            return 2
        answer = game.solve(tiles, okey_for(indicator))
        try:
            print(json.dumps(answer) if arguments.json else _told(indicator, answer), flush=True)
        except BrokenPipeError:  # as under `head`, which has all that it wants
            sys.stdout = None
            break
    return 0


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
    """Each line that is not blank, as it arrives, with its place for a message."""
    if sys.stdin.isatty():
        print("Type one rack a line, as in Y5: R1 R2 R3", file=sys.stderr)
    elif isinstance(sys.stdin, TextIOWrapper) and isinstance(sys.stdin.buffer, BufferedReader):
        wide = sys.stdin.buffer.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        sys.stdin.reconfigure(
            encoding="utf-16" if wide else "utf-8", errors="replace", newline=None
        )
    for number, line in enumerate(sys.stdin, 1):
        if text := line.replace("\ufeff", "").strip():
            yield f"line {number}: ", text


def _told(indicator: Tile, answer: Answer) -> str:
    shown = answer | {
        "groups": " | ".join(map(spell, answer["groups"])) or "none",
        "loose": spell(answer["loose"]) or "none",
    }
    lines = (f"  {key:9}{value}" for key, value in shown.items())
    return "\n".join((f"Indicator {indicator}, okey {okey_for(indicator)}", *lines))
