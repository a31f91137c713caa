"""A slow judge of 101 that tries everything. It shares no code or idea with the solver."""

from functools import cache
from itertools import combinations, product

from okeybot.tiles import Tile

# Here a tile is (colour, number) or WILD, and a laid tile is (colour, number, is it an okey).
WILD = (9, 0)
ALL_FACES = [(colour, number) for colour in range(4) for number in range(1, 14)]


def plain(tile, okey):
    if tile is okey:
        return WILD
    colour, number = divmod((okey if tile is Tile.F else tile) - 1, 13)
    return colour, number + 1


def laid(meld, okey):
    faces = (divmod(face - 1, 13) for face in meld.faces)
    return tuple(
        sorted((c, n + 1, tile is okey) for (c, n), tile in zip(faces, meld.tiles, strict=True))
    )


def kind(meld):
    colours, numbers = {tile[0] for tile in meld}, sorted(tile[1] for tile in meld)
    if len(meld) == 2:
        return "pair" if len(colours) == len(set(numbers)) == 1 else None
    if len(colours) == 1 and numbers == list(range(numbers[0], numbers[0] + len(meld))):
        return "run"
    return "set" if len(colours) == len(meld) and len(set(numbers)) == 1 else None


@cache
def readings(tiles):
    """Everything that these tiles can be laid as, trying each face for each okey."""
    fixed = [(*tile, False) for tile in tiles if tile != WILD]
    near = [f for f in ALL_FACES if all(f[0] == t[0] or f[1] == t[1] for t in fixed)]
    tries = product(near, repeat=tiles.count(WILD))
    melds = {tuple(sorted(fixed + [(*face, True) for face in faces])) for faces in tries}
    return [meld for meld in melds if kind(meld)]


def groups(rack):
    """Every choice of two or more tiles whose plain ones share a colour or a number."""
    lines = {
        tuple(t for t in rack if t == WILD or t[axis] == u[axis]) for u in rack for axis in (0, 1)
    }
    return {g for line in lines for n in range(2, len(line) + 1) for g in combinations(line, n)}


def less(rack, tiles):
    rest = list(rack)
    for tile in tiles:
        if tile not in rest:
            return None
        rest.remove(tile)
    return tuple(rest)


def worth(meld):
    return 1 if len(meld) == 2 else sum(tile[1] for tile in meld)


def best_worth(tiles, okey, *, pairs=False, keep=False, owed=None):
    """The most points or pairs; None if the owed tile cannot be used."""
    rack = tuple(sorted(plain(tile, okey) for tile in tiles))
    worths = {
        group: max(map(worth, readings(group)))
        for group in groups(rack)
        if (len(group) == 2) == pairs and readings(group)
    }
    starting = {tile: [group for group in worths if group[0] == tile] for tile in rack}

    @cache
    def best(rack, keep, owed):
        if not rack:
            return -9999 if keep or owed else 0
        totals = [best(rack[1:], False, owed)]
        for group in starting[rack[0]]:
            if (rest := less(rack, group)) is not None:
                totals.append(worths[group] + best(rest, keep, None if owed in group else owed))
        return max(totals)

    total = best(rack, keep, owed and plain(owed, okey))
    return total if total >= 0 else None


def best_openings(tiles, okey, *, pairs, owed):
    """The most worth that keeps a tile, and the fewest points that it can leave; or None."""

    @cache
    def layings(rack, owed):
        """Every worth that can be laid, with every rack that it can leave."""
        if not rack:
            return set() if owed else {(0, ())}
        found = {(value, (rack[0], *left)) for value, left in layings(rack[1:], owed)}
        for group in groups(rack):
            if group[0] == rack[0] and (len(group) == 2) == pairs:
                rest = layings(less(rack, group), None if owed in group else owed)
                found |= {(worth(m) + value, left) for m in readings(group) for value, left in rest}
        return found

    rack = tuple(sorted(plain(tile, okey) for tile in tiles))
    ways = layings(rack, owed and plain(owed, okey))
    costs = [(value, sum(number or 101 for _, number in left)) for value, left in ways if left]
    return max(costs, key=lambda way: (way[0], -way[1]), default=None)


def endings(position, need=0):
    """Every rack that can be left by any legal sequence of moves. `need`: not opened yet."""
    okey = position.okey
    rack = tuple(sorted(plain(tile, okey) for tile in position.rack))
    table = tuple(sorted(laid(meld, okey) for meld in position.table))
    unexplored = [(rack, table, need, position.owed and plain(position.owed, okey))]
    seen = set(unexplored)
    while unexplored:
        rack, table, need, owed = unexplored.pop()
        for gone, back, after, gained in moves(rack, table, need, position):
            rest = tuple(sorted(less(rack, gone) + back))
            unpaid, short = None if owed in gone else owed, max(0, need - gained)
            if need and unpaid:  # the opening goes down at once, so its order is free
                continue
            state = (rest, tuple(sorted(after)), short, unpaid)
            if rest and state not in seen:
                seen.add(state)
                unexplored.append(state)
    return {rack for rack, _table, need, owed in seen if not need and not owed}


def moves(rack, table, need, position):
    """The tiles that leave the rack, those that join it, the new table, and the opening's gain."""
    pairs = not position.melds if need else position.pairs
    for group in groups(rack):
        if pairs if len(group) == 2 else position.melds:
            yield from ((group, (), (*table, meld), worth(meld)) for meld in readings(group))
    for index, meld in enumerate(table if position.lays_off and not need else ()):
        others = table[:index] + table[index + 1 :]
        for tile in set(rack):
            for new in grown(meld, tile):
                yield (tile,), (), (*others, new), 0
            for new in swapped(meld, tile):
                yield (tile,), (WILD,), (*others, new), 0


def bare(meld):
    return tuple(WILD if tile[2] else tile[:2] for tile in meld)


def as_set(tiles, number):
    melds = readings(tuple(sorted(tiles)))
    return sorted(meld for meld in melds if kind(meld) == "set" and meld[0][1] == number)[:1]


def grown(meld, tile):
    if kind(meld) == "set":
        return as_set((*bare(meld), tile), meld[0][1])
    faces = [face for face in ALL_FACES if face[0] == meld[0][0]] if tile == WILD else [tile]
    longer = (tuple(sorted((*meld, (*face, tile == WILD)))) for face in faces)
    return [new for new in longer if kind(meld) == kind(new) == "run"]


def swapped(meld, tile):
    if tile == WILD or WILD not in bare(meld):
        return []
    if kind(meld) == "set":
        return as_set((*less(bare(meld), [WILD]), tile), meld[0][1])
    rest = less(meld, [(*tile, True)])
    return [] if rest is None else [tuple(sorted((*rest, (*tile, False))))]
