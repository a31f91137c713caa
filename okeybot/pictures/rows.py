"""Groups of tiles laid out like words, on as many lines as they need."""

from collections.abc import Sequence

from okeybot.pictures.tiles import height_of
from okeybot.tiles import Tiles

GAP = 22


def wrapped(groups: Sequence[Tiles], width: int, room: int, leading: int) -> list[tuple[int, int]]:
    """Return the x and y of each tile. Only a group that is longer than a line is broken."""
    places, x, y = [], 0, 0
    for group in groups:
        for position in range(len(group)):
            if x and x + (width + 2) * (1 if position else len(group)) > room:
                x, y = 0, y + height_of(width) + leading
            places.append((x, y))
            x += width + 2
        x += GAP
    return places
