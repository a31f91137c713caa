"""Racks and positions of classic Okey."""

from okeybot.rules import Classic, Scoring
from okeybot.text import translator
from okeybot.tiles import parse_tiles
from testkit.positions import changed, dealt, play

MELDS = "R1 R2 R3 R4 K11 K12 K13 K1 R9 K9 B9 B4 B5 B6"

PAIRS = "R1 R1 R5 R5 K3 K3 K8 K8 B2 B2 B11 B11 Y13 Y13"

NOTHING = "R7 R10 R13 K2 K5 K7 K10 B1 B8 B13 Y2 Y9 Y11 Y3"

RACE, COUNTDOWN = Classic(), Classic(scoring=Scoring.COUNTDOWN_20)


def last_draw(next_rack, rules=RACE):
    """Seat 1 draws the last tile, B6, and throws it to seat 2."""
    match = play(dealt(rules, {0: "Y1", 2: next_rack}, pile="B6"), "throw Y1")
    return play(changed(match, pile=parse_tiles("B6")), "draw; throw B6")


_ = translator()

NAMES = ("Ali", "Bora", "Can", "Deniz")


def told(match, viewer=None):
    return [
        (line.say(NAMES, _, viewer), *line.doublings, line.total, line.scorers)
        for line in match.public_view().points
    ]
