"""Palette images as PNG. Pillow's writer takes longer than all of the drawing; ISA-L does not.

zlib-ng saves a third of ISA-L's bytes in six times the time, so it is kept for where that pays.
"""

from functools import cache
from itertools import chain
from struct import pack
from types import ModuleType
from typing import Any, NamedTuple

from PIL import Image

from okeybot.pictures.palette import PALETTE

try:
    from isal import isal_zlib as zlib
    from zlib_ng import zlib_ng as tight_zlib
except ImportError:  # they have no builds for some processors
    import zlib  # type: ignore[no-redef]
    import zlib as tight_zlib  # type: ignore[no-redef]

MOST_BYTES = 48_000  # a phone fetches a new picture at every turn

_QUICK, _TIGHT, _TIGHTEST = 1, 6, 9  # levels of compression
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65521


class Band(NamedTuple):
    """Some rows, compressed by themselves, so that they can stand in many pictures."""

    height: int
    deflated: bytes
    adler: int


def _chunk(kind: bytes, body: bytes) -> tuple[bytes, ...]:
    return pack(">I", len(body)), kind, body, pack(">I", zlib.crc32(body, zlib.crc32(kind)))


def image_on(rows: bytearray, width: int) -> Image.Image:
    """An image that draws straight into PNG's rows, each of which starts with a filter byte.

    So a picture is never copied between drawing and compressing. One spare byte ends the rows.
    """
    size = width, len(rows) // (width + 1)
    image = Image.frombuffer("L", size, memoryview(rows)[1:], "raw", "L", width + 1, 1)  # type: ignore[arg-type]
    image.readonly = 0  # or the first paste would make a copy
    return image


def blank_rows(width: int, height: int) -> bytearray:
    return bytearray((width + 1) * height + 1)


@cache  # its tables are as large as a picture
def _packer(library: ModuleType, level: int) -> Any:
    return library.compressobj(level, wbits=-15)


def band(rows: bytearray, width: int, *, tight: bool = False) -> Band:
    packer = _packer(tight_zlib, _TIGHT) if tight else _packer(zlib, _QUICK)
    data = memoryview(rows)[:-1]
    # A full flush ends on a whole byte, and no later band refers back across it.
    pieces = packer.compress(data), packer.flush(zlib.Z_FULL_FLUSH)
    # Unlike +, join always copies: a piece is a buffer cut short, and would pin a hole in the heap.
    return Band(len(data) // (width + 1), b"".join(pieces), zlib.adler32(data))


def encoded(width: int, *bands: Band) -> bytes:
    """The bands from top to bottom, as one picture, compressed afresh if it is too large."""
    height, adler = sum(each.height for each in bands), pack(">I", _joint_adler(width, bands))
    stream = b"".join((_ZLIB_HEADER, *(each.deflated for each in bands), _LAST_BLOCK, adler))
    file = _file(width, height, stream)
    for level in (_TIGHT, _TIGHTEST):
        if len(file) > MOST_BYTES:
            file = _file(width, height, tight_zlib.compress(zlib.decompress(stream), level))
    return file


def _file(width: int, height: int, stream: bytes) -> bytes:
    header = pack(">IIBB3x", width, height, _DEPTH, _INDEXED)
    chunks = map(_chunk, (b"IHDR", b"PLTE", b"IDAT", b"IEND"), (header, PALETTE, stream, b""))
    return b"".join(chain([_SIGNATURE], *chunks))


def _joint_adler(width: int, bands: tuple[Band, ...]) -> int:
    """Adler-32 is 1 plus the sum of the bytes, and the sum of that after each byte."""
    low, high = 1, 0
    for height, _deflated, adler in bands:
        high += (adler >> 16) + (low - 1) * height * (width + 1)
        low += (adler & 0xFFFF) - 1
    return high % _ADLER_BASE << 16 | low % _ADLER_BASE
