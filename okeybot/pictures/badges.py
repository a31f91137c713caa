"""Medals and badges: the mark of each, and a shelf of those that one person has."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache

from okeybot.pictures import shapes
from okeybot.pictures.art import Art, Sprite
from okeybot.pictures.canvas import MARGIN, WIDTH, Canvas, Style
from okeybot.pictures.palette import Ink

_TO_A_ROW, _ROW, _TOP = 4, 190, 110


class Badge(StrEnum):
    """A medal or a badge. The best comes first."""

    GOLD = auto()
    SILVER = auto()
    BRONZE = auto()
    THREE_EXPERTS = auto()
    PAIRS_AND_OKEY = auto()
    ELDEN = auto()
    SEVEN_PAIRS = auto()
    OKEY_FINISH = auto()
    WEEK_STREAK = auto()
    DAILY_WINNER = auto()
    HUNDRED_MATCHES = auto()
    CLEAN_SWEEP = auto()
    COMEBACK = auto()
    BIG_OPENING = auto()
    PARTNERS_WIN = auto()
    SHOWING = auto()
    FIRST_WIN = auto()


MEDALS = {1: Ink.GOLD, 2: Ink.SILVER, 3: Ink.WOOD_LIGHT}
_PLACES = {Badge.GOLD: 1, Badge.SILVER: 2, Badge.BRONZE: 3}
_MARKS = {  # the shape, its colour, and its ground
    Badge.THREE_EXPERTS: (shapes.crown, Ink.GOLD, Ink.BLACK),
    Badge.PAIRS_AND_OKEY: (shapes.diamond, Ink.IVORY, Ink.PURPLE),
    Badge.ELDEN: (shapes.sparkle, Ink.IVORY, Ink.RED),
    Badge.SEVEN_PAIRS: (shapes.twins, Ink.PURPLE, Ink.IVORY),
    Badge.OKEY_FINISH: (shapes.star, Ink.GOLD, Ink.PURPLE),
    Badge.WEEK_STREAK: (shapes.flame, Ink.RED, Ink.IVORY),
    Badge.DAILY_WINNER: (shapes.sun, Ink.GOLD, Ink.BLUE),
    Badge.HUNDRED_MATCHES: (shapes.heart, Ink.IVORY, Ink.RED),
    Badge.CLEAN_SWEEP: (shapes.clover, Ink.CLOVER, Ink.IVORY),
    Badge.COMEBACK: (shapes.arrow_up, Ink.IVORY, Ink.BLUE),
    Badge.BIG_OPENING: (shapes.steps, Ink.IVORY, Ink.CLOVER),
    Badge.PARTNERS_WIN: (shapes.rings, Ink.PANEL, Ink.SKY),
    Badge.SHOWING: (shapes.flag, Ink.BLUE, Ink.IVORY),
    Badge.FIRST_WIN: (shapes.tick, Ink.PANEL, Ink.MINT),
}


@lru_cache(maxsize=256)
def badge_sprite(badge: Badge, size: int, ground: Ink) -> Sprite:
    """Draw a badge as a shape on a disc, and a medal as its place, which shows in greyscale."""
    art = Art(100, 100, size / 100)
    art.disc(50, 50, 50, Ink.PANEL)
    if place := _PLACES.get(badge):
        art.disc(50, 50, 44, MEDALS[place])
        art.number(place, 50, 50, 80, Ink.PANEL)
    else:
        shape, ink, fill = _MARKS[badge]
        art.disc(50, 50, 44, fill)
        shape(art, 50, 50, 31, ink)
    return art.sprite(ground)


def badges_picture(title: str, badges: Sequence[tuple[Badge, str]]) -> bytes:
    """Draw a shelf of medals and badges, each above its caption."""
    rows, pitch = -(-len(badges) // _TO_A_ROW), (WIDTH - 2 * MARGIN) // _TO_A_ROW
    canvas = Canvas.felt(_TOP + rows * _ROW + MARGIN)
    canvas.title(title)
    for index, (badge, caption) in enumerate(badges):
        row, column = divmod(index, _TO_A_ROW)
        beside = min(_TO_A_ROW, len(badges) - row * _TO_A_ROW)
        x, y = WIDTH // 2 + pitch * (2 * column + 1 - beside) // 2, _TOP + row * _ROW
        canvas.centre(badge_sprite(badge, 104, Ink.FELT), x, y + 56)
        style = Style(32)
        for number, text in enumerate(style.wrapped(caption, pitch - 16)):
            canvas.write(text, x, y + 132 + 34 * number, style, pitch - 16)
    return canvas.png()
