"""Packing 101's long moves into a button's id, and unpacking them."""

import re
from string import ascii_letters

from okeybot.features.play.screens.yuzbir.actions import GoOut, LayAll, OpenWith, Panel
from okeybot.rules import Move, Open, Refusal, SeatView
from okeybot.solver.yuzbir import Meld, tile_for
from okeybot.tables.yuzbir import available_plays
from okeybot.text import N_
from okeybot.tiles import FACES, Tile

Melds = tuple[Meld, ...]


def moves_of(action: OpenWith | LayAll, view: SeatView) -> tuple[Move, ...]:
    """The moves that a button stands for. Those of laying everything are worked out again."""
    if isinstance(action, OpenWith):
        return (Open(unpack(action.melds, view.okey)),)
    plays = available_plays(view)
    if not isinstance(action, GoOut):
        return plays.everything
    if not plays.finish:
        raise Refusal(N_("Your rack does not finish yet: throw a tile."))
    return plays.finish


def check_panel(panel: Panel, view: SeatView) -> tuple[Move, ...]:
    """Refuse a panel that has nothing to offer. Opening one makes no moves."""
    plays = available_plays(view)
    if panel.which == "open" and not plays.openings:
        raise Refusal(N_("Your rack does not open yet: throw a tile."))
    if panel.which == "lay" and not plays.can_lay:
        raise Refusal(N_("You have nothing to lay: throw a tile."))
    return ()


def pack(melds: Melds, okey: Tile) -> str:
    """Write melds as a letter for each face, starred if an okey plays it."""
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
