"""A brute-force judge of classic racks, which shares nothing with the solver."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations

from okeybot.tiles import ALL_TILES, FACES, Tile, okey_for

RUNS = [
    [f"{colour}{number}" for number in [*range(1, 14), 1][start : start + size]]
    for colour in "RKBY"
    for size in range(3, 14)
    for start in range(15 - size)
]
SETS = [
    [f"{colour}{number}" for colour in colours]
    for number in range(1, 14)
    for size in (3, 4)
    for colours in combinations("RKBY", size)
]
MELDS = {size: [meld for meld in RUNS + SETS if len(meld) == size] for size in range(16)}
BOX = Counter(ALL_TILES)
BITS = {str(face): 1 << index for index, face in enumerate(sorted(FACES, key=lambda f: f.number))}


@cache
def melds_with(lowest, wild):
    """Runs of six or more are left out, since each is two shorter ones."""
    melds = [(sum(map(BITS.get, meld)), len(meld)) for meld in RUNS + SETS if len(meld) < 6]
    return [(m, size) for m, size in melds if m & lowest and (m & lowest - 1).bit_count() <= wild]


def faces_of(tiles, okey):
    return sorted(str(okey if tile is Tile.F else tile) for tile in tiles if tile is not okey)


def fills(faces, wild, places):
    """Whether some of these faces and wild tiles fill exactly so many places in melds."""
    twins = {face for face in faces if faces.count(face) == 2}
    return search(sum(map(BITS.get, set(faces))), sum(map(BITS.get, twins)), wild, places)


@lru_cache(maxsize=50_000)
def search(once, twice, wild, places):
    if places == 0 or 3 <= places <= wild:
        return True
    if places < 3 or not once or once.bit_count() + twice.bit_count() + wild < places:
        return False
    first = once & -once
    for meld, size in melds_with(first, wild):
        gaps = (meld & ~once).bit_count()
        if gaps <= wild and size <= places:
            rest = once & ~meld | twice & meld, twice & ~meld
            if search(*rest, wild - gaps, places - size):
                return True
    return search(once & ~first | twice & first, twice & ~first, wild, places)  # without the tile


def covered(tiles, okey):
    faces, wild = faces_of(tiles, okey), tiles.count(okey)
    return next(places for places in range(len(tiles), -1, -1) if fills(faces, wild, places))


def pairs(tiles, okey):
    copies = list(Counter(faces_of(tiles, okey)).values())
    with_singles = min(tiles.count(okey), copies.count(1))
    return copies.count(2) + with_singles + (tiles.count(okey) - with_singles) // 2


def meld_distance(tiles, okey, most=14):
    """An exchange brings in any tile at all, so it is one more wild tile. It stops at `most`."""
    faces, wild = faces_of(tiles, okey), tiles.count(okey)
    return next((more for more in range(most) if fills(faces, wild + more, 14)), most)


@cache
def is_meld_in_order(tiles, okey):
    laid = [None if tile is okey else faces_of([tile], okey)[0] for tile in tiles]
    return any(
        laid == [face and meld[place] for place, face in enumerate(laid)]
        for meld in MELDS[len(laid)]
    )


def near_winning(random):
    """14 or 15 tiles: a finish, with 0 to 2 okeys and up to two strangers swapped in."""
    indicator = random.choice(FACES)
    okey = okey_for(indicator)
    box = BOX.copy()
    box.subtract([indicator, okey, okey])
    while True:
        if random.random() < 0.15:
            faces = [str(face) for face in random.sample(FACES, 7)] * 2
        else:
            sizes = random.choice([(3, 3, 4, 4), (3, 3, 3, 5), (4, 5, 5), (3, 4, 7), (3, 11)])
            kinds = [random.choice([RUNS, SETS]) if size < 5 else RUNS for size in sizes]
            faces = [
                face
                for size, kind in zip(sizes, kinds, strict=True)
                for face in random.choice([meld for meld in kind if len(meld) == size])
            ]
        rack = [Tile.F if Tile[face] is okey else Tile[face] for face in faces]
        if all(rack.count(tile) <= box[tile] for tile in rack):
            break
    okeys, strangers, extra = random.randrange(3), random.randrange(3), random.randrange(2)
    box.subtract(rack)
    rack += random.sample(list(box.elements()), strangers + extra)
    for _swap in range(strangers):
        rack.pop(random.randrange(12))
    random.shuffle(rack)
    return (*rack[okeys:], *[okey] * okeys), okey
