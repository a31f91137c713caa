"""What a table must know of 101 beyond its rules: what a seat can lay just now."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce

from okeybot.rules import Move, Open, SeatView, Throw
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.turn import Turn
from okeybot.tables.throw_warnings import ThrowWarning
from okeybot.tiles import Tile


@dataclass(frozen=True, repr=False)
class AvailablePlays:
    """What a seat can lay just now. Each is worked out once, when it is first asked for."""

    view: SeatView

    @cached_property
    def openings(self) -> tuple[Open, ...]:
        return offers.proposed_openings(self.view)

    @cached_property
    def everything(self) -> tuple[Move, ...]:
        return offers.lay_everything(self.view)

    @cached_property
    def can_lay(self) -> bool:
        """Whether an opened seat has anything to lay.

        Listing every move is dear, so it is left to the panel whenever one move is known.
        """
        view, kinds = self.view, (offers.swaps, offers.lay_offs, offers.new_melds)
        if not view.openings[view.seat]:
            return False
        return bool(self.everything) or any(kind(view) for kind in kinds)

    @cached_property
    def after(self) -> Turn:
        """The turn once everything is laid."""
        return reduce(Turn.play, self.everything, offers.turn_of(self.view))

    @property
    def finish(self) -> tuple[Move, ...]:
        """The moves that lay everything and throw the last tile, if that empties the rack."""
        goes_out = offers.may_lay(self.view) and len(self.after.rack) == 1
        return (*self.everything, Throw(self.after.rack[0])) if goes_out else ()


@lru_cache(maxsize=8)
def available_plays(view: SeatView) -> AvailablePlays:
    return AvailablePlays(view)


def throw_warning(view: SeatView, thrown: Tile) -> ThrowWarning | None:
    if len(view.rack) == 1:
        return None
    if offers.costs_penalty(view, thrown):
        return ThrowWarning.OKEY if thrown is view.okey else ThrowWarning.PENALTY
    plays = available_plays(view)
    if plays.finish:
        return ThrowWarning.MISSED_FINISH
    return ThrowWarning.TILES_TO_LAY if plays.everything and not view.pile else None
