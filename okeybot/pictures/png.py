"""Writes palette images as PNG, in about half the time that Pillow's own writer takes."""

from struct import pack

from PIL import Image

from okeybot.pictures.palette import PALETTE

try:
    from zlib_ng import zlib_ng as zlib
except ImportError:  # it has no builds for some processors
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED, _LEVEL = 8, 3, 2
_ROWS = 64  # at a time; copies of the whole picture would take as long as compressing it


def encode(image: Image.Image) -> bytes:
    width, height = image.size
    stream, compressor = [], zlib.compressobj(_LEVEL)
    for top in range(0, height, _ROWS):
        # Each row starts with the number of its filter: 0, as is everything outside an image.
        rows = image.crop((-1, top, width, min(top + _ROWS, height)))
        stream.append(compressor.compress(rows.tobytes()))
    chunks = {
        b"IHDR": pack(">IIBB3x", width, height, _DEPTH, _INDEXED),
        b"PLTE": PALETTE,
        b"IDAT": b"".join(stream) + compressor.flush(),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        pack(">I", len(body)) + kind + body + pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )
