"""Many names on one screen."""

import json
from collections.abc import Iterable, Sequence

from okeybot.chat.ui.names import told_apart
from okeybot.chat.ui.parts import dotted, escape_markdown
from okeybot.pictures import Plate, undrawable
from okeybot.text import Translator

NAME_BYTES = 200  # so that twenty fit in a message; 32 emojis would take twice that


def bytes_of(text: str) -> int:
    """Return a text's size in the JSON that Discord is sent."""
    return len(json.dumps(text))


def listed_names(names: Iterable[str], _: Translator, most: int = NAME_BYTES) -> list[str]:
    """Return names for a long list: none blank, none alike, and none too long."""
    return told_apart((_shortened(name, most) for name in names), _)


def names_by_id(
    people: Sequence[tuple[int | None, str | None]], _: Translator, most: int = NAME_BYTES
) -> list[str]:
    """Return `listed_names` with look-alikes numbered by id.

    That way they keep their numbers when they change places.
    """
    order = sorted(range(len(people)), key=lambda place: people[place][0] or 0)
    names = listed_names((people[place][1] or "" for place in order), _, most)
    return [name for _place, name in sorted(zip(order, names, strict=True))]


def undrawn_names(plates: Sequence[Plate]) -> list[str]:
    """List the names that a picture cannot draw, each after what stands for it there."""
    return [": ".join(map(escape_markdown, pair)) for pair in undrawable(plates)]


def tell_undrawable(plates: Sequence[Plate]) -> str:
    """Return a small line with the names that a picture cannot draw, if there are any."""
    return (text := dotted(*undrawn_names(plates))) and f"-# {text}"


def _shortened(name: str, most: int) -> str:
    while bytes_of(escape_markdown(name)) > most:
        name = name[:-2] + "…"
    return name
