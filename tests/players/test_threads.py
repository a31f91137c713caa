"""The bot thinks in worker threads, which share the solver's caches."""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from okeybot.players import computer, hint
from okeybot.rules import GAMES, Match, shuffled_wall
from okeybot.text import translator


def hand_told(game, seed):
    match, told = Match.start(GAMES[game](), shuffled_wall(Random(f"threads {seed}"))), []
    while not match.ending and len(told) < 24:
        view = match.view(match.turn)
        move = computer(game, "hard")(view)
        told.append((move, hint(view, translator())))
        match = match.play(view.seat, move)
    return told


@pytest.mark.parametrize("game", GAMES)
def test_threads_that_meet_the_same_new_racks_together_answer_as_one_alone_does(game):
    seeds, usual = [0, 0, 1, 1], sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(seeds)) as pool:
            together = list(pool.map(hand_told, [game] * len(seeds), seeds))
    finally:
        sys.setswitchinterval(usual)
    assert together == [hand_told(game, seed) for seed in seeds]
