"""Positions for tests, written as text. Unless told, the indicator is Y5 and so the okey is Y6."""

from dataclasses import replace
from random import Random

import pytest

from okeybot.rules import Event, IllegalMove, LaidMeld, Match, Opening, Throw, Yuzbir, parse_move
from okeybot.tiles import ALL_TILES, okey_for, parse_tile, parse_tiles, without


def wall_with(racks=(), *, indicator="Y5", pile="", starter=0, rack_size=14, seats=4, seed=0):
    """A wall that deals these racks (by seat) and has these tiles on top of its pile.

    A rack that is short or left out is filled at random, with no okey unless only okeys are left.
    For 101, `rack_size` is 21.
    """
    racks = dict(racks) if isinstance(racks, dict) else dict(enumerate(racks))
    wanted = {seat: parse_tiles(racks.get(seat, "")) for seat in range(seats)}
    first, top = parse_tile(indicator), parse_tiles(pile)
    rest = list(without(ALL_TILES, first, *top, *(t for rack in wanted.values() for t in rack)))
    Random(seed).shuffle(rest)
    rest.sort(key=lambda tile: tile is not okey_for(first))
    wall = [first]
    for seat in (*range(starter, seats), *range(starter)):
        short = rack_size + (seat == starter) - len(wanted[seat])
        assert short >= 0, f"seat {seat} has too many tiles"
        wall += [*wanted[seat], *(rest.pop() for _ in range(short))]
    return (*wall, *top, *reversed(rest))


def dealt(rules, racks=(), *, starter=0, **wall):
    """A match just dealt, with the racks of `wall_with`."""
    size = 21 if isinstance(rules, Yuzbir) else 14
    tiles = wall_with(racks, starter=starter, rack_size=size, seats=rules.seats, **wall)
    return Match.start(rules, tiles, starter)


def play(match, moves):
    """The match after `draw; throw R5; ...`, each move by the seat on turn."""
    for move in moves.split(";"):
        match = match.play(match.turn, parse_move(move.strip()))
    return match


def refused(match, moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(match, moves)


def changed(match, **fields):
    """The match with some fields of its hand set."""
    return replace(match, hand=replace(match.hand, **fields))


def melds(text):
    """`R5 R6 Y6=R7, K1 B1 Y1` as melds."""
    return parse_move(f"lay {text}").melds if text else ()


def midhand(rack, *, table="", opened=None, left=None, others=(), pile="K1 K2 K3", rules=None):
    """A hand of 101 under way, holding only the tiles named, with seat 0 on turn.

    With a `left` tile seat 0 has yet to pick up; without, it is about to lay or throw. `opened`
    gives each seat's opening: a number under 21 is pairs, and any other points. The `table` is
    seat 1's. `others` are the racks of seats 1 to 3.
    """
    rules = rules or Yuzbir()
    racks = (rack, *others, *["B1 B3"] * (rules.seats - 1 - len(others)))
    values = [(opened or {}).get(seat) for seat in rules.all_seats]
    thrown = parse_tile(left or "K13")
    return changed(
        dealt(rules),
        racks=tuple(tuple(sorted(parse_tiles(each))) for each in racks),
        pile=parse_tiles(pile),
        laid=tuple(LaidMeld(1, *meld) for meld in melds(table)),
        openings=tuple(value and Opening(value < 21, value) for value in values),
        must_throw=left is None,
        discards=tuple((thrown,) * (seat == rules.left_of(0)) for seat in rules.all_seats),
        events=(Event(rules.left_of(0), Throw(thrown), thrown),),
    )


def reshuffled(match, seat, random):
    """The same match, with all the tiles that this seat cannot see in other places.

    With no seat, all the racks are reshuffled, as for an onlooker.
    """
    hand = match.hand
    others = [other for other in match.rules.all_seats if other != seat]
    hidden = [*hand.pile, *(tile for other in others for tile in hand.racks[other])]
    # In 101 everyone knows of a taken tile that is not yet laid, so it stays where it is.
    owed = getattr(hand, "owed", None) if hand.turn != seat else None
    hidden = list(without(hidden, owed)) if owed else hidden
    random.shuffle(hidden)
    racks = list(hand.racks)
    for other in others:
        known = [owed] if owed and other == hand.turn else []
        drawn = [hidden.pop() for _ in range(len(racks[other]) - len(known))]
        racks[other] = tuple(sorted(known + drawn))
    new_tile = hand.new_tile
    if new_tile and hand.turn != seat:
        new_tile = owed or random.choice(racks[hand.turn])
    return changed(match, racks=tuple(racks), pile=tuple(hidden), new_tile=new_tile)
