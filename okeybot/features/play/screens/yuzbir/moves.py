"""How moves that are too long for a button ride in one."""

import re
from string import ascii_letters

from okeybot.features.play.screens.yuzbir.actions import GoOut, LayAll, OpenWith
from okeybot.rules import Move, Open, SeatView
from okeybot.solver.yuzbir import Meld, tile_for
from okeybot.tables.yuzbir import available_plays
from okeybot.tiles import FACES, Tile

Melds = tuple[Meld, ...]


def moves_of(action: OpenWith | LayAll, view: SeatView) -> tuple[Move, ...]:
    """Laying everything names no moves, since the same moment gives them again."""
    if isinstance(action, OpenWith):
        return (Open(unpack(action.melds, view.okey)),)
    plays = available_plays(view)
    return plays.finish if isinstance(action, GoOut) else plays.everything


def pack(melds: Melds, okey: Tile) -> str:
    """A letter for each face, starred if an okey plays it."""
    return ".".join(
        "".join(
            ascii_letters[FACES.index(face)] + "*" * (tile is okey)
            for tile, face in zip(*meld, strict=True)
        )
        for meld in melds
    )


def unpack(text: str, okey: Tile) -> Melds:
    def read(letter: str, star: str) -> tuple[Tile, Tile]:
        face = FACES[ascii_letters.index(letter)]
        return okey if star else tile_for(face, okey), face

    melds = (re.findall(r"([a-zA-Z])(\*?)", word) for word in text.split("."))
    return tuple(Meld(*zip(*(read(*each) for each in meld), strict=True)) for meld in melds if meld)
