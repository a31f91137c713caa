"""What a seat can tell of each face from its view: the copies left, and who may want one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from okeybot.players.yuzbir.model.lookahead import NUMBERS, WILD
from okeybot.players.yuzbir.outlook import HOSTS
from okeybot.rules import Opening, SeatView
from okeybot.solver.yuzbir.melds import TRIOS
from okeybot.tiles import FACES, Tile, Tiles, without

Array = NDArray[Any]

SIGNS = 42  # of a tile's use to the next player
HIGH = NUMBERS / 13
PLAIN = NUMBERS > 0
# Each face beside the two others of a trio that holds it, and the three of one that it extends.
_MATES = np.array([(face, *without(trio, face)) for face in FACES for trio in TRIOS[face]]).T
_HOSTS = np.array([(face, *trio) for face in FACES for trio in HOSTS[face]]).T


class TileCounts:
    """The unseen tiles of one view, and what they could make, as arrays by face."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        on_table = (tile for laid in view.laid for tile in laid.tiles)
        thrown = (tile for tiles in view.discards for tile in tiles)
        seen = self._by_face((view.indicator, *view.rack, *on_table, *thrown))
        self.live = live = (2 - seen).clip(min=0)
        self.melds = _ways(_MATES, live)  # how readily unseen tiles meld with the face
        self.hosts = _ways(_HOSTS, live)  # and how readily they make a meld that it fits
        # Players throw low tiles until they open, and high ones afterwards.
        opened = view.openings[view.rules.left_of(view.seat)]
        self.from_left = live * PLAIN * (0.4 + HIGH if opened else 2.4 * (1.1 - HIGH) ** 2)

    def signs(self) -> Array:
        """For each face, a row of signs that the next player would gain by taking it."""
        view, right = self.view, self.view.rules.right_of(self.view.seat)
        unwanted = self._by_face(view.discards[right]).clip(max=1)
        may_hold = self.live * (1 - unwanted)
        melds, twins = _ways(_MATES, may_hold), may_hold / 2
        may_pair = any(each and each.pairs for each in view.openings)
        signs = np.stack([PLAIN, HIGH, melds, melds * HIGH, twins, twins * may_pair, unwanted], 1)
        late = 1 / max(1, view.pile / view.rules.seats)
        return np.kron(np.outer(kind_of(view.openings[right]), (late, 1 - late)).ravel(), signs)

    def _by_face(self, tiles: Tiles) -> Array:
        return np.bincount([column(tile, self.view.okey) for tile in tiles], minlength=len(NUMBERS))


def column(tile: Tile, okey: Tile) -> int:
    """The tile's place in an array by face."""
    return WILD if tile is okey else tile.plays_as(okey)


def kind_of(opened: Opening | None) -> tuple[bool, bool, bool]:
    """Whether a seat has not opened, has opened with melds, and has opened with pairs."""
    return not opened, bool(opened and not opened.pairs), bool(opened and opened.pairs)


def _ways(groups: Array, live: Array) -> Array:
    """For each face, in how many ways the live tiles make up one of its groups, as about 0 to 1."""
    return np.bincount(groups[0], live[groups[1:]].prod(axis=0), len(NUMBERS)) / 24
