"""The one palette of every picture, so that parts are pasted with no conversion."""

from enum import Enum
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


PALETTE = bytes(channel for colour in _colours() for channel in colour)
_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(PALETTE)


def quantised(image: Image.Image) -> Image.Image:
    """Indices into the palette, which is only attached in the PNG."""
    indexed = image.quantize(palette=_REFERENCE, dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, indexed.tobytes())


INDEX = {ink: quantised(Image.new("RGB", (1, 1), ink.rgb)).tobytes()[0] for ink in Ink}
