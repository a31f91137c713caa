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


def encoded(image: Image.Image) -> bytes:
    # Each row starts with a zero, for "no filter". The stride pads each row's end with one.
    rows = b"\0" + memoryview(image.tobytes("raw", "P", image.width + 1))[:-1]
    chunks = {
        b"IHDR": pack(">IIBB3x", *image.size, _DEPTH, _INDEXED),
        b"PLTE": PALETTE,
        b"IDAT": compress(rows, 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks.items())
