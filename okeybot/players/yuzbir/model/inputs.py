"""The network's inputs: a rack and the table as a turn leaves them, as numbers of about 0 to 1."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from okeybot.players.yuzbir.model.counting import HIGH, PLAIN, Array, TileCounts, kind_of
from okeybot.players.yuzbir.model.lookahead import A_TILE, NUMBERS, WILD, Lookahead, look_ahead
from okeybot.rules import Throw, Yuzbir
from okeybot.rules.yuzbir.turn import PAIRS_TO_OPEN, POINTS_TO_OPEN, Turn
from okeybot.solver.yuzbir import Position
from okeybot.tiles import Tiles

INPUTS = 107


def inputs_of(counts: TileCounts, turn: Turn) -> tuple[Tiles, Array]:
    """The rack's different tiles, and a row for throwing each; the last row is for drawing."""
    pairs = bool(turn.opened and turn.opened.pairs)
    may_pair = any(each and each.pairs for each in turn.openings)
    table = tuple(laid.meld for laid in turn.laid)
    ahead = look_ahead(Position(turn.rack, turn.okey, table, not pairs, may_pair))
    ends, swaps, gaps = _places(turn, counts.live)
    comes = np.stack([counts.live, counts.from_left * (ends + swaps == 0)], axis=1) / 16

    of_faces = [counts.hosts, gaps, counts.melds, counts.melds * HIGH, ends.clip(max=1)]
    rack = np.column_stack(
        [
            *(each * (not turn.opened) for each in _for_opening(ahead, turn, comes)),
            *_for_going_out(ahead, turn, comes, swaps),
            ahead.loose @ np.stack(of_faces, axis=1) / 4,
            ahead.held @ np.stack([ends.clip(max=1), swaps.clip(max=1)], axis=1) / 2,
            np.arange(len(ahead.held)) == len(ahead.throws),
        ]
    )
    exposed = np.stack([ends, ends * HIGH, 3 * swaps, ends > 0]) @ counts.live / 16
    shared = np.array([*exposed, *_table(counts, turn)])
    rows = np.hstack([rack, np.broadcast_to(shared, (len(rack), len(shared)))])
    return ahead.throws, rows.astype(np.float32)


def _for_opening(ahead: Lookahead, turn: Turn, comes: Array) -> Iterator[Array]:
    """How far each rack is from an opening of either kind, and what the next tile may bring."""
    short = turn.need(pairs=False) - ahead.worth
    lacking = short.clip(min=0)[:, None]
    gain = ahead.next_worth - ahead.worth[:, None]
    yield from (short <= 0, lacking / 40, np.exp(-lacking / 12), (-short).clip(0, 40) / 40)
    yield from ((gain * tiles >= lacking) @ comes * (lacking > 0) for tiles in (1, 2, 3))
    yield from (np.minimum(gain, lacking) @ comes / 20, gain @ comes / 30)

    singles = (ahead.held == 1) * PLAIN
    pairs_short = turn.need(pairs=True) - (ahead.held[:, 1:] == 2).sum(axis=1) - ahead.held[:, WILD]
    yield from (pairs_short <= count for count in (-1, 0, 1, 2))
    yield from (singles @ comes * (pairs_short == count)[:, None] for count in (1, 2))
    yield singles @ HIGH / 8


def _for_going_out(ahead: Lookahead, turn: Turn, comes: Array, swaps: Array) -> Iterator[Array]:
    """What each rack holds, what of that it cannot lay, and how the next tile may change that."""
    okeys = ahead.held[:, WILD]
    yield from (okeys > 0, okeys > 1, ahead.held.sum(axis=1) / 16)
    _, with_melds, with_pairs = kind_of(turn.opened)
    yield from (
        ahead.held @ NUMBERS / 50 * (with_melds + 2 * with_pairs),
        okeys * bool(turn.opened),
    )
    tiles, points = np.divmod(ahead.load, A_TILE)
    yield from (tiles <= count for count in range(5))
    yield from (tiles / 6, points / 40, (ahead.loose * HIGH).max(axis=1))
    with_okey = ahead.load_with_okey // A_TILE
    yield from ((with_okey <= count) * (okeys > 0) for count in (1, 2, 3))

    load = np.where(swaps > 0, ahead.next_load[:, WILD, None], ahead.next_load)
    next_tiles, next_points = np.divmod(load, A_TILE)
    may_lay = bool(turn.opened) | (ahead.next_worth >= turn.need(pairs=False))
    doubles = (ahead.next_load_with_okey < 2 * A_TILE) & (okeys > 0)[:, None]
    yield from (np.sqrt((out & may_lay) @ comes) for out in (next_tiles <= 1, doubles))
    shed = tiles[:, None] + 1 - next_tiles
    yield from (np.sqrt((next_tiles <= count) @ comes) for count in (2, 3))
    yield from ((shed >= count) @ comes for count in (1, 2, 3))
    yield (points[:, None] + NUMBERS - next_points) @ comes / 20


def _table(counts: TileCounts, turn: Turn) -> Iterator[float]:
    """The seats, the time left and the rules, which are the same for every throw."""
    view, rules = counts.view, cast(Yuzbir, counts.view.rules)
    yield from kind_of(turn.opened)
    others = rules.seats_from(view.seat)[1:]
    for seat in (others[0], others[len(others) // 2], others[-1]):
        opened, held = view.openings[seat], view.held[seat]
        yield from kind_of(opened)[1:]
        yield from (bool(opened) * held / 10, 1 / held, held <= 3)
    closed = sum(not view.openings[seat] for seat in others)
    yield from (closed / 3, not any(turn.openings), sum(len(m.tiles) for m in turn.laid) / 40)
    rounds = view.pile / rules.seats
    yield from (min(max(4 * rounds - step, 0), 1) for step in range(5))
    yield from (min(max(rounds - step, 0), 1) for step in range(1, 5))
    played = sum(isinstance(event.move, Throw) for event in view.events) / rules.seats
    yield from (rounds / 20, min(played, 12) / 5, counts.live[WILD] / 2)
    yield from (rules.seats == 2, rules.seats == 3, rules.rising)
    yield from (rules.wait_to_lay_off and not turn.opened, rules.one_turn_bonus and not turn.opened)
    raised = replace(rules.turn(view, others[0], ()), openings=turn.openings)
    yield closed * (raised.need(pairs=False) - POINTS_TO_OPEN) / 60
    yield closed * (raised.need(pairs=True) - PAIRS_TO_OPEN) / 6


def _places(turn: Turn, live: Array) -> Array:
    """By face: its places on the table, the okeys it frees, and the live tiles that make it one."""
    ends, swaps, gaps = places = np.zeros((3, len(NUMBERS)))
    for meld in (laid.meld for laid in turn.laid):
        for face in meld.swaps(turn.okey):
            swaps[face] += 1
        for end in meld.ends(turn.okey):
            ends[end] += 1
            step = 1 if end > meld.faces[0] else -1
            if not meld.is_set and 1 <= end.number + step <= 13:
                gaps[end + step] = live[end]
    return places
