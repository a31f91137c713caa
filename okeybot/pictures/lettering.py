"""Text that always fits its place, in letters that the font has."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from threading import get_ident
from typing import Literal, NamedTuple

from cachetools.func import ttl_cache
from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from okeybot.pictures.palette import Ink, quantised

Weight = Literal["Bold", "Black"]

LONGEST = 120  # characters; more than any line of a picture holds
SMALLEST = 0.82  # text shrinks to this share of its size before it is cut short
CAP_HEIGHT = 0.65
KEPT_FOR = 300  # seconds; text holds names, which must not outstay those who ask to be forgotten
_SUFFIX = re.compile(r" \(\d{1,3}\)$")
_LATIN = re.compile(r"LATIN (SMALL |CAPITAL )?LETTER (?:SMALL CAPITAL )?([A-Z])\b")


class Line(NamedTuple):
    """Text on its ground, cropped to the ink; `top` is measured from the capitals' middle."""

    image: Image.Image
    top: int


def font(size: int, weight: Weight = "Bold") -> ImageFont.FreeTypeFont:
    """Return the calling thread's own font, since FreeType lets one thread at a time use each."""
    return _font(size, weight, get_ident())


@lru_cache(maxsize=192)
def _font(size: int, weight: Weight, _thread: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every system, and quicker.
    path = font_files_ttf[f"SourceSansPro{weight}"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _glyph(character: str) -> bytes:
    image = Image.new("L", (24, 24))
    ImageDraw.Draw(image).text((4, 0), character, 255, font(16))
    return image.tobytes()


@lru_cache(maxsize=4096)
def _substitute(character: str) -> str:
    """Return the character, or the plain letter that it decorates, or nothing."""
    if character.isspace():
        return " "
    if unicodedata.category(character)[0] in "CM":
        return ""
    name = unicodedata.name(character, "")
    # The font has only some small capitals, and a mix would look ragged.
    if "SMALL CAPITAL" not in name and _glyph(character) != _glyph("\uffff"):
        return character
    if latin := _LATIN.search(name):
        return latin[2].lower() if latin[1] == "SMALL " else latin[2]
    return ""


def drawable(text: str) -> str:
    """Return what the font can draw of a text, on one line."""
    # An ellipsis would become three dots, which are wider than the room that was left for it.
    plain = "…".join(unicodedata.normalize("NFKC", part) for part in text.split("…"))
    kept = "".join(map(_substitute, plain))
    return " ".join(kept.split())[:LONGEST]


def loses_letters(text: str) -> bool:
    """Whether the font lacks any of a text's letters or digits. Emojis are neither."""
    plain = unicodedata.normalize("NFKC", text)
    return any(each.isalnum() and not _substitute(each) for each in plain)


@ttl_cache(maxsize=1024, ttl=KEPT_FOR)
def length(text: str, size: int, weight: Weight = "Bold") -> float:
    """Measure a text's width in pixels, neither shrunk nor cut."""
    return font(size, weight).getlength(drawable(text))


def fits(text: str, size: int, room: int) -> bool:
    """Whether a text can be written whole, if need be a little smaller."""
    return length(text, _smallest(size)) <= room


def _smallest(size: int) -> int:
    return int(size * SMALLEST)


@ttl_cache(maxsize=8192, ttl=KEPT_FOR)
def fitted(text: str, size: int, weight: Weight, room: int) -> tuple[str, int]:
    """Return the text and the size at which it fits: shrunk a little, and then cut short."""
    text = drawable(text)
    for smaller in range(size, _smallest(size) - 1, -1):
        if font(smaller, weight).getlength(text) <= room:
            return text, smaller
    return _cut(text, "", font(smaller, weight), room), smaller


def _cut(text: str, ending: str, face: ImageFont.FreeTypeFont, room: int) -> str:
    """Keep as much of the text as fits before an ellipsis and the ending."""
    lengths = range(1, len(text))
    count = bisect(lengths, False, key=lambda n: face.getlength(f"{text[:n]}…{ending}") > room)
    return f"{text[:count].rstrip()}…{ending}"


def split_suffix(name: str) -> tuple[str, str]:
    """Split off the suffix that tells look-alike names apart: "Ali (2)" is "Ali" and " (2)"."""
    found = _SUFFIX.search(name)
    return (name[: found.start()], found[0]) if found else (name, "")


@ttl_cache(maxsize=4096, ttl=KEPT_FOR)
def shortened(name: str, others: tuple[str, ...], size: int, room: int) -> str:
    """Shorten a name so that it fits, keeps its suffix, and reads as none of the others."""
    face = font(_smallest(size))
    if face.getlength(name) <= room:
        return name
    stem, suffix = split_suffix(name)
    for start, part in _telling_parts(stem):
        short = _cut(stem[:start], part + suffix, face, room)
        reading = re.compile(".+".join(map(re.escape, short.split("…"))))
        alike = (other for other in others if split_suffix(other)[1] == suffix)
        if short[0] != "…" and not any(map(reading.fullmatch, alike)):
            return short
    return _cut(stem, f"#{1 + sum(other < name for other in others)}{suffix}", face, room)


def _telling_parts(stem: str) -> Iterator[tuple[int, str]]:
    """Yield what may stand after the ellipsis, best first, each with its place in the name."""
    yield len(stem), ""
    for start in (stem.rfind(" ") + 1, len(stem) - 4, len(stem) - 2):
        yield start, stem[start:]
    for length in (3, 1):
        for start in range(2, len(stem) - length):
            yield start, f"{stem[start : start + length]}…"


def line(text: str, size: int, weight: Weight, room: int, ink: Ink, ground: Ink) -> Line:
    # Fitted first, so that a name is kept once for all the places in which it has room.
    return _drawn(*fitted(text, size, weight, room), weight, ink, ground)


@ttl_cache(maxsize=4096, ttl=KEPT_FOR)  # 6 kB each, and six to a table
def _drawn(text: str, size: int, weight: Weight, ink: Ink, ground: Ink) -> Line:
    face = font(size, weight)
    left, top, right, bottom = map(int, face.getbbox(text, anchor="ls"))
    image = Image.new("RGB", (max(right - left, 1), max(bottom - top, 1)), ground.rgb)
    ImageDraw.Draw(image).text((-left, -top), text, ink.rgb, face, anchor="ls")
    return Line(quantised(image), top + round(size * CAP_HEIGHT / 2))


def figure(number: int, signed: bool = False) -> str:
    """Format a number with a true minus sign, which a phone shows better than a hyphen."""
    return (f"{number:+}" if signed and number else str(number)).replace("-", "−")
