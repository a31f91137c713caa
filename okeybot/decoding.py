"""Bytes into text. Notepad may add a byte-order mark, and PowerShell writes UTF-16."""

from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder

from webencodings import IncrementalDecoder

UNREADABLE = "\ufffd"  # stands for bytes that are no letter


def lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line as it arrives, without its ending."""
    decoder = IncrementalNewlineDecoder(IncrementalDecoder("utf-8"), translate=True)
    begun = ""
    while chunk := stream.read1():
        *whole, begun = (begun + decoder.decode(chunk)).split("\n")
        yield from whole
    yield from (begun + decoder.decode(b"", final=True)).split("\n")
