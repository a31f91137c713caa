"""A rack's odds: the network's for each tile that may come, weighed by the forecast."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from okeybot.players.classic.model.forecast import Forecast
from okeybot.players.classic.model.grid import Array, Flags
from okeybot.players.classic.model.inputs import inputs_of
from okeybot.players.classic.model.network import Weights, rack_logits, sigmoid
from okeybot.players.classic.model.racks import RackTraits

MOST_BONUS = 3  # pairs with the okey pay four times


class Odds(NamedTuple):
    chance: float  # of finishing first
    points: float  # to expect from finishing, where a plain finish is 1

    def worth(self, stake: float) -> float:
        """The odds as one number, where each point past a finish's first adds `stake`."""
        return self.chance + stake * (self.points - self.chance)


def after_each_tile(logits: Array, finishes: Array, may_wait: Flags, stake: Array | float) -> Array:
    """The chance and the points of each rack once each tile has come: it finishes, or goes on."""
    chance = sigmoid(logits[..., 0])
    points = chance * (1 + MOST_BONUS * sigmoid(logits[..., 1]))
    waits = may_wait & (chance + stake * (points - chance) > 1 + stake * (finishes - 1))
    ends = (finishes > 0) & ~waits
    return np.stack([np.where(ends, 1, chance), np.where(ends, finishes, points)])


def after_a_round(each: Array, drawn: Array, offered: Array, stake: Array | float) -> Array:
    """Each rack's odds before the left tile is known, which is taken if it beats a draw."""
    blind = (each * drawn).sum(axis=-1, keepdims=True)
    gain = each - blind
    takes = gain[0] + stake * (gain[1] - gain[0]) > 0
    odds: Array = blind[..., 0] + (gain * takes * offered).sum(axis=-1)
    return odds


class Model(NamedTuple):
    """Gives racks their odds at one moment of one hand."""

    weights: Weights
    forecast: Forecast
    stake: float

    def kept(self, racks: Sequence[RackTraits]) -> list[Odds]:
        """The odds of racks that have just thrown."""
        now = self.forecast
        each = self._each(racks, now.later(self.weights))
        odds = now.survival * after_a_round(each, now.drawn, now.offered, self.stake)
        return [Odds(*row) for row in odds.T.tolist()]

    def picking_up(self, rack: RackTraits, left: int) -> tuple[Odds, Odds]:
        """A rack's odds if it draws, and roughly if it takes the tile of this place."""
        each = self._each([rack], self.forecast)[:, 0]
        return Odds(*(each @ self.forecast.drawn).tolist()), Odds(*each[:, left].tolist())

    def _each(self, racks: Sequence[RackTraits], forecast: Forecast) -> Array:
        places, pools, whole, finishes, may_wait = inputs_of(racks, forecast, self.stake)
        logits = rack_logits(self.weights, places, pools, whole)
        return after_each_tile(logits, finishes, may_wait, self.stake)
