"""The two sides of a match with partners, as words and pictures both show them."""

from typing import NamedTuple

from okeybot.pictures.palette import Ink
from okeybot.text import N_


class Side(NamedTuple):
    label: str
    emoji: str
    colour: Ink
    ink: Ink  # for what is written on the colour


# By seat, modulo 2. One is dark and one light, so that partners show in greyscale too.
SIDES = (
    Side(N_("Red side"), "🔴", Ink.RED, Ink.IVORY),
    Side(N_("Blue side"), "🔵", Ink.SKY, Ink.PANEL),
)
