"""The one palette of every picture, so that parts are pasted with no conversion."""

from enum import Enum
from itertools import product
from math import dist

from PIL import Image

Rgb = tuple[int, ...]


class Ink(Enum):
    FELT = "17694A"
    WELL = "11563C"
    PANEL = "0B3526"
    CHALK = "3E9673"
    MUTED = "A5D3BC"
    MINT = "C4F5CF"
    GOLD = "FFCB3D"
    SILVER = "D5DCE2"
    WOOD_LIGHT = "DDA05F"
    WOOD = "B9773A"
    WOOD_DARK = "7A4620"
    GRAIN = "6E3D1A"
    WOOD_SHADE = "55300F"
    IVORY = "FFF9EA"
    CREAM = "F0E6CA"
    EDGE = "D6C59C"
    SAND = "AD9868"
    RED = "D21F2B"
    BLACK = "1C1E24"
    BLUE = "0F62D0"
    YELLOW = "E59C00"
    BROWN = "6B4000"
    PURPLE = "5B2BB5"
    CLOVER = "12804A"
    SKY = "74BDFF"

    @property
    def rgb(self) -> Rgb:
        return tuple(bytes.fromhex(self.value))


# The inks that meet at smooth edges. Other blends make do with the nearest of these.
_NEIGHBOURS = {
    Ink.IVORY: "RED BLACK BLUE BROWN PURPLE CLOVER PANEL FELT WOOD_DARK SAND",
    Ink.GOLD: "PANEL FELT PURPLE BROWN IVORY WOOD_DARK",
    Ink.PANEL: "FELT MUTED SKY RED WOOD",
    Ink.FELT: "MUTED PURPLE WOOD SKY RED",
    Ink.WOOD: "MINT WOOD_SHADE",
    Ink.YELLOW: "BROWN",
}
_STEPS = 3  # a phone shows no finer blends, and they would add a tenth to a picture's bytes
_DISTINCT = 12  # Pillow's look-up is coarse, and would confuse colours that lie closer


def _colours() -> list[Rgb]:
    colours = [ink.rgb for ink in Ink]
    for ink, others in _NEIGHBOURS.items():
        for other in others.split():
            ends = list(zip(ink.rgb, Ink[other].rgb, strict=True))
            for step in range(1, _STEPS):
                blend = tuple(start + (end - start) * step // _STEPS for start, end in ends)
                if all(dist(blend, colour) >= _DISTINCT for colour in colours):
                    colours.append(blend)
    return colours


def _photo_colours(drawn: list[Rgb]) -> list[Rgb]:
    """List the colours that only people's pictures use: greys, skin and hair, and a coarse cube."""
    greys = [(level,) * 3 for level in range(0, 256, 17)]
    warm = [
        (red, round(red * green), round(red * blue))
        for red in range(55, 256, 20)
        for green, blue in ((0.86, 0.76), (0.76, 0.62), (0.66, 0.48))
    ]
    colours = list(drawn)
    for colour in (*greys, *warm, *product((0, 64, 128, 192, 255), repeat=3)):
        if all(dist(colour, other) >= _DISTINCT for other in colours):
            colours.append(colour)
    return colours[len(drawn) : 256]


def _reference(colours: list[Rgb]) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(bytes(channel for colour in colours for channel in colour))
    return image


_DRAWN = _colours()
_ALL = _DRAWN + _photo_colours(_DRAWN)
_FOR_ART, _FOR_PHOTOS = _reference(_DRAWN), _reference(_ALL)
PALETTE = bytes(channel for colour in _ALL for channel in colour)


def quantised(image: Image.Image) -> Image.Image:
    """Turn artwork into indices of the palette, which is only attached in the PNG."""
    indexed = image.quantize(palette=_FOR_ART, dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, indexed.tobytes())


def dithered(photo: Image.Image) -> Image.Image:
    """Turn a photograph into indices of the palette, mixing its colours for those it lacks."""
    indexed = photo.quantize(palette=_FOR_PHOTOS, dither=Image.Dither.FLOYDSTEINBERG)
    return Image.frombytes("L", photo.size, indexed.tobytes())


INDEX = {ink: quantised(Image.new("RGB", (1, 1), ink.rgb)).tobytes()[0] for ink in Ink}
