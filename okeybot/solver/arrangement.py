"""A rack laid out as a player would: melds, near-melds and loose tiles, or pairs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from okeybot.solver.cover import MELDED, Cover, Shape
from okeybot.solver.packed import BIT, pack, printed, twins
from okeybot.tiles import Tile, Tiles, without


class Group(NamedTuple):
    """Tiles that stand together. A complete group is a meld or a pair."""

    tiles: Tiles
    complete: bool


def arrange(tiles: Sequence[Tile], okey: Tile, *, pairs: bool = False) -> tuple[Group, ...]:
    """The most tiles in complete melds (or pairs), then the best near-melds, then loose tiles."""
    groups = _pair_groups(tiles, okey) if pairs else _meld_groups(tiles, okey)
    loose = without(tiles, *(tile for group in groups for tile in group.tiles))
    return (*groups, *(Group((tile,), False) for tile in _in_order(loose, okey)))


def melded(tiles: Sequence[Tile], okey: Tile) -> int:
    """The most tiles that complete melds can hold."""
    rack = pack(tiles, okey)
    return Cover(*rack).score(*rack) // MELDED


def melded_without(tiles: Sequence[Tile], okey: Tile) -> dict[Tile, int]:
    """For each tile, the most of the others that complete melds can hold."""
    packed, okeys = pack(tiles, okey)
    cover = Cover(packed, okeys)

    def score(tile: Tile) -> int:
        if tile is okey:
            return cover.score(packed, okeys - 1)
        return cover.score(packed - BIT[tile.plays_as(okey)], okeys)

    return {tile: score(tile) // MELDED for tile in tiles}


def most_pairs(tiles: Sequence[Tile], okey: Tile) -> int:
    packed, okeys = pack(tiles, okey)
    return min(twins(packed).bit_count() + okeys, len(tiles) // 2)


def fits(tile: Tile, tiles: Sequence[Tile], okey: Tile, *, pairs: bool = False) -> bool:
    """Whether this tile, added to these, puts more tiles in complete melds (or makes a pair)."""
    if pairs:
        return most_pairs((*tiles, tile), okey) > most_pairs(tiles, okey)
    rack = pack((*tiles, tile), okey)
    cover = Cover(*rack)
    return cover.score(*rack) > cover.score(*pack(tiles, okey))


def _in_order(tiles: Iterable[Tile], okey: Tile) -> list[Tile]:
    """Sort tiles by colour and number, with a false joker where it plays and okeys first."""
    return sorted(tiles, key=lambda tile: (tile is not okey, tile.plays_as(okey)))


def _pair_groups(tiles: Sequence[Tile], okey: Tile) -> list[Group]:
    copies = Counter(_in_order(tiles, okey))
    okeys = copies.pop(okey, 0)
    pairs = [(tile, tile) for tile in copies if copies[tile] == 2]
    singles = [tile for tile in copies if copies[tile] == 1]
    pairs += [(tile, okey) for tile in singles[:okeys]]
    if okeys == 2 and not singles:
        pairs.append((okey, okey))
    return [Group(pair, True) for pair in pairs]


def _meld_groups(tiles: Sequence[Tile], okey: Tile) -> list[Group]:
    rack = pack(tiles, okey)
    shapes = sorted(Cover(*rack, near=True).shapes(*rack), key=_place)
    melds: list[tuple[Tiles, Tiles]] = []
    near = []
    for shape in shapes:
        laid = tuple(printed(f, okey) if BIT[f] & shape.mask else okey for f in shape.faces)
        if len(laid) < 3:
            near.append(Group(laid, False))
            continue
        for index, (faces, before) in enumerate(melds):
            if _continues(faces, shape.faces):
                melds[index] = faces + shape.faces, before + laid
                break
        else:
            melds.append((shape.faces, laid))
    return [*(Group(laid, True) for _faces, laid in melds), *near]


def _is_set(faces: Tiles) -> bool:
    return faces[0].number == faces[1].number


def _place(shape: Shape) -> tuple[int, Tiles]:
    """The sort key of a group: runs by colour, then sets by number."""
    return (shape.faces[0].number if _is_set(shape.faces) else 0), shape.faces


def _continues(run: Tiles, more: Tiles) -> bool:
    """Whether two melds read as one longer run."""
    return (
        not (_is_set(run) or _is_set(more))
        and run[-1].colour is more[0].colour
        and run[0].number + len(run) == more[0].number
        and len(run) + len(more) <= 13
    )
