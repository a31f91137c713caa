"""What one seat has done with its rack. It names tiles, so it is as secret as the rack."""

from dataclasses import dataclass

from okeybot.players.aids import Stop
from okeybot.tiles import Tile, Tiles

Order = tuple[Tiles, ...]
"""A rack as its owner keeps it: the stretches of tiles between gaps."""


@dataclass(frozen=True, repr=False)
class RackLayout:
    order: Order = ()  # without the new tile, until it has been given a place
    marked: Tile | None = None  # to be thrown in the next turn
    marked_at: int = 0  # its place, which tells it from its twin
    stop: Stop | None = None  # why the marked tile was not thrown
    drawn: bool = False  # for them, in this turn
    unsorted: Order = ()  # the order that a sort replaced, until their next move

    @property
    def tiles(self) -> Tiles:
        return tuple(tile for stretch in self.order for tile in stretch)

    @property
    def lasting(self) -> "RackLayout":
        """The part of the layout that outlives a restart."""
        return RackLayout(self.order, self.marked, self.marked_at)
