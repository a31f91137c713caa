"""The players that always finish and never look past their own rack: greedy, easy and normal."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from okeybot.players.classic.outlook import Unseen, forced_move
from okeybot.rules import Draw, Finish, Move, SeatView, Take, Throw
from okeybot.solver import best_finish, fits, meld_prospects, melded_without, pair_prospects
from okeybot.solver.neighbours import NEIGHBOURS
from okeybot.solver.packed import BIT, count, mask_of, pack
from okeybot.solver.prospects import meld_distance, pair_distance
from okeybot.tiles import Tile, Tiles

PAIRS_WITHIN = 2  # normal plays for pairs only when it is this near
OVERLOOKED = 0.5  # how often easy misses a left tile that fits


@dataclass(frozen=True)
class Simple:
    takes: Callable[[SeatView, Tile], bool]
    throws: Callable[[SeatView], Tile]

    def __call__(self, view: SeatView) -> Move:
        if move := forced_move(view):
            return move
        if view.must_throw:
            return Finish() if Finish() in view.moves else Throw(self.throws(view))
        assert view.left_tile
        return Take() if self.takes(view, view.left_tile) else Draw()


def _chance(view: SeatView) -> Random:
    return Random(mask_of(view.rack) * 256 + len(view.events))


def _most_isolated(view: SeatView, neighbours: Callable[[Tile], int]) -> Tile:
    """Of the tiles that complete melds can spare, the one with the fewest neighbours."""
    melded, chance = melded_without(view.rack, view.okey), _chance(view)
    most = max(melded[tile] for tile in melded if tile is not view.okey)
    spare = [tile for tile in melded if melded[tile] == most and tile is not view.okey]
    return min(spare, key=lambda tile: (neighbours(tile.plays_as(view.okey)), chance.random()))


def _greedy_takes(view: SeatView, tile: Tile) -> bool:
    return fits(tile, view.rack, view.okey)


def _greedy_throws(view: SeatView) -> Tile:
    rack, _okeys = pack(view.rack, view.okey)
    return _most_isolated(view, lambda face: count(NEIGHBOURS[BIT[face]], rack))


def _easy_takes(view: SeatView, tile: Tile) -> bool:
    """Whether easy takes the left tile, which a beginner often overlooks."""
    if tile is view.okey or best_finish((*view.rack, tile), view.okey):
        return True
    return _chance(view).random() >= OVERLOOKED and _greedy_takes(view, tile)


def _easy_throws(view: SeatView) -> Tile:
    """Easy's throw: it clings to twins, and sees no promise in 5 and 7, or in 13 and 1."""
    faces = [tile.plays_as(view.okey) for tile in view.rack if tile is not view.okey]

    def neighbours(face: Tile) -> int:
        return sum(
            abs(other.number - face.number) <= (other.colour is face.colour) for other in faces
        )

    return _most_isolated(view, neighbours)


def normal_distance(tiles: Tiles, okey: Tile) -> int:
    """The distance by melds, or by pairs once they are near."""
    melds, pairs = meld_distance(tiles, okey), pair_distance(tiles, okey)
    return min(melds, pairs) if pairs <= PAIRS_WITHIN else melds


def _normal_takes(view: SeatView, tile: Tile) -> bool:
    rack, okey = view.rack, view.okey
    return normal_distance((*rack, tile), okey) < normal_distance(rack, okey)


def _normal_throws(view: SeatView) -> Tile:
    """Keep the least distance, then the most unseen tiles that would shorten it."""
    rack, okey, unseen = view.rack, view.okey, Unseen.by(view)
    least = normal_distance(rack, okey)
    helpers = dict(meld_prospects(rack, okey).throws) if meld_distance(rack, okey) == least else {}
    if pair_distance(rack, okey) == least <= PAIRS_WITHIN:
        for tile, mask in pair_prospects(rack, okey).throws.items():
            helpers[tile] = helpers.get(tile, 0) | mask

    def merit(tile: Tile) -> tuple[int, int, Tile]:
        return unseen.outs(helpers[tile]), -unseen.outs(NEIGHBOURS[BIT[tile.plays_as(okey)]]), tile

    return max(helpers, key=merit)


greedy = Simple(_greedy_takes, _greedy_throws)
easy = Simple(_easy_takes, _easy_throws)
normal = Simple(_normal_takes, _normal_throws)
