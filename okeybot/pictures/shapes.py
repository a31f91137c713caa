"""Suit marks and icons. Each is drawn around (x, y), and reaches about `r` from there."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin

from okeybot.pictures.art import Art, Point, Sprite
from okeybot.pictures.palette import Ink

Shape = Callable[[Art, float, float, float, Ink], None]

TAIL = 12


def _placed(points: list[Point], x: float, y: float, r: float, turn: float = 0) -> list[Point]:
    c, s = r * cos(turn), r * sin(turn)
    return [(x + u * c - v * s, y + u * s + v * c) for u, v in points]


def _filled(*outlines: list[Point]) -> Shape:
    def draw(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
        for outline in outlines:
            art.polygon(_placed(outline, x, y, r), ink)

    return draw


def _stroked(*paths: list[Point], turn: float = 0) -> Shape:
    def draw(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
        for path in paths:
            art.stroke(_placed(path, x, y, r * 0.8, turn), r * 0.4, ink)

    return draw


def _spikes(count: int, inner: float) -> list[Point]:
    reaches = [1, inner] * count
    return [(r * sin(i * pi / count), -r * cos(i * pi / count)) for i, r in enumerate(reaches)]


_HEART = [
    (sin(t) ** 3, (-13 * cos(t) + 5 * cos(2 * t) + 2 * cos(3 * t) + cos(4 * t) - 2.5) / 16)
    for t in (step * pi / 24 for step in range(48))
]
_LEAF = [(u * 0.5, v * 0.56 - 0.56) for u, v in _HEART]
_CHEVRON: list[Point] = [(-0.4, -0.9), (0.5, 0), (-0.4, 0.9)]
_ARROW: list[list[Point]] = [[(-1, 0), (1, 0)], [(0.1, -0.9), (1, 0), (0.1, 0.9)]]
_PLUS: list[list[Point]] = [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]]

heart = _filled(_HEART)
triangle = _filled([(0, -0.88), (1, 0.84), (-1, 0.84)])
star = _filled(_placed(_spikes(5, 0.45), 0, 0.09, 1.04))
sparkle = _filled(_spikes(4, 0.28))
crown = _filled(
    [(-1, -0.6), (-0.45, -0.1), (0, -0.85), (0.45, -0.1), (1, -0.6), (0.76, 0.42), (-0.76, 0.42)],
    [(-0.76, 0.56), (0.76, 0.56), (0.76, 0.8), (-0.76, 0.8)],
)
clover = _filled(
    *(_placed(_LEAF, 0, 0, 1.05, pi / 4 + leaf * pi / 2) for leaf in range(4)),
    _placed(_spikes(4, 0.7), 0, 0, 0.26),
)
diamond = _filled([(-0.55, -0.7), (0.55, -0.7), (1, -0.15), (0, 0.95), (-1, -0.15)])
sun = _filled(_spikes(10, 0.66))
bolt = _filled([(0.4, -1.2), (-0.75, 0.2), (-0.1, 0.2), (-0.4, 1.2), (0.75, -0.25), (0.1, -0.25)])
flag = _filled([(-0.75, -0.95), (0.95, -0.35), (-0.45, 0.2), (-0.45, 1), (-0.75, 1)])
flame = _filled(
    [(0.1, -1.1), (0.7, -0.1), (0.78, 0.45), (0.4, 0.95), (-0.4, 0.95), (-0.78, 0.45),
     (-0.6, -0.4), (-0.3, -0.05)]
)  # fmt: skip
plus = _stroked(*_PLUS)
cross = _stroked(*_PLUS, turn=pi / 4)
tick = _stroked([(-0.95, 0.1), (-0.3, 0.75), (0.95, -0.65)])
arrow_right, arrow_down = _stroked(*_ARROW), _stroked(*_ARROW, turn=pi / 2)
arrow_up = _stroked(*_ARROW, turn=-pi / 2)
rightward, leftward = _stroked(_CHEVRON), _stroked(_CHEVRON, turn=pi)


def square(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    art.box(x - 0.76 * r, y - 0.76 * r, 1.52 * r, 1.52 * r, r / 8, ink)


def coin(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    art.disc(x, y, 0.88 * r, Ink.BROWN)
    art.disc(x, y, 0.73 * r, Ink.GOLD)


def rosette(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    outline = _placed(_spikes(8, 0.76), x, y, r * 0.92)
    art.stroke([*outline, outline[0]], r / 6, ink)
    art.disc(x, y, r / 4, ink)


def robot(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    art.box(x - 0.95 * r, y - 0.5 * r, 1.9 * r, 1.4 * r, 0.4 * r, ink, pen=round(r / 4))
    art.stroke([(x, y - 0.45 * r), (x, y - 0.8 * r)], r / 5, ink)
    art.disc(x, y - 0.8 * r, r / 5, ink)
    for side in (-1, 1):
        art.disc(x + side * 0.35 * r, y + 0.18 * r, r / 4.5, ink)


def rings(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    for side in (-1, 1):
        art.disc(x + side * 0.42 * r, y, 0.68 * r, ink, pen=round(r / 4))


def twins(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    for left in (-1, 0.1):
        art.box(x + left * r, y - 0.7 * r, 0.9 * r, 1.4 * r, r / 5, ink)


def steps(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    for left, height in ((-1, 0.8), (-0.28, 1.2), (0.44, 1.6)):
        art.box(x + left * r, y + (0.8 - height) * r, 0.56 * r, height * r, r / 8, ink)


def eye(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    lid = [(step / 6, 0.62 * (1 - (step / 6) ** 2)) for step in range(-6, 7)]
    art.polygon(_placed([*lid, *((-u, -v) for u, v in lid)], x, y, r * 1.4), ink)
    art.disc(x, y, r * 0.62, Ink.IVORY)
    art.disc(x, y, r * 0.36, ink)


def query(art: Art, x: float, y: float, r: float, ink: Ink) -> None:
    art.letter("?", x, y, 2.8 * r, ink)


@lru_cache(maxsize=16)
def tea_glass(height: int, ground: Ink) -> Sprite:
    """Draw a tulip glass of tea on its saucer."""
    art = Art(76, 100, height / 100)
    side = [(24, 2), (19, 20), (15, 40), (18, 54), (23, 68), (22, 80), (14, 90)]
    rim = Ink.PANEL if ground is Ink.GOLD else Ink.IVORY
    for outline, ink in ((side, rim), ([(u - 5, v) for u, v in side[1:-1]] + [(11, 85)], Ink.RED)):
        both = [*outline, *((-u, v) for u, v in reversed(outline))]
        art.polygon(_placed(list(both), 38, 0, 1), ink)
    art.box(0, 88, 76, 11, 5, rim)
    return art.sprite(ground)


@lru_cache(maxsize=128)
def bubble(width: int, height: int, tail_up: bool) -> Sprite:
    """Draw an empty speech bubble, with a tail of `TAIL` more pixels near its left end."""
    art, top = Art(width, height + TAIL), TAIL * tail_up
    base, tip = (top + 4, 0) if tail_up else (height - 4, height + TAIL)
    art.box(0, top, width, height, 18, Ink.BLACK)
    art.polygon([(17, base), (45, base), (28, tip)], Ink.BLACK)
    art.box(2, top + 2, width - 4, height - 4, 16, Ink.IVORY)
    art.polygon([(20, base), (42, base), (28, tip + (3 if tail_up else -3))], Ink.IVORY)
    return art.sprite(Ink.FELT)


@lru_cache(maxsize=128)
def icon(shape: Shape, size: int, ink: Ink, ground: Ink) -> Sprite:
    art = Art(size, size)
    shape(art, size / 2, size / 2, size / 2, ink)
    return art.sprite(ground)


@lru_cache(maxsize=64)
def badge(shape: Shape, fill: Ink, ink: Ink = Ink.PANEL, size: int = 40) -> Sprite:
    """Draw an icon on a disc."""
    art = Art(size, size)
    art.disc(size / 2, size / 2, size / 2, fill)
    shape(art, size / 2, size / 2, size * 0.31, ink)
    return art.sprite(Ink.FELT)
