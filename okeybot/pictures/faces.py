"""Round faces: a person's own picture, their initial on a colour, or a computer's cat."""

from dataclasses import dataclass, field
from io import BytesIO
from zlib import crc32

from cachetools.func import ttl_cache
from PIL import Image, ImageOps

from okeybot.pictures.art import Art, Sprite
from okeybot.pictures.cats import draw_cat
from okeybot.pictures.lettering import KEPT_FOR
from okeybot.pictures.palette import Ink, dithered

FACE_FETCH_SIZE = 128
MAX_FACE_BYTES = 1_000_000
_MAX_SIDE = 1024
_SIZE = 80, 80
_FORMATS = "PNG", "JPEG", "WEBP", "GIF"
_UNREADABLE = (
    OSError,
    SyntaxError,  # Pillow's word for a broken PNG chunk
    ValueError,
    Image.DecompressionBombError,
    Image.DecompressionBombWarning,  # raised where warnings are errors
)
_COLOURS = (
    (Ink.RED, Ink.IVORY),
    (Ink.BLUE, Ink.IVORY),
    (Ink.PURPLE, Ink.IVORY),
    (Ink.WOOD_DARK, Ink.IVORY),
    (Ink.SKY, Ink.PANEL),
    (Ink.MINT, Ink.PANEL),
    (Ink.WOOD_LIGHT, Ink.PANEL),
    (Ink.SILVER, Ink.PANEL),
)


@dataclass(frozen=True)
class Face:
    """A person's picture as a small square of RGB pixels. `read_face` makes one."""

    pixels: bytes = field(repr=False)


def read_face(data: bytes | None) -> Face | None:
    """Decode a fetched picture, or return None if it is missing, broken or too large."""
    if not data or len(data) > MAX_FACE_BYTES:
        return None
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            if max(image.size) > _MAX_SIDE:  # only the header has been read so far
                return None
            square = ImageOps.fit(image.convert("RGBA"), _SIZE, Image.Resampling.LANCZOS)
    except _UNREADABLE:
        return None
    flat = Image.new("RGB", _SIZE, Ink.SILVER.rgb)
    flat.paste(square, mask=square)
    return Face(flat.tobytes())


@ttl_cache(maxsize=1024, ttl=KEPT_FOR)
def face_sprite(name: str, face: Face | None, computer: bool, size: int, ground: Ink) -> Sprite:
    """Draw a face in a thin rim, which parts it from a ground of its own colour."""
    art = Art(100, 100, size / 100)
    if computer:
        draw_cat(art, name)
    elif face is None:
        fill, ink = _COLOURS[crc32(name.encode()) % len(_COLOURS)]
        art.disc(50, 50, 49, fill)
        # As typed: whether the capital of "i" is "I" or "İ" depends on the name's language.
        art.letter(next(filter(str.isalnum, name), name[:1]), 50, 50, 64, ink)
    art.disc(50, 50, 50, Ink.PANEL if ground is Ink.GOLD else Ink.IVORY, pen=4)
    drawn = art.sprite(ground)
    return _with_photo(drawn, face) if face and not computer else drawn


def _with_photo(rim: Sprite, face: Face) -> Sprite:
    size = rim.image.size
    photo = dithered(Image.frombytes("RGB", _SIZE, face.pixels).resize(size))
    photo.paste(rim.image, mask=rim.mask)
    disc = Art(*size)
    disc.box(0, 0, *size, size[0] / 2, Ink.IVORY)
    return Sprite(photo, disc.sprite(Ink.IVORY).mask)
