"""Classic positions for the players' tests. The okey is Y6 throughout."""

from dataclasses import replace
from functools import cache
from random import Random

from okeybot.players import computer
from okeybot.players.classic import PLAYERS
from okeybot.rules import Classic, Draw, Event, Match, Throw, shuffled_wall
from okeybot.tiles import Tile, parse_tiles
from testkit.positions import changed, dealt, play

RACE = Classic()
COUNTDOWN = Classic(scoring="countdown-10", partners=True)
TABLES = (
    RACE,
    COUNTDOWN,
    Classic(scoring="single"),
    Classic(scoring="race-2", seats=2, showing=True),
    Classic(scoring="hands-4", seats=3, coloured=True),
    Classic(scoring="countdown-20", seats=3, showing=False),
)
THREE_MELDS = "R1 R2 R3 R4 K7 K8 K9 K10 R12 K12 B12"
TWO_WAITS = f"{THREE_MELDS} B4 B5 Y9 Y10"
COMPLETE = f"{THREE_MELDS} B3 B4 B5 Y1"
SPARE_OKEY = "R2 R3 R4 R5 R6 K7 K8 K9 K10 K11 B4 B5 B6 Y6 Y1"
FIVE_PAIRS = "R1 R1 K4 K4 B7 B7 Y10 Y10 R13 R13 K8 K9 B2 Y3 Y4"


def to_throw(rack, rules=RACE, thrown="", **fields):
    """Seat 0's view, with some tiles in the discards of the player across."""
    match = changed(dealt(rules, [rack]), discards=((), (), parse_tiles(thrown), ()))
    return replace(match.view(0), **fields)


def to_pick_up(rack, left, **fields):
    match = play(dealt(RACE, {0: rack, 3: left}, starter=3), f"throw {left}")
    return changed(match, **fields).view(0)


def late(view):
    """The same after ten rounds of draws."""
    moves = (Event(1, Draw()), Event(1, Throw(Tile.K1), Tile.K1))
    return replace(view, pile=8, events=moves * 40)


def move_of(level, view):
    return str(computer("classic", level)(view))


@cache
def positions():
    """Every position of some hands among all the players, under each kind of rule."""
    random, seen = Random(4), []
    for rules in TABLES:
        match = Match.start(rules, shuffled_wall(random))
        players = random.sample(list(PLAYERS.values()), rules.seats)
        while not match.ending:
            seen.append(match)
            match = match.play(match.turn, players[match.turn](match.view(match.turn)))
    return seen
