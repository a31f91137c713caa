"""101 Okey (yüzbir): open with 101 points or five pairs, then get rid of the rest."""

from okeybot.rules.yuzbir.hand import HAND_COUNTS, Yuzbir
from okeybot.rules.yuzbir.moves import Lay, LayOff, Open, PutBack, Swap

__all__ = ["HAND_COUNTS", "Lay", "LayOff", "Open", "PutBack", "Swap", "Yuzbir"]
