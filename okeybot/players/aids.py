"""When the bot may draw or throw for a person, and when the choice must stay theirs.

`pairs` says that the person sorts their rack by pairs, and so wants every pair.
"""

from enum import StrEnum
from typing import NamedTuple

from okeybot.players.classic.simple import PAIRS_WITHIN, normal_distance
from okeybot.rules import Finish, SeatView, Show, Take, Yuzbir
from okeybot.rules.yuzbir import offers
from okeybot.solver import distance, fits, most_pairs
from okeybot.solver.prospects import pair_distance
from okeybot.solver.yuzbir import best_opening
from okeybot.text import N_, Translator
from okeybot.tiles import Tile, Tiles, without
from okeybot.tiles.names import tile_name


class StopReason(StrEnum):
    LEFT_TILE = N_("The {tile} on your left helps: your choice")
    DRAWN_TILE = N_("You drew the {tile}, which helps: your choice")
    FINISH = N_("You can finish, so nothing was thrown")
    SHOWING = N_("You can show the indicator, so nothing was thrown")
    OPENING = N_("You can open, so nothing was thrown")
    LAYING = N_("You can lay tiles, so nothing was thrown")
    PENALTY = N_("Throwing the {tile} would cost 101: your choice")
    GONE = N_("The {tile} is no longer on your rack")


class Stop(NamedTuple):
    """Why a marked tile was not thrown."""

    reason: StopReason
    tile: Tile | None = None

    def say(self, _: Translator) -> str:
        return _(self.reason, tile=self.tile and tile_name(self.tile, _))


def left_tile_helps(view: SeatView, *, pairs: bool = False) -> bool:
    """Whether a seat that is about to pick up has a reason to take."""
    if Take() not in view.moves or view.left_tile is None:
        return False
    if isinstance(view.rules, Yuzbir):
        return True  # it can be taken only if it can be laid
    return _helps_in_classic(view.left_tile, view.rack, view.okey, pairs)


def why_stop(view: SeatView, marked: Tile, *, pairs: bool = False) -> Stop | None:
    """Why the bot must not draw, or throw the marked tile, for a seat on turn; None if it may."""
    if marked not in view.rack:
        return Stop(StopReason.GONE, marked)
    if Show() in view.moves:
        return Stop(StopReason.SHOWING)
    if not view.must_throw:
        helps = left_tile_helps(view, pairs=pairs)
        return Stop(StopReason.LEFT_TILE, view.left_tile) if helps else None
    if isinstance(view.rules, Yuzbir):
        return _stop_in_101(view, marked, pairs)
    if Finish() in view.moves:
        return Stop(StopReason.FINISH)
    drawn = view.new_tile
    if drawn and _helps_in_classic(drawn, without(view.rack, drawn), view.okey, pairs):
        return Stop(StopReason.DRAWN_TILE, drawn)
    return None


def _helps_in_classic(tile: Tile, rack: Tiles, okey: Tile, pairs: bool) -> bool:
    """Whether the tile is the okey, finishes, comes nearer, melds more or makes a wanted pair."""
    more = (*rack, tile)
    wants_pairs = pairs or pair_distance(more, okey) <= PAIRS_WITHIN
    return (
        tile is okey
        or distance(more, okey) < max(1, distance(rack, okey))
        or normal_distance(more, okey) < normal_distance(rack, okey)
        or fits(tile, rack, okey)
        or (wants_pairs and fits(tile, rack, okey, pairs=True))
    )


def _stop_in_101(view: SeatView, marked: Tile, pairs: bool) -> Stop | None:
    if offers.finish_points(view):
        return Stop(StopReason.FINISH)
    if offers.proposed_openings(view):
        return Stop(StopReason.OPENING)
    if offers.lay_everything(view) or offers.swaps(view):
        return Stop(StopReason.LAYING)
    if offers.costs_penalty(view, marked):
        return Stop(StopReason.PENALTY, marked)
    if view.new_tile and _helps_in_101(view.new_tile, view, pairs):
        return Stop(StopReason.DRAWN_TILE, view.new_tile)
    return None


def _helps_in_101(drawn: Tile, view: SeatView, pairs: bool) -> bool:
    """Whether the tile is the okey, or brings a seat that has not opened nearer to opening."""
    okey, before = view.okey, without(view.rack, drawn)
    if drawn is okey or view.openings[view.seat]:
        return drawn is okey
    held = most_pairs(view.rack, okey)
    wants_pairs = pairs or held >= offers.turn_of(view).need(pairs=True) - 1
    if wants_pairs and held > most_pairs(before, okey):
        return True
    return best_opening(view.rack, okey).points > best_opening(before, okey).points
