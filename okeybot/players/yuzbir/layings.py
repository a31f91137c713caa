"""The ways to lay tiles in a turn that the expert chooses among, from nothing to everything."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from okeybot.rules import IllegalMove, Lay, LayOff, Move, Open, Swap
from okeybot.rules.yuzbir.offers import everything
from okeybot.rules.yuzbir.turn import Turn, played_out
from okeybot.solver.yuzbir import Meld, tiles_of
from okeybot.tiles import without

Moves = tuple[Move, ...]


def layings(turn: Turn) -> dict[Moves, Turn]:
    """Each legal way with the turn after it, starting with laying everything."""
    ways: dict[Moves, Turn] = {}
    for moves in dict.fromkeys(_candidates(turn)):
        with suppress(IllegalMove):
            after = played_out(turn, moves)
            if not after.owed:
                ways[moves] = after
    return ways


def _candidates(turn: Turn) -> Iterator[Moves]:
    most = everything(turn)
    yield from (most, ())
    if not most:
        return
    yield from _holding_back(turn, most)
    if turn.okey in turn.rack and turn.owed is not turn.okey and len(turn.rack) > 2:
        yield everything(replace(turn, rack=without(turn.rack, turn.okey)))
    if not turn.opened and (pairs := turn.best_open(pairs=True)):
        yield (pairs, *everything(turn.play(pairs)))


def _holding_back(turn: Turn, most: Moves) -> Iterator[Moves]:
    """Parts of laying everything. Melds that stay on the rack give nobody a place to lay off."""
    if isinstance(first := most[0], Open):
        yield (Open(_least_opening(turn, first.melds)),)
        return
    yield tuple(move for move in most if isinstance(move, Swap))
    yield tuple(move for move in most if isinstance(move, Swap | LayOff))
    for move in most if turn.owed else ():
        if isinstance(move, Lay):
            yield from ((Lay((meld,)),) for meld in move.melds if turn.owed in meld.tiles)
        elif isinstance(move, LayOff) and move.tile is turn.owed:
            yield (move,)


def _least_opening(turn: Turn, melds: tuple[Meld, ...]) -> tuple[Meld, ...]:
    """Enough of these melds to open: those with the fewest okeys, and then the fewest open ends."""

    def exposure(some: tuple[Meld, ...]) -> tuple[int, int]:
        return tiles_of(some).count(turn.okey), sum(len(meld.ends(turn.okey)) for meld in some)

    if melds[0].is_pair:
        return melds
    parts = (some for size in range(1, len(melds)) for some in combinations(melds, size))
    enough = (s for s in parts if turn.opens(s) and turn.owed in (None, *tiles_of(s)))
    return min([*enough, melds], key=exposure)
