"""`python -m okeybot.text tr`: bring a language's catalogue up to date, or begin one."""

import argparse

from babel import Locale, UnknownLocaleError

from okeybot.text import CATALOGUES, ENGLISH
from okeybot.text.catalogues import unfinished, update


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m okeybot.text", description=__doc__)
    parser.add_argument("language", help="a locale as Discord spells it, such as tr or pt-BR")
    language = parser.parse_args().language
    try:
        Locale.parse(language, sep="-")
    except (ValueError, UnknownLocaleError):
        parser.error(f"{language!r} is not a locale such as tr or pt-BR")
    if language == ENGLISH:
        parser.error("English is in the source and has no catalogue")
    path = CATALOGUES / f"{language}.po"
    catalogue = update(path)
    print(f"{path}: {len(catalogue)} strings, {len(unfinished(catalogue))} to translate")


if __name__ == "__main__":
    main()
