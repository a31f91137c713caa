"""Keeping a catalogue in step with the strings in the source."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from okeybot.text import CATALOGUES

SOURCE = CATALOGUES.parent
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}
# Babel's other headers hold dates, its own version and made-up addresses.
HEADERS = ("Language", "Plural-Forms", "Content-Type")


class Catalogue(Catalog):
    @property  # type: ignore[misc]  # read-only, as this one is only ever written out
    def mime_headers(self) -> list[tuple[str, str]]:
        return [header for header in super().mime_headers if header[0] in HEADERS]


def extract(language: str, source: Path = SOURCE) -> Catalog:
    """Every string in the source, with its files and no translation."""
    locale = language.replace("-", "_")
    catalogue = Catalogue(locale, header_comment="", fuzzy=False)
    for file, _line, string, *_rest in extract_from_dir(source, keywords=KEYWORDS):
        catalogue.add(string, locations=[(file, 0)])
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, source: Path = SOURCE) -> Catalog:
    """Add the source's new strings, empty, and drop those that are gone."""
    catalogue = extract(path.stem, source)
    if path.exists():
        before = read(path)
        catalogue.header_comment = before.header_comment
        for message in catalogue:
            if message.id and (known := before.get(message.id)) and known.id == message.id:
                message.string, message.user_comments = known.string, known.user_comments
                message.flags |= known.flags
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False)
    return catalogue


def unfinished(catalogue: Catalog) -> list[str]:
    """The strings that a player would still see in English."""
    return [
        forms(message.id)[0]
        for message in catalogue
        if message.id and (message.fuzzy or not all(forms(message.string)))
    ]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A string's singular and plurals, or the string alone."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)
