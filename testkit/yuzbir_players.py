"""101 positions for the players' tests. The okey is Y6, and F plays as a plain yellow 6."""

from functools import partial
from random import Random

from okeybot.rules import Match, Yuzbir, shuffled_wall
from testkit import positions

midhand = partial(positions.midhand, others=["B1 B3 " * 10] * 3)  # nobody else is nearly out
OPENED = {0: 101, 1: 101}
LONG_PILE = "K1 K1 K2 K2 K4 K4 K5 K5 K6 K6 K7 K7 Y2 Y2 Y3 Y3"
FIVE_PAIRS = "R11 R11 R12 R12 R13 R13 K9 K9 B9 B9 Y9 B12 Y13 B6 R4 Y7"  # 99 points in melds
ONE_SHORT = "R2 R3 R4 R9 R10 R11 K3 K4 K5 K6 K10 K11 K12 B5 B6 B7 B8 Y8 Y9 Y10 B1 Y13"
SPARE_OKEY = {  # the okey finishes now, and so would many tiles, with the okey thrown last
    "rack": "Y6 K1",
    "table": "R4 R5 R6, K8 K9 K10, B5 B6 B7, Y9 Y10 Y11, R12 K12 B12",
    "opened": {0: 101},
    "pile": LONG_PILE,
}


def whole_turn(match, player):
    while match.turn == 0 and not match.ending:
        match = match.play(0, player(match.view(0)))
    return match


def decisions(player, seed):
    match = Match.start(
        Yuzbir(rising=seed % 2, partners=seed % 3 == 0), shuffled_wall(Random(seed))
    )
    while not match.ending:
        move = player(match.view(match.turn))
        yield match, move
        match = match.play(match.turn, move)
