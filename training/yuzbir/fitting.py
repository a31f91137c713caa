"""Fitting the network to played hands by temporal differences, with NumPy alone."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from okeybot.players.yuzbir.model.counting import SIGNS, Array
from okeybot.players.yuzbir.model.inputs import INPUTS
from okeybot.players.yuzbir.model.network import LAYERS, POINTS, Weights, activations
from training.yuzbir.hands import Episode, Gift

WIDTHS = (64, 32)
BATCH = 256
RATE = 0.004
PRIOR = 5  # pulls each weight towards 0, or the network would learn hands by heart
TRACE = 0.25  # the share of a target that comes from beyond the seat's next move


class Trainer:
    """Weights, and Adam's steps on them."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random, self._steps = random, 0
        self.weights: dict[str, Array] = {}
        for name, shape in zip(LAYERS, pairwise((INPUTS, *WIDTHS, 2)), strict=True):
            self.weights[name] = random.standard_normal(shape, np.float32) / shape[0] ** 0.5
            self.weights[f"{name}.bias"] = np.zeros(shape[1], np.float32)
        self.weights["out"] *= 0  # so that the first hands are played at random
        self.weights["gift"] = np.zeros(SIGNS, np.float32)
        self._moments = {
            name: np.zeros((2, *each.shape), np.float32) for name, each in self.weights.items()
        }

    def fit(self, episodes: Sequence[Episode], passes: int) -> None:
        """Each pass makes its targets anew, and the rate falls to nothing over all of them."""
        inputs = np.concatenate([episode.inputs for episode in episodes])
        batches = -(-len(inputs) // BATCH)
        for rates in np.linspace(RATE, 0, passes * batches).reshape(passes, -1).tolist():
            wanted = targets(self.weights, episodes, inputs)
            order = np.array_split(self._random.permutation(len(inputs)), batches)
            for rows, rate in zip(order, rates, strict=True):
                self._step(gradients(self.weights, inputs[rows], wanted[rows]), rate, len(inputs))

    def fit_gifts(self, gifts: Sequence[Gift]) -> None:
        """Fit the gifts by ridge regression. Results are too noisy to teach what a throw gives."""
        signs = np.array([gift.signs for gift in gifts], np.float64).reshape(-1, SIGNS)
        sums = signs.T @ [gift.points for gift in gifts]
        fitted = np.linalg.solve(signs.T @ signs + PRIOR * np.eye(SIGNS), sums)
        self.weights["gift"] = fitted.astype(np.float32)

    def _step(self, slopes: Weights, rate: float, rows: int) -> None:
        self._steps += 1
        for name, of_error in slopes.items():
            slope = of_error + (name in LAYERS) * PRIOR / rows * self.weights[name]
            mean, square = self._moments[name]
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            spread = np.sqrt(square / (1 - 0.99**self._steps)) + 1e-8
            self.weights[name] -= rate * mean / spread


def targets(weights: Weights, episodes: Sequence[Episode], inputs: Array) -> Array:
    """For each row, a blend of the network's later estimates in that hand and the real result."""
    parts = np.array_split(inputs, 1 + len(inputs) // 2048)
    estimates = np.concatenate([activations(weights, part)[-1] for part in parts])
    lengths = np.array([len(episode.inputs) for episode in episodes])
    lasts = lengths.cumsum() - 1
    wanted = np.empty_like(estimates)
    wanted[lasts] = np.array([episode.result for episode in episodes]) / POINTS
    for back in range(1, lengths.max()):
        rows = lasts[lengths > back] - back
        wanted[rows] = (1 - TRACE) * estimates[rows + 1] + TRACE * wanted[rows + 1]
    return wanted


def gradients(weights: Weights, inputs: Array, wanted: Array) -> Weights:
    """The slopes of half the squared error of a mean row, by backpropagation."""
    *values, outputs = activations(weights, inputs)
    error, slopes = (outputs - wanted) / len(inputs), {}
    for name, below in zip(reversed(LAYERS), reversed(values), strict=True):
        slopes[name], slopes[f"{name}.bias"] = below.T @ error, error.sum(axis=0)
        if below is not inputs:
            square = 4 * below * below
            error = error @ weights[name].T * square / (square + 1)  # the ramp's slope
    return slopes
