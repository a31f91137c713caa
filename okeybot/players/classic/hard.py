"""The hard player: scores each rack by hand-tuned weights."""

from okeybot.players.classic.outlook import Unseen, forced_move
from okeybot.players.classic.promise import Assessor
from okeybot.players.classic.reading import Reading
from okeybot.players.classic.stakes import doubling, wait_for_okey
from okeybot.rules import Draw, Finish, Move, SeatView, Take, Throw, finish_of
from okeybot.solver import distance, meld_prospects

_BLIND_DRAW = 0.7  # what the left tile must add to the promise, to beat a draw from the pile
_CAUTION = 0.007  # the promise given up for each unit of a throw's use to the next player
SURE = 10.0  # a margin that leaves no doubt


def hard(view: SeatView, *, reads: bool = True) -> Move:
    if move := forced_move(view):
        return move
    unseen = Unseen.by(view)
    if not view.must_throw:
        return Take() if edge_of_taking(view, unseen) > 0 else Draw()
    if Finish() in view.moves:
        waiting = wait_for_okey(view, unseen)
        return Throw(waiting[0]) if waiting else Finish()
    merits = assessor(view, unseen).after_throws(view.rack)
    if reads:
        reading = Reading(view, unseen)
        merits = {
            tile: merit - _CAUTION * reading.usefulness(tile) for tile, merit in merits.items()
        }
    return Throw(max(merits, key=merits.__getitem__))


def assessor(view: SeatView, unseen: Unseen) -> Assessor:
    return Assessor(view.okey, unseen, doubling(view, 1))


def edge_of_taking(view: SeatView, unseen: Unseen) -> float:
    """How much more the left tile promises than a blind draw; below 0 where the draw is better."""
    left = view.left_tile
    assert left
    tiles = (*view.rack, left)
    if left is view.okey:
        return SURE
    if distance(tiles, view.okey) == 0:
        ending = finish_of(view.seat, tiles, view.okey)
        waiting = distance(view.rack, view.okey) == 0 and not (ending and ending.okey)
        return -_BLIND_DRAW if waiting else SURE
    assess = assessor(view, unseen)
    after = assess.after_throws(tiles)
    spare = left in meld_prospects(tiles, view.okey).throws  # then `after` has the rack as it is
    now = after[left] if spare else assess.promise(view.rack)
    return max(now, *after.values()) - now - _BLIND_DRAW
