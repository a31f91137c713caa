"""What a hand of 101 costs each seat. Fewer points are better."""

from dataclasses import replace

from okeybot.rules.events import Ending, Opening, Scores
from okeybot.rules.hand import Rules
from okeybot.rules.wall import SEATS
from okeybot.solver.yuzbir import rack_points
from okeybot.tiles import Tile, Tiles

PENALTY = 101
FINISHED = -101
NEVER_OPENED = 202


def scored(
    ending: Ending,
    rules: Rules,
    racks: tuple[Tiles, ...],
    openings: tuple[Opening | None, ...],
    throw_penalties: Scores,
    okey: Tile,
) -> Ending:
    """The ending with each seat's rack score and penalties filled in."""
    points, penalties = [0] * 4, list(throw_penalties)
    spared = () if ending.finisher is None else rules.side(ending.finisher)
    for seat, (rack, opening) in enumerate(zip(racks, openings, strict=True)):
        if seat in spared:
            points[seat] = FINISHED if seat == ending.finisher else 0
        elif opening is None:
            points[seat] = NEVER_OPENED
        else:
            plain = tuple(tile for tile in rack if tile is not okey)
            points[seat] = rack_points(plain, okey) * (2 if opening.pairs else 1)
            penalties[seat] += PENALTY * rack.count(okey)
    doubled = tuple(each * ending.multiplier for each in points)
    return replace(ending, racks=doubled, penalties=tuple(penalties))


def by_side(rules: Rules, *columns: Scores) -> Scores:
    """Seats' own points added up, so that partners both carry their side's."""
    return tuple(
        sum(column[member] for column in columns for member in rules.side(seat)) for seat in SEATS
    )
