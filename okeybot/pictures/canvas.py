"""A picture in the making: flat panels, cached sprites and text, all in one palette."""

from functools import lru_cache
from typing import NamedTuple, Self

from PIL import Image

from okeybot.pictures.art import Art, Sprite
from okeybot.pictures.lettering import Weight, length, line
from okeybot.pictures.palette import INDEX, Ink
from okeybot.pictures.png import encode

WIDTH = 1000
MARGIN = 28
TITLE_Y = 66
LEFT, CENTRE, RIGHT = 0, 0.5, 1
_SMALL_PANEL = 40_000  # pixels; a larger one is rare, and not worth keeping as a sprite


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, x: int, y: int, width: int, height: int) -> Self:
        return cls(x - width // 2, y - height // 2, width, height)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Style(NamedTuple):
    size: int
    ink: Ink = Ink.IVORY
    ground: Ink = Ink.FELT
    weight: Weight = "Bold"

    def width(self, text: str, room: int = WIDTH) -> int:
        return line(text, self.size, self.weight, room, self.ink, self.ground).image.width

    def wrapped(self, text: str, room: int) -> list[str]:
        """Break a text that is wider than `room` into two lines, as even as its words allow."""
        words = text.split()
        if len(words) < 2 or length(text, self.size, self.weight) <= room:
            return [text]
        breaks = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
        return min(breaks, key=lambda two: max(length(one, self.size, self.weight) for one in two))


class Rim(NamedTuple):
    ink: Ink
    width: int


@lru_cache(maxsize=128)
def _corners(radius: int, ink: Ink, ground: Ink, rim: Rim | None) -> list[Image.Image]:
    art = Art(2 * radius, 2 * radius)
    art.disc(radius, radius, radius, ink)
    if rim:
        art.disc(radius, radius, radius, rim.ink, rim.width)
    disc = art.sprite(ground).image
    return [disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]


class Canvas:
    """One picture being drawn. The sprites that it pastes are shared, and never drawn on."""

    def __init__(self, width: int, height: int, ink: Ink) -> None:
        self.image = Image.new("L", (width, height), INDEX[ink])

    @classmethod
    def felt(cls, height: int, rack: int = 0) -> Self:
        """Start an empty table in its wooden frame, with `rack` more pixels below it."""
        canvas = cls(WIDTH, height + rack, Ink.WOOD_DARK)
        table = Box(0, 0, WIDTH, height + 40 if rack else height)  # a rack hides the lower edge
        canvas.panel(table.grown(-4), 26, Ink.FELT, Ink.WOOD_DARK, Rim(Ink.WOOD, 6))
        return canvas

    def copy(self) -> "Canvas":
        copied = Canvas(0, 0, Ink.FELT)
        copied.image = self.image.copy()
        return copied

    def fill(self, box: Box, ink: Ink) -> None:
        self.image.paste(INDEX[ink], (box.x, box.y, box.right, box.bottom))

    def panel(
        self, box: Box, radius: int, ink: Ink, ground: Ink = Ink.FELT, rim: Rim | None = None
    ) -> None:
        """Draw a rounded rectangle whose corners lie on `ground`."""
        if box.width * box.height <= _SMALL_PANEL:
            self.paste(_small_panel(box.width, box.height, radius, ink, ground, rim), box.x, box.y)
        else:
            self.draw_panel(box, radius, ink, ground, rim)

    def draw_panel(self, box: Box, radius: int, ink: Ink, ground: Ink, rim: Rim | None) -> None:
        if rim:
            self.fill(box, rim.ink)
        self.fill(box.grown(-rim.width) if rim else box, ink)
        places = [(x, y) for y in (box.y, box.bottom - radius) for x in (box.x, box.right - radius)]
        for corner, place in zip(_corners(radius, ink, ground, rim), places, strict=True):
            self.image.paste(corner, place)

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        self.image.paste(sprite.image, (x, y), sprite.mask)

    def centre(self, sprite: Sprite, x: int, y: int) -> None:
        self.paste(sprite, x - sprite.image.width // 2, y - sprite.image.height // 2)

    def write(
        self, text: str, x: int, y: int, style: Style, room: int = WIDTH, align: float = CENTRE
    ) -> int:
        """Write a line with its middle at height `y`, no wider than `room`. Returns its width."""
        image, top = line(text, style.size, style.weight, room, style.ink, style.ground)
        self.image.paste(image, (x - int(image.width * align), y + top))
        return image.width

    def title(self, text: str) -> None:
        self.write(text, WIDTH // 2, TITLE_Y, Style(46), WIDTH - 2 * MARGIN)

    def pill(self, text: str, box: Box, style: Style, ground: Ink) -> None:
        self.panel(box, box.height // 2, style.ground, ground)
        self.write(text, *box.middle, style, box.width - 20)

    def png(self) -> bytes:
        return encode(self.image)


@lru_cache(maxsize=256)
def _small_panel(
    width: int, height: int, radius: int, ink: Ink, ground: Ink, rim: Rim | None
) -> Sprite:
    canvas = Canvas(width, height, ink)
    canvas.draw_panel(Box(0, 0, width, height), radius, ink, ground, rim)
    return Sprite(canvas.image)
