"""The learned weights and their arithmetic, which is too small for BLAS to hand to its threads."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from okeybot.players.yuzbir.model.counting import Array, TileCounts

Weights = Mapping[str, Array]

WEIGHTS = Path(__file__).with_name("weights.npz")
LAYERS = ("first", "second", "out")
POINTS = np.array([100, 200], np.float32)  # in a unit of each output: a side has two racks


@cache
def shipped() -> Weights:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return dict(file)


def activations(weights: Weights, inputs: Array) -> list[Array]:
    """The inputs, and then what each layer makes of them."""
    values = [inputs]
    for name in LAYERS:
        sums = values[-1] @ weights[name] + weights[f"{name}.bias"]
        # A smooth ramp, so that racks which differ little get margins which differ little.
        values.append(sums if name == "out" else (sums + np.sqrt(sums * sums + 1)) / 2)
    return values


def margins(weights: Weights, inputs: Array) -> Array:
    """For each row, the margin to expect from the racks' scores: alone, and with partners."""
    points: Array = POINTS * activations(weights, inputs)[-1]
    return points


def gifts(weights: Weights, counts: TileCounts) -> Array:
    """For each face, the points that the next player can expect to gain if it is thrown."""
    points: Array = (counts.signs() @ weights["gift"]).clip(min=0)
    return points
