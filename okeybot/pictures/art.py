"""Smooth artwork: drawn large, shrunk and quantised once, then pasted many times."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw

from okeybot.pictures.lettering import CAP_HEIGHT, font
from okeybot.pictures.palette import Ink, quantised

Point = tuple[float, float]

OVERSAMPLING = 3
_MOSTLY_COVERED = [0] * 64 + [255] * 192


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image | None = None


class Art:
    """A small drawing in units of its own, each `zoom` pixels long."""

    def __init__(self, width: float, height: float, zoom: float = 1) -> None:
        size = round(width * zoom) * OVERSAMPLING, round(height * zoom) * OVERSAMPLING
        self._scale = zoom * OVERSAMPLING
        self._image = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self, x: float, y: float, width: float, height: float, radius: float, ink: Ink, pen: int = 0
    ) -> None:
        """Draw a rounded rectangle: filled, or outlined with a pen of this width."""
        left, top, right, bottom, radius, pen = (
            round(length * self._scale) for length in (x, y, x + width, y + height, radius, pen)
        )
        fill, outline = (None, ink.rgb) if pen else (ink.rgb, None)
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), radius, fill, outline, pen)

    def disc(self, x: float, y: float, radius: float, ink: Ink, pen: int = 0) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, radius, ink, pen)

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        self._draw.polygon(self._scaled(points), ink.rgb)

    def stroke(self, points: list[Point], pen: float, ink: Ink) -> None:
        self._draw.line(self._scaled(points), ink.rgb, round(pen * self._scale))
        for x, y in points:
            self.disc(x, y, pen / 2, ink)

    def number(
        self, number: int, x: float, y: float, size: float, ink: Ink, outline: Ink | None = None
    ) -> None:
        """Write a number centred on a point. Two digits are condensed to keep their height."""
        face = font(round(size * self._scale), "Black")
        layers = [(outline, round(size * self._scale / 32))] if outline else []
        for colour, pen in [*layers, (ink, 0)]:
            mask = Image.new("L", (round(face.size * 1.3), round(face.size)))
            baseline = mask.width / 2, face.size * 0.82
            ImageDraw.Draw(mask).text(baseline, str(number), 255, face, "ms", stroke_width=pen)
            if number > 9:
                narrow = round(mask.width * 0.86), mask.height
                mask = mask.resize(narrow, Image.Resampling.NEAREST)
            left, top = x * self._scale - mask.width / 2, y * self._scale - mask.height / 2
            self._image.paste((*colour.rgb, 255), (round(left), round(top)), mask)

    def letter(self, letter: str, x: float, y: float, size: float, ink: Ink) -> None:
        """Write one letter centred on a point."""
        face = font(round(size * self._scale), "Black")
        baseline = x * self._scale, (y + size * CAP_HEIGHT / 2) * self._scale
        self._draw.text(baseline, letter, ink.rgb, face, "ms")

    def smooth(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLING)

    def sprite(self, ground: Ink) -> Sprite:
        """Finish the drawing, blending its rim into `ground`: a palette has no transparency."""
        smooth = self.smooth()
        flat = Image.new("RGB", smooth.size, ground.rgb)
        flat.paste(smooth, mask=smooth)
        return Sprite(quantised(flat), smooth.getchannel("A").point(_MOSTLY_COVERED, "1"))

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]
