"""The computers' faces. Each goes by a cat's name, and is drawn as that coffee-house cat."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from okeybot.pictures.art import Art
from okeybot.pictures.palette import Ink

_SIDES = (-1, 1)


def _stripes(art: Art) -> None:
    for x, length in ((40, 8), (50, 13), (60, 8)):
        art.stroke([(x, 31), (x, 31 + length)], 5, Ink.WOOD_SHADE)


def _bow(art: Art) -> None:
    for side in _SIDES:
        art.polygon([(50, 27), (50 + side * 17, 16), (50 + side * 17, 38)], Ink.RED)
    art.disc(50, 27, 5, Ink.RED)


def _bib(art: Art) -> None:
    art.polygon([(50, 42), (36, 74), (64, 74)], Ink.IVORY)
    art.box(33, 63, 34, 23, 12, Ink.IVORY)


def _fez(art: Art) -> None:
    art.polygon([(39, 9), (61, 9), (66, 35), (34, 35)], Ink.RED)
    art.stroke([(52, 10), (66, 16), (68, 26)], 3, Ink.BLACK)


def _bead(art: Art) -> None:
    for radius, ink in ((14, Ink.BLUE), (9, Ink.IVORY), (4.5, Ink.BLACK)):
        art.disc(50, 28, radius, ink)


def _moustache(art: Art) -> None:
    for side in _SIDES:
        art.stroke([(50, 72), (50 + side * 13, 76), (50 + side * 24, 70)], 8, Ink.BLACK)


def _glasses(art: Art) -> None:
    for side in _SIDES:
        art.disc(50 + side * 15, 54, 15, Ink.BLACK, pen=4)


def _patch(art: Art) -> None:
    art.disc(66, 52, 16, Ink.WOOD_DARK)


def _seeds(art: Art) -> None:
    for x, y in ((38, 37), (50, 34), (62, 37), (50, 44), (26, 67), (74, 67), (34, 75), (66, 75)):
        art.disc(x, y, 3.5, Ink.WOOD_DARK)


class _Cat(NamedTuple):
    ground: Ink
    fur: Ink
    eyes: Ink
    feature: Callable[[Art], None]  # tells it from the others in greyscale too


_CATS = {
    "Fındık": _Cat(Ink.MINT, Ink.WOOD, Ink.IVORY, _stripes),
    "Pamuk": _Cat(Ink.BLUE, Ink.IVORY, Ink.SKY, _bow),
    "Zeytin": _Cat(Ink.EDGE, Ink.BLACK, Ink.GOLD, _bib),
    "Tarçın": _Cat(Ink.SKY, Ink.YELLOW, Ink.IVORY, _fez),
    "Boncuk": _Cat(Ink.RED, Ink.CREAM, Ink.SKY, _bead),
    "Duman": _Cat(Ink.PURPLE, Ink.SILVER, Ink.GOLD, _moustache),
    "Limon": _Cat(Ink.CLOVER, Ink.GOLD, Ink.IVORY, _glasses),
    "Karamel": _Cat(Ink.PURPLE, Ink.WOOD_LIGHT, Ink.IVORY, _patch),
    "Susam": _Cat(Ink.WOOD_DARK, Ink.CREAM, Ink.MINT, _seeds),
}


def draw_cat(art: Art, name: str) -> None:
    """Draw the cat of this name, 100 units across. Any other name borrows one of the cats."""
    cat = _CATS.get(name) or list(_CATS.values())[crc32(name.encode()) % len(_CATS)]
    art.disc(50, 50, 49, cat.ground)
    for side in _SIDES:
        art.polygon([(50 + side * 33, 52), (50 + side * 30, 14), (50 + side * 6, 32)], cat.fur)
    art.box(15, 28, 70, 58, 29, cat.fur)
    cat.feature(art)
    for side in _SIDES:
        art.disc(50 + side * 15, 54, 9, cat.eyes)
        art.disc(50 + side * 15, 54, 5, Ink.BLACK)
    art.polygon([(44, 64), (56, 64), (50, 72)], Ink.RED)
