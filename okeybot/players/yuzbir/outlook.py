"""What a seat can foresee: the tiles still to come, the turns left, and what each tile promises.

The weights here were chosen in self-play. Values are rough points of the hand's score.
"""

from collections import Counter

from okeybot.rules import SEATS, Lay, LayOff, PublicView, SeatView
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.turn import RACK_SIZE
from okeybot.solver.yuzbir import Meld, best_opening, completions, tiles_of
from okeybot.tiles import FACES, Tile, Tiles

CHANCE_A_TURN = 2 / 85  # of meeting one unseen tile, in the pile or thrown from the left
SPARE_PARTNER = 0.7  # a near-meld counts less with a tile that a long meld must give up,
MELDED_PARTNER = 0.2  # and far less with one that would break a meld
SECOND_COPY = 0.3
PAIR_VALUES = (12.0, 12.0, 3.0, 0.6)  # of a twin, by the number of pairs still lacking
HOPE_ONCE_OPENED = 0.6
BREAKS_A_MELD = 20
OKEY_VALUE = 100.0


def unseen(view: SeatView) -> Counter[Tile]:
    """How many plain tiles of each face are in the pile or on other racks."""
    seen = [view.indicator, *view.rack, *(tile for thrown in view.discards for tile in thrown)]
    seen += [tile for laid in view.laid for tile in laid.tiles]
    live = Counter(dict.fromkeys(FACES, 2))
    live.subtract(tile.plays_as(view.okey) for tile in seen if tile is not view.okey)
    return live


def turns_left(view: SeatView) -> int:
    """The turns that this seat is sure of after the present one, unless somebody finishes."""
    return (view.pile - (not view.must_throw)) // 4


def rack_sizes(view: PublicView) -> list[int]:
    """Between turns. Anyone can count them from what was laid."""
    sizes = [RACK_SIZE for _seat in SEATS]
    for seat, move, _tile in view.events:
        sizes[seat] -= (
            len(tiles_of(move.melds)) if isinstance(move, Lay) else isinstance(move, LayOff)
        )
    return sizes


def keep_values(view: SeatView) -> dict[Tile, float]:
    """For each tile of the rack, what is lost by throwing it, penalties aside."""
    okey, live, opened = view.okey, unseen(view), view.openings[view.seat]
    best, progress = best_opening(view.rack, okey), offers.progress(view)
    loose = Counter(tile.plays_as(okey) for tile in best.loose if tile is not okey)
    spare = {face for meld in best.melds for face in _spare_faces(meld)}
    shares = {face: MELDED_PARTNER for meld in best.melds for face in meld.faces}
    shares |= dict.fromkeys(spare, SPARE_PARTNER) | dict.fromkeys(loose, 1.0)
    chance = CHANCE_A_TURN * turns_left(view)
    pairs_lacking = max(0, progress.pairs_needed - progress.pairs)

    def value(tile: Tile) -> float:
        face = tile.plays_as(okey)
        hope = chance * _promise(face, shares, live) * (SECOND_COPY if loose[face] == 2 else 1)
        if opened and opened.pairs:
            hope = chance * live[face] * 2 * face.number
        if opened:
            return HOPE_ONCE_OPENED * hope - face.number + BREAKS_A_MELD * (not loose[face])
        if view.rack.count(tile) == 2 and pairs_lacking < len(PAIR_VALUES):
            hope += PAIR_VALUES[pairs_lacking]
        if loose[face]:
            return hope + chance * face.number / 2
        return hope + (face.number if face in spare else 3 * face.number + 5)

    return {tile: OKEY_VALUE if tile is okey else value(tile) for tile in dict.fromkeys(view.rack)}


def _promise(face: Tile, shares: dict[Tile, float], live: Counter[Tile]) -> float:
    """The points of the melds that this face would make, summed over the tiles that make them."""
    gains: dict[Tile, float] = {}
    for other, share in shares.items():
        for third in completions(face, other):
            points = face.number + other.number + third.number
            gains[third] = max(gains.get(third, 0), share * points)
    return sum(gain * live[third] for third, gain in gains.items())


def _spare_faces(meld: Meld) -> Tiles:
    """Those that the meld would outlive the loss of."""
    if len(meld.faces) == 3:
        return ()
    return meld.faces if meld.is_set else (meld.faces[0], meld.faces[-1])
