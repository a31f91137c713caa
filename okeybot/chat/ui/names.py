"""Names as they are shown: never blank, and never two that look alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from okeybot.text import Translator

# One for each seat, and spares for when a person goes by that name.
COMPUTERS = ("Fındık", "Pamuk", "Zeytin", "Tarçın", "Boncuk", "Duman", "Limon", "Karamel", "Susam")

_BLANK_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# Cyrillic and Greek letters, digits and the dotless i, by the Latin letter that they pass for.
_TWINS = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ01ıl|", "abekmhopctyxijsabezhikmnoptyxoiiii")


def _look(name: str) -> str:
    """Reduce a name to a key that look-alikes share. It is empty if there is nothing to see."""
    letters = unicodedata.normalize("NFKD", _BLANK_LETTERS.sub("", name)).casefold()
    seen = (each for each in letters if unicodedata.category(each)[0] not in "CMZ")
    return "".join(seen).translate(_TWINS)


def visible(name: str) -> bool:
    return bool(_look(name))


def told_apart(names: Iterable[str], _: Translator) -> list[str]:
    """Number look-alike names in order: "Ali" and "ali" become "Ali (1)" and "ali (2)"."""
    shown = [name if visible(name) else _("Player") for name in names]
    alike = Counter(map(_look, shown))
    taken = set(alike)
    for place, name in enumerate(shown):
        number = 1
        while alike[_look(name)] > 1 and _look(shown[place]) in taken:
            shown[place], number = f"{name} ({number})", number + 1
        taken.add(_look(shown[place]))
    return shown


def computer_names(seats: int, people: Iterable[str]) -> list[str]:
    """Return a computer's name for every seat, avoiding names that look like these people's."""
    taken = set(map(_look, people))
    spares = (name for name in COMPUTERS[4:] if _look(name) not in taken)
    return [next(spares, name) if _look(name) in taken else name for name in COMPUTERS[:seats]]
