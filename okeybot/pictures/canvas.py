"""A picture in the making: flat panels, cached sprites and text, all in one palette."""

from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from PIL import Image

from okeybot.pictures.art import Art, Sprite
from okeybot.pictures.lettering import Weight, line
from okeybot.pictures.palette import Ink, index_of
from okeybot.pictures.png import Band, band, blank_rows, encoded, image_on

WIDTH = 1000
MARGIN = 28
LEFT, CENTRE, RIGHT = 0, 0.5, 1
_LARGEST_KEPT = 40_000  # pixels; a larger panel is rare, and not worth its memory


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


def _panel(
    width: int, height: int, radius: int, ink: Ink, ground: Ink, rim: Rim | None
) -> Image.Image:
    edge, inset = rim or (ink, 0)
    image = Image.new("P", (width, height), index_of(edge))
    image.paste(index_of(ink), (inset, inset, width - inset, height - inset))
    places = [(x, y) for y in (0, height - radius) for x in (0, width - radius)]
    for corner, place in zip(_corners(radius, ink, ground, rim), places, strict=True):
        image.paste(corner, place)
    return image


_kept_panel = lru_cache(maxsize=256)(_panel)


class Canvas:
    """Its image holds indices into the palette, which is only attached in the PNG."""

    def __init__(self, rows: bytearray, width: int) -> None:
        self._rows = rows
        self.image = image_on(rows, width)
        self._paste = self.image.im.paste

    @classmethod
    def blank(cls, height: int, width: int = WIDTH) -> Self:
        return cls(blank_rows(width, height), width)

    @classmethod
    def felt(cls, height: int, *, top: bool = True, bottom: bool = True) -> Self:
        """An empty table in its wooden frame, which lacks an edge where another band will join."""
        canvas = cls.blank(height)
        canvas.fill(Box(0, 0, WIDTH, height), Ink.WOOD_DARK)
        above, below = (0 if edge else 40 for edge in (top, bottom))
        table = Box(0, -above, WIDTH, above + height + below).grown(-4)
        canvas.panel(table, 26, Ink.FELT, Ink.WOOD_DARK, Rim(Ink.WOOD, 6))
        return canvas

    def scratch(self) -> "Canvas":
        """A copy to draw on, good until the next call: every picture reuses its memory."""
        self._scratch._rows[:] = self._rows
        return self._scratch

    @cached_property
    def _scratch(self) -> "Canvas":
        return Canvas(self._rows.copy(), self.image.width)

    def fill(self, box: Box, ink: Ink) -> None:
        self.image.paste(index_of(ink), (box.x, box.y, box.right, box.bottom))

    def panel(
        self, box: Box, radius: int, ink: Ink, ground: Ink = Ink.FELT, rim: Rim | None = None
    ) -> None:
        """A rounded rectangle whose corners lie on `ground`."""
        draw = _kept_panel if box.width * box.height <= _LARGEST_KEPT else _panel
        self._put(draw(box.width, box.height, radius, ink, ground, rim), box.x, box.y)

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        self._put(sprite.image, x, y, sprite.mask)

    def centre(self, sprite: Sprite, x: int, y: int) -> None:
        width, height = sprite.image.size
        self._put(sprite.image, x - width // 2, y - height // 2, sprite.mask)

    def write(
        self, text: str, x: int, y: int, style: Style, room: int = WIDTH, align: float = CENTRE
    ) -> int:
        """One line with its middle at height `y`, no wider than `room`. Returns its width."""
        image, top = line(text, style.size, style.weight, room, style.ink, style.ground)
        self._put(image, x - int(image.width * align), y + top)
        return image.width

    def pill(self, text: str, box: Box, style: Style, ground: Ink) -> None:
        self.panel(box, box.height // 2, style.ground, ground)
        self.write(text, *box.middle, style, box.width - 20)

    def _put(self, image: Image.Image, x: int, y: int, mask: Image.Image | None = None) -> None:
        """Image.paste without its checks, which cost more than the pasting."""
        core = image.im
        width, height = core.size
        if mask:
            self._paste(core, (x, y, x + width, y + height), mask.im)
        else:
            self._paste(core, (x, y, x + width, y + height))

    def band(self, *, tight: bool = False) -> Band:
        return band(self._rows, self.image.width, tight=tight)

    def png(self, *below: Band) -> bytes:
        return encoded(self.image.width, self.band(), *below)
