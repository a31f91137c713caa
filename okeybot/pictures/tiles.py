"""Tiles of any size. Every colour has a shape of its own too, so that they read in greyscale."""

from functools import lru_cache
from io import BytesIO

from okeybot.pictures import shapes
from okeybot.pictures.art import Art, Sprite
from okeybot.pictures.palette import INDEX, Ink
from okeybot.tiles import FACES, Colour, Tile

TILE_WIDTH, TILE_HEIGHT = 84, 112
WIDTHS = (TILE_WIDTH, 72, 66, 60, 54, 48)  # the last still reads easily on a phone
SMALL = 60  # up to this width, an okey or a false joker gives most of its face to the number

_DARKER = [INDEX[Ink.EDGE] if index == INDEX[Ink.IVORY] else index for index in range(256)]
_SUITS = {
    Colour.RED: (shapes.heart, Ink.RED),
    Colour.BLACK: (shapes.square, Ink.BLACK),
    Colour.BLUE: (shapes.triangle, Ink.BLUE),
    Colour.YELLOW: (shapes.coin, Ink.YELLOW),
}


def height_of(width: int) -> int:
    return round(width * TILE_HEIGHT / TILE_WIDTH)


def tile_sprite(
    tile: Tile, okey: Tile, width: int = TILE_WIDTH, face: Tile | None = None
) -> Sprite:
    """Return a tile's picture. `face` is what an okey stands for, once it has been laid."""
    if tile is okey:
        return _okey(face or okey, width)
    return _false_joker(okey, width) if tile is Tile.F else _plain(tile, width)


def darkened(tile: Sprite) -> Sprite:
    return tile._replace(image=tile.image.point(_DARKER))


def warm_up() -> None:
    """Draw the numbered tiles ahead, so that the first tables need not wait for them."""
    for width in WIDTHS:
        for face in FACES:
            _plain(face, width)


def _blank(width: int) -> Art:
    art = Art(TILE_WIDTH, TILE_HEIGHT, width / TILE_WIDTH)
    art.box(0, 0, 84, 112, 10, Ink.EDGE)
    art.box(0, 0, 84, 106, 10, Ink.IVORY)
    return art


def _number(art: Art, face: Tile, x: float, y: float, size: float) -> None:
    outline = Ink.BROWN if face.colour is Colour.YELLOW else None
    art.number(face.number, x, y, size, _SUITS[face.colour][1], outline)


def _suit(art: Art, colour: Colour, x: float, y: float, reach: float) -> None:
    shape, ink = _SUITS[colour]
    shape(art, x, y, reach, ink)


def _small_face(art: Art, face: Tile, y: float) -> None:
    wide = face.number > 9
    _number(art, face, 30 if wide else 28, y, 42)
    _suit(art, face.colour, 64 if wide else 56, y, 12)


@lru_cache(maxsize=512)
def _plain(face: Tile, width: int) -> Sprite:
    art = _blank(width)
    _number(art, face, 42, 37, 74)
    _suit(art, face.colour, 42, 84, 16.5)
    return art.sprite(Ink.WELL)


@lru_cache(maxsize=256)
def _okey(face: Tile, width: int) -> Sprite:
    art = _blank(width)
    if width <= SMALL:
        art.box(0, 0, 84, 112, 10, Ink.PURPLE, pen=5)
        art.box(40, 66, 44, 46, 10, Ink.PURPLE)
        shapes.star(art, 61, 88, 19, Ink.GOLD)
        _number(art, face, 42, 36, 68)
        _suit(art, face.colour, 23, 86, 15)
    else:
        _small_face(art, face, 25)
        art.box(5, 48, 74, 53, 7, Ink.PURPLE)
        shapes.star(art, 42, 74, 24, Ink.GOLD)
    return art.sprite(Ink.WELL)


@lru_cache(maxsize=256)
def _false_joker(face: Tile, width: int) -> Sprite:
    art = _blank(width)
    if width <= SMALL:
        _number(art, face, 42, 35, 68)
        _suit(art, face.colour, 20, 84, 15)
        shapes.clover(art, 60, 84, 21, Ink.CLOVER)
    else:
        shapes.clover(art, 42, 34, 29, Ink.CLOVER)
        art.box(5, 66, 74, 37, 7, Ink.CREAM)
        _small_face(art, face, 84.5)
    return art.sprite(Ink.WELL)


@lru_cache(maxsize=128)
def pile_sprite(count: int, width: int) -> Sprite:
    """Draw the back of the pile's top tile, with how many are left."""
    if count:
        art = _blank(width)
        art.box(5, 5, 74, 50, 6, Ink.SAND)
        shapes.rosette(art, 42, 28, 19, Ink.IVORY)
        art.box(5, 51, 74, 50, 6, Ink.PANEL if count > 4 else Ink.RED)
        art.number(count, 42, 76, 56, Ink.IVORY)
    else:
        art = _outline(width)
        art.number(0, 42, 56, 64, Ink.MUTED)
    return art.sprite(Ink.WELL)


@lru_cache(maxsize=32)
def held_sprite(count: int) -> Sprite:
    """Draw how many tiles a seat holds, on the backs of a few."""
    art = Art(54, 52)
    art.box(8, 0, 46, 47, 8, Ink.SAND)
    art.box(0, 4, 49, 48, 9, Ink.PANEL)
    art.box(1, 6, 46, 45, 8, Ink.EDGE)
    art.number(count, 24, 29, 38, Ink.PANEL)
    return art.sprite(Ink.PANEL)


@lru_cache(maxsize=8)
def empty_place(width: int) -> Sprite:
    return _outline(width).sprite(Ink.WELL)


def _outline(width: int) -> Art:
    art = Art(TILE_WIDTH, TILE_HEIGHT, width / TILE_WIDTH)
    art.box(0, 0, 84, 112, 10, Ink.CHALK, pen=3)
    return art


@lru_cache(maxsize=32)
def ring(width: int, height: int, ink: Ink) -> Sprite:
    art = Art(width, height)
    art.box(0, 0, width, height, 16, ink, pen=6)
    return art.sprite(Ink.WELL)


def emoji_pictures() -> dict[str, bytes]:
    """Draw the application's emojis, by name. A whole tile would be too small on a button."""
    marks = {colour.name.lower(): (*suit, Ink.IVORY) for colour, suit in _SUITS.items()}
    marks["okey"] = shapes.star, Ink.GOLD, Ink.PURPLE
    marks["joker"] = shapes.clover, Ink.CLOVER, Ink.IVORY
    pictures = {}
    for name, (shape, ink, ground) in marks.items():
        art = Art(128, 128)
        art.box(0, 0, 128, 128, 24, ground)
        shape(art, 64, 64, 51, ink)
        file = BytesIO()
        art.smooth().save(file, "PNG")
        pictures[name] = file.getvalue()
    return pictures
