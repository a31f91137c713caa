"""The networks' arithmetic, written once for NumPy, which plays, and PyTorch, which trains.

Every place shares one set of weights, so no colour is special. Each product of matrices is the
size of one rack, far too small for a BLAS library to hand to its threads.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from okeybot.players.classic.model.grid import Array

Tensor = Any  # of either library
Weights = Mapping[str, Tensor]

WEIGHTS = Path(__file__).with_name("weights.npz")


@cache
def shipped() -> Weights:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return dict(file)


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def survival_logit(weights: Weights, stage: Tensor) -> Tensor:
    return _layer(weights, "survival.out", _hidden(weights, "survival.in", stage))[..., 0]


def reading_logits(weights: Weights, places: Tensor, stage: Tensor) -> Tensor:
    """For each place: in the pile, thrown from the left, and wanted on the right."""
    context = (stage @ weights["reading.stage"])[..., None, :]
    hidden = (_layer(weights, "reading.in", places) + context).clip(min=0)
    return _layer(weights, "reading.out", _hidden(weights, "reading.mid", hidden))


def rack_logits(
    weights: Weights, places: Tensor, pools: Tensor, whole: Tensor, asked: Any = ...
) -> Tensor:
    """For each rack and each place asked about: the chance, and the bonus, if that tile comes.

    The places are summed up in a few ways (`pools`), and that summary is told to each of them.
    """
    context = whole[:, None]
    hidden = (_layer(weights, "rack.in", places) + context @ weights["rack.context"]).clip(min=0)
    pooled = (pools @ hidden).reshape(len(hidden), 1, -1)
    summary = (_layer(weights, "rack.pooled", pooled) + context @ weights["rack.whole"]).clip(min=0)
    summary = _hidden(weights, "rack.summary", summary)
    each = _layer(weights, "rack.place", hidden[asked]) + summary @ weights["rack.told"]
    return _layer(weights, "rack.out", each.clip(min=0)) + summary @ weights["rack.base"]


def _layer(weights: Weights, name: str, inputs: Tensor) -> Tensor:
    return inputs @ weights[name] + weights[f"{name}.bias"]


def _hidden(weights: Weights, name: str, inputs: Tensor) -> Tensor:
    return _layer(weights, name, inputs).clip(min=0)
