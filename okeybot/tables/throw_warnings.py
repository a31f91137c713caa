"""Throws that are legal but probably not meant, and so are asked about first."""

from enum import Enum, auto


class ThrowWarning(Enum):
    OKEY = auto()
    PENALTY = auto()
    MISSED_FINISH = auto()
    TILES_TO_LAY = auto()
