"""A picture in the making: flat panels, cached sprites and text, all in one palette."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple, Self

from PIL import Image

from okeybot.pictures.art import Art, Sprite
from okeybot.pictures.lettering import Weight, line
from okeybot.pictures.palette import PALETTE, Ink, index_of

WIDTH = 1000
MARGIN = 28
LEFT, CENTRE, RIGHT = 0, 0.5, 1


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


@lru_cache(maxsize=256)
def _corners(radius: int, ink: Ink, ground: Ink) -> list[Image.Image]:
    art = Art(2 * radius, 2 * radius)
    art.disc(radius, radius, radius, ink)
    disc = art.sprite(ground).image
    return [disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]


class Canvas:
    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def felt(cls, height: int) -> Self:
        """An empty table in its wooden frame."""
        canvas = cls(Image.new("P", (WIDTH, height), index_of(Ink.WOOD_DARK)))
        canvas.image.putpalette(PALETTE)
        whole = Box(0, 0, WIDTH, height)
        canvas.panel(whole.grown(-4), 26, Ink.WOOD, Ink.WOOD_DARK)
        canvas.panel(whole.grown(-10), 20, Ink.FELT, Ink.WOOD)
        return canvas

    def copy(self) -> "Canvas":
        return Canvas(self.image.copy())

    def fill(self, box: Box, ink: Ink) -> None:
        self.image.paste(index_of(ink), (box.x, box.y, box.right, box.bottom))

    def panel(self, box: Box, radius: int, ink: Ink, ground: Ink = Ink.FELT) -> None:
        """A rounded rectangle that lies wholly on `ground`."""
        self.fill(box, ink)
        places = [(x, y) for y in (box.y, box.bottom - radius) for x in (box.x, box.right - radius)]
        for corner, place in zip(_corners(radius, ink, ground), places, strict=True):
            self.image.paste(corner, place)

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        self.image.paste(sprite.image, (x, y), sprite.mask)

    def centre(self, sprite: Sprite, x: int, y: int) -> None:
        self.paste(sprite, x - sprite.image.width // 2, y - sprite.image.height // 2)

    def write(
        self, text: str, x: int, y: int, style: Style, room: int = WIDTH, align: float = CENTRE
    ) -> int:
        """One line with its middle at height `y`, no wider than `room`. Returns its width."""
        image, top = line(text, style.size, style.weight, room, style.ink, style.ground)
        self.image.paste(image, (x - int(image.width * align), y + top))
        return image.width

    def pill(self, text: str, box: Box, style: Style, ground: Ink) -> None:
        self.panel(box, box.height // 2, style.ground, ground)
        self.write(text, *box.middle, style, box.width - 20)

    def png(self) -> bytes:
        return encoded(self.image)


def encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()
