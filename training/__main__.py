"""Makes the weights of `expert`. With no options, it makes those that are shipped.

python -m training [--seed S] [--hands N] [--out FILE]
"""

from argparse import ArgumentParser
from pathlib import Path
from random import Random

import numpy as np
import torch
from tqdm import trange

from okeybot.players.classic.model.network import WEIGHTS, Weights
from training.hands import play_hand
from training.reading import learn_reading
from training.values import learn_values

FEWEST_HANDS = 5


def train(seed: int, hands: int) -> Weights:
    torch.set_num_threads(1)  # sums in a fixed order, so that a seed gives the same weights
    torch.manual_seed(seed)
    random = Random(f"training {seed}")  # no arena's deals
    played = trange(hands, desc="Playing", unit="hand", disable=None)
    turns = [turn for _hand in played for turn in play_hand(random)]
    random.shuffle(turns)
    reading = learn_reading(turns)
    return {**reading, **learn_values([turn.view for turn in turns], reading, random)}


def main() -> None:
    parser = ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hands", type=int, default=2000, help="to learn from (default: 2000)")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the shipped file")
    arguments = parser.parse_args()
    if arguments.hands < FEWEST_HANDS:
        parser.error(f"--hands must be {FEWEST_HANDS} or more")
    if arguments.out.suffix != ".npz" or not arguments.out.parent.is_dir():
        parser.error("--out must name an .npz file in a folder that exists")
    np.savez(arguments.out, allow_pickle=False, **train(arguments.seed, arguments.hands))
    print(f"Wrote {arguments.out}")


if __name__ == "__main__":
    main()
