"""Hands among the other computers, and what became of each turn."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from okeybot.players import computer
from okeybot.rules import Classic, Match, SeatView, Throw, shuffled_wall
from okeybot.tiles import Tile, Tiles

PLAYERS = ("greedy", "normal", "hard")
SEATS = (4, 4, 4, 4, 3, 2)


class PlayedTurn(NamedTuple):
    """A view with fifteen tiles, and what it could not show."""

    view: SeatView
    pile: Tiles
    next_rack: Tiles
    goes_on: bool  # the seat threw, and did not finish
    offered: Tile | None  # its next left tile, if the hand lasted so long


def play_hand(random: Random) -> Iterator[PlayedTurn]:
    seats = random.choice(SEATS)
    players = [computer("classic", random.choice(PLAYERS)) for _seat in range(seats)]
    match = Match.start(Classic(seats=seats), shuffled_wall(random))
    waiting: dict[int, PlayedTurn] = {}
    while not match.ending:
        seat, view = match.turn, match.view(match.turn)
        move = players[seat](view)
        if view.must_throw:
            next_rack = match.hand.racks[(seat + 1) % seats]
            waiting[seat] = PlayedTurn(
                view, match.hand.pile, next_rack, isinstance(move, Throw), None
            )
        elif seat in waiting:
            yield waiting.pop(seat)._replace(offered=view.left_tile)
        match = match.play(seat, move)
    yield from waiting.values()
