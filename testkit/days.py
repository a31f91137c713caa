"""A daily deal that takes a few taps."""

from testkit.dealer import JUNK, WINNING
from testkit.positions import wall_with


def stack_short_day(dealer):
    """Each hand's starter can finish at once: the person in the first, and then two computers."""
    dealer.stack(WINNING)
    for starter in (1, 2):
        racks = {0: JUNK, starter: WINNING}
        dealer.stacked.append(wall_with(racks, starter=starter))
