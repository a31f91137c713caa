"""Every point of a hand with its reason. A hand's scores are the sum of these and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self

from okeybot.text import N_, Translator
from okeybot.tiles import Tile, parse_tile
from okeybot.tiles.names import tile_name

Scores = tuple[int, ...]
"""One number a seat. Partners both carry their side's."""


class Reason(StrEnum):
    """Score sheets store these values, and those of Doubling, for good."""

    FINISH = "finish"
    SHOWING = "showing"
    RACK = "rack"
    NEVER_OPENED = "never-opened"
    PARTNER_FINISHED = "partner-finished"
    THROWN_OKEY = "thrown-okey"
    THROWN_FITTING = "thrown-fitting"
    OKEY_LEFT = "okey-left"
    SIDE_OPENING = "side-opening"
    SWAPPED_OKEY = "swapped-okey"


class Doubling(StrEnum):
    PAIRS = "pairs"
    OKEY = "okey"
    ELDEN = "elden"
    OWN_PAIRS = "own-pairs"
    SIDE_PAIRS = "side-pairs"
    COLOURED = "coloured"
    ONE_TURN = "one-turn"

    def say(self, _: Translator) -> str:
        return _(_DOUBLINGS[self])


_REASONS = {
    Reason.FINISH: N_("{name} finished"),
    Reason.SHOWING: N_("{name} showed the indicator"),
    Reason.RACK: N_("{name} had {points} left on the rack"),
    Reason.NEVER_OPENED: N_("{name} never opened"),
    Reason.PARTNER_FINISHED: N_("{name} pays for no rack, as the finisher's partner"),
    Reason.THROWN_OKEY: N_("{name} threw the okey"),
    Reason.THROWN_FITTING: N_("{name} threw the {tile}, which fitted the table"),
    Reason.OKEY_LEFT: N_("{name} was left with an okey"),
    Reason.SIDE_OPENING: N_("{name} threw the {tile} that {other} opened with"),
    Reason.SWAPPED_OKEY: N_("{name} lost an okey from a meld to {other}"),
}
_TO_ITS_SEAT = _REASONS | {
    Reason.SIDE_OPENING: N_("You threw the {tile} that {other} opened with"),
    Reason.SWAPPED_OKEY: N_("You lost an okey from a meld to {other}"),
}
_DOUBLINGS = {
    Doubling.PAIRS: N_("×2: a finish with pairs"),
    Doubling.OKEY: N_("×2: the last tile was the okey"),
    Doubling.ELDEN: N_("×2: elden, out in one turn before anyone else opened"),
    Doubling.OWN_PAIRS: N_("×2: this rack opened with pairs"),
    Doubling.SIDE_PAIRS: N_("×2: the opening was with pairs"),
    Doubling.COLOURED: N_("×2: the indicator was red or black"),
    Doubling.ONE_TURN: N_("×2: opened and went out in one turn"),
}


@dataclass(frozen=True)
class Points:
    """One line of a score sheet."""

    reason: Reason
    seat: int  # whom it is about
    base: int
    scorers: tuple[int, ...]  # the seats whose score it changes
    doublings: tuple[Doubling, ...] = ()
    by: int | None = None  # another seat, whose move brought it about
    tile: Tile | None = None

    @property
    def total(self) -> int:
        return self.base << len(self.doublings)

    def say(self, names: Sequence[str], _: Translator, viewer: int | None = None) -> str:
        """The reason in words, without the doublings or the total."""
        return _(
            (_TO_ITS_SEAT if viewer == self.seat else _REASONS)[self.reason],
            name=names[self.seat],
            other=None if self.by is None else names[self.by],
            tile=self.tile and tile_name(self.tile, _),
            points=self.base,
        )

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"tile": self.tile and str(self.tile)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        typed = {
            "reason": Reason(stored["reason"]),
            "scorers": tuple(stored["scorers"]),
            "doublings": tuple(map(Doubling, stored["doublings"])),
            "tile": stored["tile"] and parse_tile(stored["tile"]),
        }
        return cls(**{**stored, **typed})


def totals(lines: Iterable[Points], seats: int) -> Scores:
    changes = [0] * seats
    for line in lines:
        for seat in line.scorers:
            changes[seat] += line.total
    return tuple(changes)
