"""Palette images as PNG. Pillow's writer takes longer than all of the drawing; ISA-L does not."""

from struct import pack
from zlib import crc32

from PIL import Image

from okeybot.pictures.palette import PALETTE

try:
    from isal.isal_zlib import compress
except ImportError:  # it has no build for some processors
    from zlib import compress

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3


def _chunk(kind: bytes, body: bytes) -> bytes:
    return pack(">I", len(body)) + kind + body + pack(">I", crc32(body, crc32(kind)))


def image_on(rows: bytearray, width: int) -> Image.Image:
    """An image that draws straight into PNG's rows, each of which starts with a filter byte.

    So a picture is never copied between drawing and compressing. One spare byte ends the rows.
    """
    size = width, len(rows) // (width + 1)
    image = Image.frombuffer("P", size, memoryview(rows)[1:], "raw", "P", width + 1, 1)  # type: ignore[arg-type]
    image.readonly = 0  # or the first paste would make a copy
    return image


def blank_rows(width: int, height: int) -> bytearray:
    return bytearray((width + 1) * height + 1)


def encoded(rows: bytearray, size: tuple[int, int]) -> bytes:
    chunks = {
        b"IHDR": pack(">IIBB3x", *size, _DEPTH, _INDEXED),
        b"PLTE": PALETTE,
        b"IDAT": compress(memoryview(rows)[:-1], 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks.items())
