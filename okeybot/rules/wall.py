"""The wall: all 106 tiles in the order in which they are dealt and drawn."""

from hashlib import sha256
from random import Random, SystemRandom

from okeybot.tiles import ALL_TILES, Tile, Tiles, spell, without

SHOWN_DIGITS = 32  # of a fingerprint: enough that nobody can prepare two walls that share them


def shuffled_wall(random: Random | None = None) -> Tiles:
    """A new wall, from the operating system's randomness unless a generator is given."""
    wall = list(ALL_TILES)
    (random or SystemRandom()).shuffle(wall)
    return tuple(wall)


def fingerprint(wall: Tiles, salt: str) -> str:
    return sha256(f"{salt} {spell(wall)}".encode()).hexdigest()


def break_wall(
    wall: Tiles, starter: int, rack_size: int, seats: int
) -> tuple[Tile, tuple[Tiles, ...], Tiles]:
    """The indicator (the first numbered tile), each seat's rack, and the pile.

    Racks are dealt whole from the starter on, and the starter's has one tile more.
    """
    if tuple(sorted(wall)) != ALL_TILES:
        raise ValueError("a wall holds each of the 106 tiles")
    if starter not in range(seats):
        raise ValueError(f"the starter is a seat from 0 to {seats - 1}")
    indicator = next(tile for tile in wall if tile is not Tile.F)
    rest = without(wall, indicator)
    racks: dict[int, Tiles] = {}
    for seat in (*range(starter, seats), *range(starter)):
        size = rack_size + (seat == starter)
        racks[seat], rest = tuple(sorted(rest[:size])), rest[size:]
    return indicator, tuple(racks[seat] for seat in range(seats)), rest
