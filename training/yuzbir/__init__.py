"""Trains the 101 `expert` by playing hands and fitting the network to them, round after round."""

from math import ceil
from random import Random

import numpy as np
from tqdm import trange

from okeybot.players.yuzbir.model.network import WEIGHTS, Weights
from training.yuzbir.fitting import Trainer
from training.yuzbir.hands import play_hand

__all__ = ["HANDS", "WEIGHTS", "train"]

HANDS = 9000
# Each round's share of the hands, the passes of fitting after it, and how many rounds those use.
ROUNDS = ((0.03, 30, 1), (0.04, 20, 2), (0.08, 16, 2), (0.2, 12, 2), (0.3, 12, 3), (0.35, 30, 4))


def train(seed: int, hands: int) -> Weights:
    random = Random(f"training {seed}")  # no arena's deals
    trainer = Trainer(np.random.default_rng(random.getrandbits(64)))
    rounds = []
    for number, (share, passes, latest) in enumerate(ROUNDS, 1):
        title, count = f"Round {number} of {len(ROUNDS)}", ceil(share * hands)
        bar = trange(count, desc=title, unit="hand", disable=None)
        rounds.append([play_hand(random, trainer.weights) for _hand in bar])
        played = [hand for each in rounds[-latest:] for hand in each]
        if episodes := [episode for episodes, _gifts in played for episode in episodes]:
            trainer.fit(episodes, passes)
        trainer.fit_gifts([gift for _episodes, gifts in played for gift in gifts])
    return trainer.weights
