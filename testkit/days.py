"""A daily deal that takes a few taps."""

from testkit.dealer import JUNK, WINNING
from testkit.positions import wall_with


def stack_short_day(dealer):
    """Each hand's starter can finish at once: the person in the first, and then two computers."""
    dealer.stack(WINNING)
    for starter in (1, 2):
        racks = {0: JUNK, starter: WINNING}
        dealer.stacked.append(wall_with(racks, starter=starter))


def stack_lost_day(dealer):
    """A computer finishes each hand at its first turn, or its second."""
    for starter in (0, 1, 2):
        winner = WINNING if starter else WINNING.replace("R4 Y13", "Y6")
        racks = {0: JUNK if starter else f"{JUNK} Y12", starter or 1: winner}
        dealer.stacked.append(wall_with(racks, starter=starter))
