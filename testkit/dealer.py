"""Fixed deals for live tables. Import the fixture into a conftest.py."""

from random import Random
from secrets import token_hex

import pytest

from okeybot.rules import Deal, shuffled_wall
from testkit.positions import wall_with

# With the indicator Y5, so the okey is Y6.
WINNING = "R1 R2 R3 K4 K5 K6 B7 B8 B9 R10 K10 B10 Y10 R4 Y13"
JUNK = "R1 R4 R7 R11 K1 K5 K8 K13 B3 B6 B9 B12 Y1 Y9"


class Dealer:
    """Seeded walls, after any that a test has stacked. Seat 0 starts the first hand."""

    def __init__(self):
        self.random = Random(1)
        self.stacked = []

    def stack(self, *racks, **wall):
        self.stacked.append(wall_with(racks, **wall))

    def __call__(self, info, hand_number):
        wall = self.stacked.pop(0) if self.stacked else shuffled_wall(self.random)
        return Deal(0, token_hex(16), wall)


@pytest.fixture
def dealer():
    return Dealer()


BORAS = "R1 R2 K4 K5 K6 B7 B8 B9 R10 K10 B10 Y10 B2 Y13"
