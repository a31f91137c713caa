"""Translations. Each viewer gets a translator of their own, passed around as `_`."""

import gettext
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
CATALOGUES = Path(__file__).parent
LANGUAGES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))


class Translator:
    """`_("Hand {number}", number=3)`: looks a sentence up, then fills it in."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self._catalogue = catalogue

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The form that fits the count, which fills `{count}`."""
        return self._catalogue.ngettext(one, many, count).format(count=count, **values)


def N_(message: str) -> str:
    """Mark a sentence for the catalogue, to be translated once the viewer is known."""
    return message


def language_of(locale: str) -> str:
    """The language that we have for a locale such as `tr` or `en-GB`; else English."""
    return next((each for each in (locale, locale.split("-")[0]) if each in LANGUAGES), ENGLISH)


@cache
def translator(locale: str = ENGLISH) -> Translator:
    language = language_of(locale)
    if language == ENGLISH:
        return Translator(language, gettext.NullTranslations())
    # Compiled here, so that a language is one file and no build step.
    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translator(language, gettext.GNUTranslations(compiled))
