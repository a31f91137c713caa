"""What a guided hand is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from okeybot.chat.codec import Action
from okeybot.features.learning.actions import Practise
from okeybot.features.play.actions import PlayMove
from okeybot.features.play.screens.yuzbir.actions import LayAll, OpenWith
from okeybot.features.play.screens.yuzbir.moves import moves_of
from okeybot.rules import Draw, Match, Move, SeatView, Throw, parse_move
from okeybot.rules.yuzbir import offers
from okeybot.tables import Options
from okeybot.tiles import ALL_TILES, Tile, Tiles, parse_tiles, without

TABLE = NUMBER = 0  # in every button
INDICATOR = Tile.Y5


class TutorialStep(NamedTuple):
    lesson: str
    task: Action  # the button to tap


def plays(move: str) -> Action:
    return PlayMove(TABLE, NUMBER, parse_move(move))


@dataclass(frozen=True)
class Script:
    """A guided hand. The learner starts, and the three computers throw what they draw."""

    tap: type[Practise]
    options: Options
    rack: str
    pile: str  # in the order drawn
    steps: tuple[TutorialStep, ...]
    openings: Mapping[int, str] = field(default_factory=dict)  # by seat, laid in its first turn

    @cached_property
    def _matches(self) -> tuple[Match, ...]:
        """The match before each step, and after the last."""
        matches = [match := Match.start(self.options.rules, self._wall())]
        for step in self.steps:
            for move in _moves(step.task, match.view(0)):
                match = match.play(0, move)
            while (seat := match.turn) and not match.ending:
                match = self._computer_turn(match, seat)
            matches.append(match)
        return tuple(matches)

    def view(self, step: int, laid: str = "") -> SeatView:
        """What the learner sees before a step, with any tile that they have laid off in it."""
        match = self._matches[step]
        for move in offers.lay_offs(match.view(0)) if laid else ():
            if str(move.tile) == laid:
                return match.play(0, move).view(0)
        return match.view(0)

    def _computer_turn(self, match: Match, seat: int) -> Match:
        match = match.play(seat, Draw())
        view = match.view(seat)
        if seat in self.openings and not view.openings[seat]:
            match = match.play(seat, parse_move(f"open {self.openings[seat]}"))
        assert view.new_tile
        return match.play(seat, Throw(view.new_tile))

    def _wall(self) -> Tiles:
        rack, pile = parse_tiles(self.rack), parse_tiles(self.pile)
        needed = [parse_tiles(self.openings.get(seat, "").replace(",", "")) for seat in (1, 2, 3)]
        rest = without(ALL_TILES, INDICATOR, *rack, *pile, *(t for each in needed for t in each))
        wall = [INDICATOR, *rack]
        for tiles in needed:
            short = len(rack) - 1 - len(tiles)
            wall, rest = [*wall, *tiles, *rest[:short]], rest[short:]
        return (*wall, *pile, *rest)


def _moves(task: Action, view: SeatView) -> tuple[Move, ...]:
    if isinstance(task, OpenWith | LayAll):
        return moves_of(task, view)
    return (task.move,) if isinstance(task, PlayMove) else ()
