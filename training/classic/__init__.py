"""Trains the classic `expert`, with PyTorch."""

from random import Random

import torch
from tqdm import trange

from okeybot.players.classic.model.network import WEIGHTS, Weights
from training.classic.hands import play_hand
from training.classic.reading import learn_reading
from training.classic.values import learn_values

__all__ = ["HANDS", "WEIGHTS", "train"]

HANDS = 2000


def train(seed: int, hands: int) -> Weights:
    torch.set_num_threads(1)  # sums in a fixed order, so that a seed gives the same weights
    torch.manual_seed(seed)
    random = Random(f"training {seed}")  # no arena's deals
    played = trange(hands, desc="Playing", unit="hand", disable=None)
    turns = [turn for _hand in played for turn in play_hand(random)]
    random.shuffle(turns)
    reading = learn_reading(turns)
    return {**reading, **learn_values([turn.view for turn in turns], reading, random)}
