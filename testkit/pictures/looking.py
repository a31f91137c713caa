"""Reading a finished picture back, as a player would."""

from io import BytesIO

from PIL import Image, ImageChops

from okeybot.pictures.palette import INDEX
from okeybot.pictures.tiles import TILE_WIDTH, tile_sprite
from okeybot.tiles import Tile

CORNER = 10  # a tile's corners show what lies under it


def opened(png):
    image = Image.open(BytesIO(png))
    image.load()
    return image


def changed(one, other):
    """The box around all that differs between two pictures, or None."""
    return ImageChops.difference(opened(one).convert("RGB"), opened(other).convert("RGB")).getbbox()


def amount(png, ink, box=None):
    return opened(png).crop(box).histogram()[INDEX[ink]]


def find(image, sprite):
    """Each (y, x) at which the sprite shows, whole between its corners."""
    width, height = sprite.image.size
    inner = sprite.image.crop((0, CORNER + 8, width, height - CORNER))
    pixels, wanted = image.tobytes(), inner.tobytes()
    row = inner.height // 5
    needle, at = wanted[row * width : (row + 1) * width], -1
    while (at := pixels.find(needle, at + 1)) >= 0:
        y, x = divmod(at - row * image.width, image.width)
        if image.crop((x, y, x + width, y + inner.height)).tobytes() == wanted:
            yield y, x


def placed_tiles(png, okey, width=TILE_WIDTH):
    """The tiles of this size in reading order, each with its place."""
    image = opened(png)
    return sorted((at, tile) for tile in Tile for at in find(image, tile_sprite(tile, okey, width)))


def tiles_in(png, okey, width=TILE_WIDTH):
    return tuple(tile for _at, tile in placed_tiles(png, okey, width))
