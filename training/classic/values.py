"""Learning what racks are worth, by fitted value iteration.

Who wins a hand says little about one rack. So a rack is given a few imagined tiles, and learns
for each the odds that the model itself gives to the best throw then. Only finishes, and the
chance that the hand lasts, come from outside; each sweep carries them one turn further back.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise
from tqdm import tqdm

from okeybot.players.classic.model.forecast import Forecast
from okeybot.players.classic.model.grid import OKEY, Array, counts
from okeybot.players.classic.model.inputs import inputs_of
from okeybot.players.classic.model.network import Weights, rack_logits
from okeybot.players.classic.model.odds import MOST_BONUS, after_a_round, after_each_tile
from okeybot.players.classic.model.racks import likely_throws, racks_after
from okeybot.players.classic.outlook import Unseen
from okeybot.rules import SeatView
from okeybot.solver import most_pairs
from okeybot.solver.packed import BIT, count, printed
from okeybot.tiles import Tile, without
from training.classic.fitting import Batch, Learner, columns, layer

WIDTH = 48
SUMMARY = 128
TILES = 5  # imagined for each rack
STAKES = (0, 0, 0.5, 0.75, 0.75, 0.75)
ANY_THROW = 0.1  # the share of racks left by a careless throw, which the coach must judge too
WITH_PAIRS = 0.1  # the share that are given more pairs, since play alone shows too few
RATE = 0.005
PASSES = 4  # over the examples, in each sweep

# Each step imagines tiles for a share of the views, with the model so far, and then sweeps all
# the examples so many times. Those of the first step come from a blank model, and are dropped.
STEPS = ((0.04, 16), (0.08, 6), (0.14, 3), (0.2, 2), (0.24, 2), (0.3, 7))


def learn_values(views: Sequence[SeatView], reading: Weights, random: Random) -> Weights:
    learner = Learner(_blank(views[0], reading), _loss)
    parts: list[list[Tensor]] = []
    bar = tqdm(desc="Valuing racks", total=len(views), unit="rack", disable=None)
    start = 0
    for step, (share, sweeps) in enumerate(STEPS):
        weights, end = {**reading, **learner.arrays()}, start + int(share * len(views))
        if step == 1:
            parts.clear()
        for first in range(start, end, 500):
            some = views[first : min(end, first + 500)]
            rows = [row for view in some if (row := _example(view, weights, random))]
            parts += [columns(rows)] if rows else []
            bar.update(len(some))
        start = end
        examples = [torch.cat(column) for column in zip(*(p[:4] for p in parts), strict=True)]
        last_rate = 0 if step == len(STEPS) - 1 else RATE / 2
        for rates in np.array_split(np.linspace(RATE, last_rate, sweeps * (PASSES + 1)), sweeps):
            targets = torch.cat([_targets(learner.weights, *part[4:]) for part in parts])
            for high, low in pairwise(rates):
                loss = learner.epoch([*examples, targets], high, low, batch=128)
            bar.set_postfix(loss=loss)
    bar.close()
    return learner.arrays()


def _blank(view: SeatView, reading: Weights) -> dict[str, Tensor]:
    racks = racks_after(view.rack, view.okey, view.rack[:1])
    inputs = inputs_of(list(racks.values()), Forecast.of(view, reading), 0)
    whole = inputs.whole.shape[-1]
    return (
        layer("rack.in", inputs.places.shape[-1], WIDTH)
        | layer("rack.context", whole, WIDTH, bias=False)
        | layer("rack.pooled", inputs.pools.shape[1] * WIDTH, SUMMARY)
        | layer("rack.whole", whole, SUMMARY, bias=False)
        | layer("rack.summary", SUMMARY, SUMMARY // 2)
        | layer("rack.place", WIDTH, WIDTH)
        | layer("rack.told", SUMMARY // 2, WIDTH, bias=False)
        | layer("rack.out", WIDTH, 2)
        | layer("rack.base", SUMMARY // 2, 2, bias=False)
        | {"rack.out.bias": torch.tensor([-1.0, -3.0])}
    )


def _example(view: SeatView, weights: Weights, random: Random) -> tuple[Any, ...] | None:
    """A rack that this view could keep, some tiles for it, and the best rack after each."""
    okey, stake = view.okey, random.choice(STAKES)
    if random.random() < WITH_PAIRS:
        view = _with_pairs(view, random)
    careless = random.random() < ANY_THROW
    thrown = random.choice(view.rack if careless else likely_throws(view.rack, okey))
    rack = racks_after(view.rack, okey, [thrown])[thrown]
    forecast = Forecast.of(view, weights)
    if random.random() < 0.5:  # as the model is asked when it throws, not when it picks up
        forecast = forecast.later(weights)
    places, pools, whole, finishes, may_wait = (x[0] for x in inputs_of([rack], forecast, stake))
    for_pairs = rack.pair_distance <= rack.meld_distance + 1
    helpers = counts([rack.meld_helpers, rack.pair_helpers * for_pairs])
    interest = forecast.drawn * (1 + np.array([2, 5]) @ helpers)
    interest *= may_wait | (finishes == 0)
    if np.count_nonzero(interest) < TILES:
        return None
    # Sampling without replacement: the first to arrive, each at its own rate.
    asked = np.argsort([-each / random.expovariate(1) for each in interest])[:TILES]
    kept, after = without(view.rack, thrown), []
    for place in asked:
        tile = okey if place == OKEY else printed(Tile(place + 1), okey)
        after.append(_best_rack((*kept, tile), okey, weights, forecast.seeing(place), stake))
    ahead = map(np.stack, zip(*after, strict=True))
    return _small(places), _small(pools), whole, asked, *ahead


def _with_pairs(view: SeatView, random: Random) -> SeatView:
    """The view with some single tiles exchanged for the unseen twins of others."""
    rack, unseen = list(view.rack), Unseen.by(view).faces
    singles = [tile for tile in rack if rack.count(tile) == 1 and tile is not view.okey]
    random.shuffle(singles)
    pairs = random.randint(4, 6)
    while len(singles) > 1 and most_pairs(rack, view.okey) < pairs:
        tile = singles.pop()
        if count(BIT[tile.plays_as(view.okey)], unseen):
            rack[rack.index(singles.pop())] = tile
    return replace(view, rack=tuple(sorted(rack)))


def _best_rack(
    tiles: tuple[Tile, ...], okey: Tile, weights: Weights, now: Forecast, stake: float
) -> tuple[Any, ...]:
    """All that `_targets` needs to value it again."""
    racks = list(racks_after(tiles, okey, likely_throws(tiles, okey)).values())
    inputs = inputs_of(racks, now.later(weights), stake)
    each = after_each_tile(
        rack_logits(weights, *inputs[:3]), inputs.finishes, inputs.may_wait, stake
    )
    chance, points = after_a_round(each, now.drawn, now.offered, stake)
    best = np.argmax(chance + stake * (points - chance))
    places, pools, *rest = (each[best].copy() for each in inputs)
    single = np.array([now.survival, stake], np.float32)
    return _small(places), _small(pools), *rest, now.drawn, now.offered, single


def _small(array: Array) -> Any:
    return array.astype(np.float16, order="C")


@torch.no_grad()
def _targets(weights: Weights, *ahead: Tensor) -> Tensor:
    """The chance and the points of the best rack after each imagined tile."""
    flat = [each.flatten(0, 1) for each in ahead]
    pieces = zip(
        *(torch.split(each, 100) for each in flat[:3]), strict=True
    )  # small enough to be cached
    logits = torch.cat([rack_logits(weights, *(x.float() for x in piece)) for piece in pieces])
    finishes, may_wait, drawn, offered, single = (each.numpy() for each in flat[3:])
    survival, stake = single[:, 0], single[:, 1:]
    each = after_each_tile(logits.numpy(), finishes, may_wait, stake)
    odds = survival * after_a_round(each, drawn, offered, stake)
    return torch.from_numpy(odds.T.reshape(-1, TILES, 2))


def _loss(weights: Weights, batch: Batch) -> Tensor:
    places, pools, whole, asked, targets = batch
    rows = torch.arange(len(asked))[:, None]
    logits = rack_logits(weights, places, pools, whole, (rows, asked.long()))
    chance, points = targets.unbind(-1)
    bonus = ((points / chance.clip(min=1e-6) - 1) / MOST_BONUS).clip(0, 1)
    return surprise(logits[..., 0], chance.clip(0, 1)) + surprise(logits[..., 1], bonus, 2 * chance)
