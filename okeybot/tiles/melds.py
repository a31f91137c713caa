"""What makes a meld (a run or a set) and a pair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from okeybot.tiles.tile import Colour, Tile, Tiles


@cache
def _melds(size: int, wrap: bool) -> tuple[Tiles, ...]:
    """Every run and set of this size. With `wrap`, a 1 may follow 13 as a run's last tile."""
    if not 3 <= size <= 13:
        return ()
    runs = [
        tuple(Tile.of(colour, (first + step) % 13 + 1) for step in range(size))
        for colour in Colour
        for first in range(14 + wrap - size)
    ]
    sets = [
        tuple(Tile.of(colour, number) for colour in colours)
        for number in range(1, 14)
        for colours in combinations(Colour, size)
    ]
    return (*runs, *sets)


def readings(tiles: Sequence[Tile], okey: Tile, *, wrap: bool = True) -> Iterator[Tiles]:
    """Each run or set that these tiles, in any order, can stand for."""
    plain = Counter(tile.plays_as(okey) for tile in tiles if tile is not okey)
    if all(copies == 1 for copies in plain.values()):
        faces = set(plain)
        yield from (meld for meld in _melds(len(tiles), wrap) if faces.issubset(meld))


def is_meld(tiles: Sequence[Tile], okey: Tile, *, wrap: bool = True) -> bool:
    return any(readings(tiles, okey, wrap=wrap))


def is_pair(tiles: Sequence[Tile], okey: Tile) -> bool:
    """Whether the tiles are a pair: twins, the two false jokers, or an okey with anything."""
    return len(tiles) == 2 and (okey in tiles or tiles[0] is tiles[1])
