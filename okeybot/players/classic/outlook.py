"""What a seat can work out: which tiles are still unseen, and what each throw would leave."""

from typing import NamedTuple, Self

from okeybot.rules import Move, SeatView, Show, Throw
from okeybot.solver import meld_prospects, pair_prospects
from okeybot.solver.packed import BIT, as_played, count, held, mask_of
from okeybot.tiles import ALL_TILES, Tile, Tiles

_ALL = mask_of(ALL_TILES)


class Unseen(NamedTuple):
    """The tiles that may yet turn up: packed faces, and okeys."""

    faces: int
    okeys: int

    @classmethod
    def by(cls, view: SeatView) -> Self:
        on_show = BIT[view.indicator] + sum(map(mask_of, view.discards))
        known = known_tiles(view)
        known[view.seat] = mask_of(view.rack)
        return cls(*as_played(_ALL - on_show - sum(known), view.okey))

    def outs(self, helpers: int) -> int:
        """How many unseen tiles are among these faces, or are okeys."""
        return count(helpers, self.faces) + self.okeys

    @property
    def total(self) -> int:
        return self.outs(held(self.faces))


class Outlook(NamedTuple):
    distance: int
    outs: int  # the unseen tiles that would shorten it


def known_tiles(view: SeatView) -> list[int]:
    """For each seat, a mask of the tiles that it took or showed and has not thrown since."""
    known = [0] * view.rules.seats
    for seat, move, tile in view.events:
        if tile:
            known[seat] |= BIT[tile]
            if isinstance(move, Throw):
                known[seat] -= BIT[tile]
    return known


def outlook(tiles: Tiles, okey: Tile, unseen: Unseen) -> Outlook:
    """The rack's distance and outs by melds or pairs, whichever is nearer, or by both."""
    melds, pairs = meld_prospects(tiles, okey), pair_prospects(tiles, okey)
    least = min(melds.distance, pairs.distance)
    helpers = melds.helpers * (melds.distance == least) | pairs.helpers * (pairs.distance == least)
    return Outlook(least, unseen.outs(helpers))


def forced_move(view: SeatView) -> Move | None:
    """The move that needs no thought, if there is one."""
    if Show() in view.moves:
        return Show()
    if not view.pile and not view.must_throw:
        return view.moves[-1]  # the hand is still on only because the last throw finishes it
    return view.moves[0] if len(view.moves) == 1 else None
