"""Translations. Each viewer gets a translator of their own, passed around as `_`."""

import gettext
import re
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
_COMMAND = re.compile(r"`/okey (\w+)`")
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
        write_mo(compiled, _with_command_names(read_po(source)))
    compiled.seek(0)
    return Translator(language, gettext.GNUTranslations(compiled))


def _with_command_names(catalogue: Catalog) -> Catalog:
    """Put each command's translated name after its mention, which Discord shows only in English."""

    def named(mention: re.Match[str]) -> str:
        name = catalogue.get(mention[1])
        differs = name and name.string and name.string != mention[1]
        return f"{mention[0]} ({name.string})" if name and differs else mention[0]

    for message in catalogue:
        if isinstance(message.string, str):
            message.string = _COMMAND.sub(named, message.string)
        else:
            message.string = tuple(_COMMAND.sub(named, form) for form in message.string or ())
    return catalogue
