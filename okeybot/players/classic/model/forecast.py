"""Reading the table: whether a seat gets another turn, and which tiles that may bring.

Players keep what fits their racks, so an unseen tile beside their throws is more likely to be
in the pile, or to be thrown next, than one beside their takes.
"""

from itertools import takewhile
from typing import NamedTuple, Self

import numpy as np

from okeybot.players.classic.model.grid import (
    IS_OKEY,
    OKEY,
    PLACES,
    RELATIONS,
    Array,
    counts,
    place_of,
    with_okeys,
)
from okeybot.players.classic.model.network import Weights, reading_logits, sigmoid, survival_logit
from okeybot.players.classic.outlook import Unseen
from okeybot.rules import Draw, Move, SeatView, Take, Throw

_FADING = 0.8  # what a throw still says one round later
_TAKEN = 0.25  # the usual share of throws


class HandStage(NamedTuple):
    """How far a hand has come at the start of a turn."""

    seats: int
    rounds: float
    pile: float
    takes: float  # by each of the others
    okeys: float  # unseen

    def later(self) -> Self:
        """The stage to expect one round later."""
        pile = max(0, self.pile - (1 - _TAKEN) * self.seats)
        return self._replace(rounds=self.rounds + 1, pile=pile, takes=self.takes + _TAKEN)

    def inputs(self) -> Array:
        seats, rounds, pile, takes, okeys = self
        turns_left = pile / seats
        timing = min(rounds, 20) / 8, turns_left / 16, min(turns_left, 3) / 2, min(turns_left, 1)
        return np.array([seats == 2, seats == 3, *timing, min(takes, 8) / 2, okeys / 2], np.float32)


class Clues(NamedTuple):
    """What a seat's view says of the other racks and the pile."""

    stage: HandStage
    unseen: Array
    places: Array

    @classmethod
    def of(cls, view: SeatView) -> Self:
        seats = view.rules.seats
        unseen = counts([with_okeys(*Unseen.by(view))])[0]
        moves = _moves(view)
        left, right, others = moves[-1], moves[1], moves[1:].sum(axis=0)
        planes = np.concatenate([left, right, others, [unseen / 2, np.ones(PLACES, np.float32)]])
        places = np.vstack([*(planes @ RELATIONS), IS_OKEY]).T
        this_turn = takewhile(lambda event: not isinstance(event.move, Throw), view.events[::-1])
        stage = HandStage(
            seats,
            rounds=sum(isinstance(event.move, Throw) for event in view.events) / seats,
            pile=view.pile + any(event.move == Draw() for event in this_turn),
            takes=float(others[1].sum()) / (seats - 1),
            okeys=float(unseen[OKEY]),
        )
        return cls(stage, unseen, places)


def _moves(view: SeatView) -> Array:
    """For each seat from this one on: what it threw, took, passed over, and threw of late."""
    seats = view.rules.seats
    moves = np.zeros((seats, 4, PLACES), np.float32)
    latest = 1.0
    reply: Move | None = None
    for seat, move, tile in reversed(view.events):
        if tile and isinstance(move, Throw):
            place, thrower = place_of(tile, view.okey), (seat - view.seat) % seats
            moves[thrower, 0, place] = 1
            moves[thrower, 3, place] += latest
            latest *= _FADING ** (1 / seats)
            if reply:
                moves[(thrower + 1) % seats, 1 if reply == Take() else 2, place] = 1
        reply = move
    return moves


class Forecast(NamedTuple):
    """What to expect of the round after a throw. The arrays have a number for each place."""

    stage: HandStage
    survival: float  # the chance that the hand lasts until this seat's next turn
    unseen: Array
    drawn: Array  # the chance of being the next tile drawn
    offered: Array  # of being the next left tile
    wanted: Array  # of fitting the next player's rack

    @classmethod
    def of(cls, view: SeatView, weights: Weights) -> Self:
        stage, unseen, places = Clues.of(view)
        in_pile, thrown, wanted = reading_logits(weights, places, stage.inputs()).T
        drawn, offered = _shares(unseen * sigmoid(in_pile)), _shares(unseen * np.exp(thrown))
        return cls(stage, _survival(stage, weights), unseen, drawn, offered, sigmoid(wanted))

    def later(self, weights: Weights) -> Self:
        """The forecast to expect at the next turn."""
        stage = self.stage.later()
        return self._replace(stage=stage, survival=_survival(stage, weights))

    def seeing(self, place: int) -> Self:
        """The forecast once one unseen tile has turned up."""
        unseen = self.unseen.copy()
        unseen[place] -= 1
        left = unseen / np.maximum(self.unseen, 1)
        return self._replace(
            unseen=unseen, drawn=_shares(self.drawn * left), offered=_shares(self.offered * left)
        )


def _survival(stage: HandStage, weights: Weights) -> float:
    return float(sigmoid(survival_logit(weights, stage.inputs())))


def _shares(amounts: Array) -> Array:
    shares: Array = amounts / amounts.sum()
    return shares
