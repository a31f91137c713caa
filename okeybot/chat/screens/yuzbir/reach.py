"""What is within a seat's reach at this moment, worked out once for all parts of its screen."""

from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from okeybot.rules import Ending, Lay, LayOff, Move, Open, SeatView, Swap, Throw
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import FINISHED
from okeybot.rules.yuzbir.turn import Turn


class Reach(NamedTuple):
    openings: tuple[Open, ...]
    melds: tuple[Lay, ...]
    lay_offs: tuple[LayOff, ...]
    swaps: tuple[Swap, ...]
    everything: tuple[Move, ...]
    after: Turn  # once everything is laid
    finish: tuple[Move, ...]  # everything and then the last throw, if that empties the rack

    @property
    def can_lay(self) -> bool:
        return bool(self.melds or self.lay_offs or self.swaps)


@lru_cache(maxsize=8)
def reach_of(view: SeatView) -> Reach:
    everything, after = offers.lay_everything(view), offers.turn_of(view)
    for move in everything:
        after = after.play(move)
    goes_out = offers.may_lay(view) and len(after.rack) == 1
    return Reach(
        offers.proposed_openings(view),
        offers.new_melds(view),
        offers.lay_offs(view),
        offers.swaps(view),
        everything,
        after,
        (*everything, Throw(after.rack[0])) if goes_out else (),
    )


def finish_pays(view: SeatView) -> int:
    """The finisher's score, for a seat that can finish."""
    after = reach_of(view).after
    this_turn = takewhile(lambda event: event.seat == view.seat, reversed(view.events))
    opens_now = not view.openings[view.seat] or any(isinstance(e.move, Open) for e in this_turn)
    ending = Ending(
        pairs=bool(after.opened and after.opened.pairs),
        okey=after.rack == (view.okey,),
        elden=opens_now and sum(map(bool, after.openings)) == 1,
    )
    return FINISHED * ending.multiplier
