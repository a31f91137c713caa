"""Makes the weights of `expert`. With only a game named, it makes those that are shipped.

python -m training [--game G] [--seed S] [--hands N] [--out FILE]
"""

from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import numpy as np

FEWEST_HANDS = 5
GAMES = {"classic": "training.classic", "101": "training.yuzbir"}  # by name: only one needs PyTorch


def main(words: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--game", choices=GAMES, default="classic")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hands", type=int, help="to learn from (default: as shipped)")
    parser.add_argument("--out", type=Path, help="default: the shipped file")
    arguments = parser.parse_args(words)
    game = import_module(GAMES[arguments.game])
    hands = game.HANDS if arguments.hands is None else arguments.hands
    out = arguments.out or game.WEIGHTS
    if hands < FEWEST_HANDS:
        parser.error(f"--hands must be {FEWEST_HANDS} or more")
    if out.suffix != ".npz" or not out.parent.is_dir():
        parser.error("--out must name an .npz file in a folder that exists")
    np.savez(out, allow_pickle=False, **game.train(arguments.seed, hands))
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()
