"""Learning to read the table, from hands whose hidden tiles are known."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise
from tqdm import tqdm

from okeybot.players.classic.model.forecast import Clues
from okeybot.players.classic.model.grid import PLACES, counts, place_of, played
from okeybot.players.classic.model.network import Weights, reading_logits, survival_logit
from okeybot.players.classic.model.racks import wanted_by
from okeybot.solver.packed import mask_of
from training.classic.fitting import Batch, Learner, columns, layer
from training.classic.hands import PlayedTurn

WIDTH = 32
EPOCHS = 6
RATE = 0.01


def learn_reading(turns: Sequence[PlayedTurn]) -> Weights:
    examples = columns(_example(turn) for turn in turns if turn.goes_on)
    places, stage = examples[0].shape[-1], examples[1].shape[-1]
    weights = (
        layer("survival.in", stage, WIDTH)
        | layer("survival.out", WIDTH, 1)
        | layer("reading.in", places, WIDTH)
        | layer("reading.stage", stage, WIDTH, bias=False)
        | layer("reading.mid", WIDTH, WIDTH // 2)
        | layer("reading.out", WIDTH // 2, 3)
    )
    learner = Learner(weights, _loss)
    rates = list(pairwise(np.linspace(RATE, 0, EPOCHS + 1)))
    for first, last in (bar := tqdm(rates, "Reading the table", unit="pass", disable=None)):
        bar.set_postfix(loss=learner.epoch(examples, first, last, batch=128))
    return learner.arrays()


def _example(turn: PlayedTurn) -> tuple[Any, ...]:
    okey = turn.view.okey
    stage, unseen, places = Clues.of(turn.view)
    in_pile, wanted = counts([played(mask_of(turn.pile), okey), wanted_by(turn.next_rack, okey)])
    offered = np.zeros(PLACES, np.float32)
    if turn.offered:
        offered[place_of(turn.offered, okey)] = 1
    lasted = turn.offered is not None
    return places.astype(np.float16), stage.inputs(), unseen, in_pile, offered, wanted, lasted


def _loss(weights: Weights, batch: Batch) -> Tensor:
    places, stage, unseen, in_pile, offered, wanted, lasted = batch
    piled, thrown, fits = reading_logits(weights, places, stage).unbind(-1)
    shares = torch.log_softmax(thrown + torch.log(unseen + 1e-9), dim=-1)
    return (
        surprise(survival_logit(weights, stage), lasted)
        + 10 * surprise(piled, in_pile / unseen.clip(min=1), unseen)
        + 10 * surprise(fits, wanted)
        - (shares * offered * (unseen > 0)).sum(-1).mean()
    )
