"""Read a stream line by line as it arrives, with a limit on a line's length."""

from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder

from webencodings import iter_decode

LONGEST_LINE = 100_000


def lines(stream: BufferedIOBase) -> Iterator[str]:
    """Yield each line without its ending. Reading stops inside a line that is too long."""
    chunks, _encoding = iter_decode(iter(stream.read1, b""), "utf-8")
    newlines, begun = IncrementalNewlineDecoder(None, translate=True), ""
    for chunk in chunks:
        *whole, begun = (begun + newlines.decode(chunk)).split("\n")
        yield from whole
        if len(begun) > LONGEST_LINE:
            break
    yield begun
