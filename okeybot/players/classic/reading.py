"""Reading the next player: what their takes and throws say about the tiles that they want."""

from okeybot.players.classic.outlook import Unseen, known_tiles
from okeybot.rules import SeatView, Throw
from okeybot.solver.neighbours import NEIGHBOURS, THIRDS
from okeybot.solver.packed import BIT, as_played, count
from okeybot.tiles import FACES, Tile

# How much less likely a player is to hold or want a face after throwing it, or its neighbour.
_THROWN = 0.15
_NEAR_THROWN = 0.65
_KEPT = 4  # a tile that they took is surely held, and counts as so many unseen copies

_COMPLETES = {
    face: [(two & -two, two & two - 1) for two, thirds in THIRDS.items() if thirds & BIT[face]]
    for face in FACES
}


class Reading:
    def __init__(self, view: SeatView, unseen: Unseen) -> None:
        seat = view.rules.right_of(view.seat)
        self._okey = view.okey
        self._unseen = unseen
        self._kept, _okeys = as_played(known_tiles(view)[seat], view.okey)
        self._thrown = 0
        for event in view.events:
            if event.seat == seat and isinstance(event.move, Throw):
                self._thrown |= BIT[event.move.tile.plays_as(view.okey)]

    def usefulness(self, tile: Tile) -> float:
        """How useful the tile may be to the next player, by the near-melds it could complete."""
        face = tile.plays_as(self._okey)
        ways = sum(self._holds(one) * self._holds(other) for one, other in _COMPLETES[face])
        return ways * (_THROWN if BIT[face] & self._thrown else 1)

    def _holds(self, bit: int) -> float:
        if bit & self._kept:
            return _KEPT
        copies = count(bit, self._unseen.faces)
        if bit & self._thrown:
            return copies * _THROWN
        return copies * (_NEAR_THROWN if NEIGHBOURS[bit] & self._thrown else 1)
