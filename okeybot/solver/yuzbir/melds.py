"""Melds as 101 lays them: every okey stands for one chosen tile, and 1 never follows 13."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from okeybot.tiles import FACES, Colour, Tile, Tiles, without

SETS_AND_RUNS: tuple[Tiles, ...] = (
    *(
        tuple(Tile.of(colour, number) for colour in colours)
        for number in range(1, 14)
        for size in (3, 4)
        for colours in combinations(Colour, size)
    ),
    *(
        tuple(Tile.of(colour, number) for number in range(first, last + 1))
        for colour in Colour
        for first in range(1, 12)
        for last in range(first + 2, 14)
    ),
)
_SHAPES = frozenset(SETS_AND_RUNS)
TRIOS = {face: [f for f in SETS_AND_RUNS if len(f) == 3 and face in f] for face in FACES}


class Meld(NamedTuple):
    """A run, a set or a pair. `faces` says what each of its tiles stands for."""

    tiles: Tiles
    faces: Tiles

    @property
    def is_pair(self) -> bool:
        return len(self.faces) == 2

    @property
    def is_set(self) -> bool:
        return abs(self.faces[0] - self.faces[1]) >= 13  # tiles count up colour by colour

    @property
    def points(self) -> int:
        return points_of(self.faces)

    @property
    def worth(self) -> int:
        """What the meld adds to an opening: its points, or one pair."""
        return 1 if self.is_pair else self.points

    def is_valid(self, okey: Tile) -> bool:
        """Whether the tiles are a pair, a set in any order, or a run written from its low end."""
        if len(self.tiles) != len(self.faces) or Tile.F in self.faces:
            return False
        if any(t is not okey and t.plays_as(okey) is not f for t, f in zip(*self, strict=True)):
            return False
        if self.is_pair:
            return self.faces[0] is self.faces[1]
        return self.faces in _SHAPES or (tuple(sorted(self.faces)) in _SHAPES and self.is_set)

    @lru_cache(maxsize=2048)  # noqa: B019 - a meld is a small value
    def ends(self, okey: Tile) -> Tiles:
        """The faces that may be laid off on this meld. Nothing is laid off on a pair."""
        if self.is_pair:
            return ()
        if self.is_set:
            return self._lacking(okey) if len(self.faces) < 4 else ()
        low, high = self.faces[0], self.faces[-1]
        numbers = (low.number - 1, high.number + 1)
        return tuple(Tile.of(low.colour, number) for number in numbers if 1 <= number <= 13)

    def swaps(self, okey: Tile) -> Tiles:
        """The faces that may take the place of an okey in this meld."""
        if okey not in self.tiles:
            return ()
        if self.is_set:
            return self._lacking(okey)
        return tuple(dict.fromkeys(f for t, f in zip(*self, strict=True) if t is okey))

    def extended(self, tile: Tile, face: Tile, okey: Tile) -> "Meld":
        if self.is_set:
            return _set_of((*self.tiles, tile), face.number, okey)
        if face < self.faces[0]:
            return Meld((tile, *self.tiles), (face, *self.faces))
        return Meld((*self.tiles, tile), (*self.faces, face))

    def swapped(self, tile: Tile, okey: Tile) -> "Meld":
        face = tile.plays_as(okey)
        places = list(zip(*self, strict=True))
        place = self.tiles.index(okey) if self.is_set else places.index((okey, face))
        tiles = (*self.tiles[:place], tile, *self.tiles[place + 1 :])
        return _set_of(tiles, face.number, okey) if self.is_set else Meld(tiles, self.faces)

    def _lacking(self, okey: Tile) -> Tiles:
        """The faces that a set's plain tiles lack: its okeys have a number but no colour."""
        held = {tile.plays_as(okey) for tile in self.tiles if tile is not okey}
        faces = (Tile.of(colour, self.faces[0].number) for colour in Colour)
        return tuple(face for face in faces if face not in held)


def _set_of(tiles: Tiles, number: int, okey: Tile) -> Meld:
    """The set in colour order, its okeys standing for the first colours that it lacks."""
    held = {tile.plays_as(okey): tile for tile in tiles if tile is not okey}
    lacking = [face for colour in Colour if (face := Tile.of(colour, number)) not in held]
    faces = tuple(sorted([*held, *lacking[: tiles.count(okey)]]))
    return Meld(tuple(held.get(face, okey) for face in faces), faces)


def tile_for(face: Tile, okey: Tile) -> Tile:
    """The plain tile that plays as this face."""
    return Tile.F if face is okey else face


@cache
def completions(one: Tile, other: Tile) -> Tiles:
    """The faces that would make a meld with these two."""
    trios = (trio for trio in TRIOS[one] if other in trio and other is not one)
    return tuple(without(trio, one, other)[0] for trio in trios)


@lru_cache(maxsize=512)
def points_of(faces: Tiles) -> int:
    return sum(face.number for face in faces)


def tiles_of(melds: Iterable[Meld]) -> Tiles:
    return tuple(tile for meld in melds for tile in meld.tiles)


def worth_of(melds: Iterable[Meld]) -> int:
    return sum(meld.worth for meld in melds)


def every_meld(rack: Tiles, okey: Tile, longest: int = 13) -> tuple[Meld, ...]:
    """Each run and set that the rack can make: those with fewest okeys first, then by points."""
    melds = dict.fromkeys(_ways(rack, okey, longest))
    return tuple(sorted(melds, key=lambda meld: (meld.tiles.count(okey), -meld.points)))


def _ways(rack: Tiles, okey: Tile, longest: int) -> Iterator[Meld]:
    held, okeys = {tile.plays_as(okey) for tile in rack if tile is not okey}, rack.count(okey)
    for faces in SETS_AND_RUNS:
        spare = okeys - len(faces) + len(held.intersection(faces))
        for more in range(spare + 1 if len(faces) <= longest else 0):
            for replaced in combinations([face for face in faces if face in held], more):
                plain = held.difference(replaced)
                tiles = tuple(tile_for(face, okey) if face in plain else okey for face in faces)
                meld = Meld(tiles, faces)
                yield _set_of(tiles, faces[0].number, okey) if meld.is_set else meld


def every_pair(rack: Tiles, okey: Tile) -> tuple[Meld, ...]:
    """Each pair that the rack can make: twins first, then the higher numbers."""
    pairs = []
    for tile, copies in Counter(rack).items():
        faces = (tile.plays_as(okey),) * 2
        if copies == 2:
            pairs.append(Meld((tile, tile), faces))
        if okey in rack and tile is not okey:
            pairs.append(Meld((tile, okey), faces))
    return tuple(sorted(pairs, key=lambda pair: (pair.tiles.count(okey), -pair.points, pair)))
