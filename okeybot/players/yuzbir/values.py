"""What each tile is worth keeping, in rough points of the hand's score."""

from collections import Counter

from okeybot.players.yuzbir.outlook import (
    CHANCE_A_TURN,
    chance_of_melds,
    lay_off_chances,
    side_penalty_risk,
    turns_left,
    unseen,
)
from okeybot.rules import SeatView
from okeybot.rules.yuzbir import offers
from okeybot.solver.yuzbir import Meld, best_opening, completions
from okeybot.tiles import Tile, Tiles

A_TILE = 12  # what a tile on the rack costs beyond its number, by delaying the finish
A_LAST_TILE = 40  # the same, once the rack is this short:
SHORT_RACK = 4
SPARE_PARTNER = 0.7  # a near-meld counts less with a tile that a long meld must give up,
MELDED_PARTNER = 0.25  # and far less with one that would break a meld
SECOND_COPY = 0.3
A_PAIR = (50, 50, 30, 10, 2)  # if melds fail, by the number of pairs still lacking
AN_OPENING_POINT = 2
AN_OKEY = 200.0


def keep_values(view: SeatView) -> dict[Tile, float]:
    """For each tile of the rack, what is lost by throwing it, sure penalties aside."""
    okey, live, opened = view.okey, unseen(view), view.openings[view.seat]
    turns, fits = turns_left(view), lay_off_chances(view, live)
    one_more = view.pile % view.rules.seats / 10  # a turn that takes by others may bring
    chance = CHANCE_A_TURN * (turns + one_more)
    best, progress = best_opening(view.rack, okey), offers.progress(view)
    loose = Counter(tile.plays_as(okey) for tile in (view.rack if opened else best.loose))
    spare = {face for meld in best.melds for face in _spare_faces(meld)}
    shares = {face: MELDED_PARTNER for meld in best.melds for face in meld.faces}
    shares |= dict.fromkeys(spare, SPARE_PARTNER) | dict.fromkeys(loose, 1.0)
    a_tile = A_LAST_TILE if len(view.rack) <= SHORT_RACK and turns else A_TILE
    melds = chance_of_melds(view, progress.points_needed - progress.points)
    a_pair = A_PAIR[min(max(0, progress.pairs_needed - progress.pairs), len(A_PAIR) - 1)]
    may_pair = any(each and each.pairs for each in view.openings)

    def value(tile: Tile) -> float:
        face = tile.plays_as(okey)
        outs = {
            third: chance * live[third] * share * (SECOND_COPY if loose[face] == 2 else 1)
            for third, share in _thirds(face, shares).items()
            if not (opened and opened.pairs)
        }
        # Once opened, a new meld rids the rack of this tile and a partner; a pair of this alone.
        cost = face.number * (2 if opened and opened.pairs else 1) + a_tile
        goes = 2 * sum(outs.values()) + may_pair * chance * live[face]
        once_opened = cost * (1 - fits[face]) * (goes - 1)
        if opened:
            return once_opened
        gain = sum(out * (2 * face.number + third.number) for third, out in outs.items())
        if loose[face]:
            gain += chance * face.number / 2  # by some longer way
        else:
            gain += face.number if face in spare else 3 * face.number + 5
            once_opened = 0
        twin = 1 if view.rack.count(tile) == 2 else chance * live[face]
        return AN_OPENING_POINT * gain + melds * once_opened / 2 + (1 - melds) * twin * a_pair

    def with_risk(tile: Tile) -> float:
        return value(tile) + side_penalty_risk(view, tile.plays_as(okey), live)

    return {tile: AN_OKEY if tile is okey else with_risk(tile) for tile in dict.fromkeys(view.rack)}


def _thirds(face: Tile, shares: dict[Tile, float]) -> dict[Tile, float]:
    """The faces that would make a meld with this one, each with its freest partner's share."""
    thirds: dict[Tile, float] = {}
    for partner, share in shares.items():
        for third in completions(face, partner):
            thirds[third] = max(thirds.get(third, 0), share)
    return thirds


def _spare_faces(meld: Meld) -> Tiles:
    """The faces that the meld can lose and still be a meld."""
    if len(meld.faces) == 3:
        return ()
    return meld.faces if meld.is_set else (meld.faces[0], meld.faces[-1])
