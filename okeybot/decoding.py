"""Bytes into text. Notepad may add a byte-order mark, and PowerShell writes UTF-16."""

from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder

from webencodings import IncrementalDecoder

UNREADABLE = "\ufffd"  # stands for bytes that are no letter
LONGEST_LINE = 100_000


class LineTooLong(ValueError):
    def __init__(self, number: int) -> None:
        super().__init__(f"line {number} is longer than {LONGEST_LINE:,} characters")


def lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line as it arrives, without its ending."""
    decoder = IncrementalNewlineDecoder(IncrementalDecoder("utf-8"), translate=True)
    number, begun, ended = 1, "", False
    while not ended:
        chunk = stream.read1()
        ended = not chunk
        parts = (begun + decoder.decode(chunk, final=ended)).split("\n")
        begun = "" if ended else parts.pop()
        for line in parts:
            if len(line) > LONGEST_LINE:
                raise LineTooLong(number)
            yield line
            number += 1
        if len(begun) > LONGEST_LINE:
            raise LineTooLong(number)
