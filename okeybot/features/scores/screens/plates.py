"""People as the pictures of boards and score sheets show them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from okeybot.chat.ui.parts import dotted, escape_markdown
from okeybot.pictures import Badge, Face, Plate, undrawable
from okeybot.text import Translator


class Portraits(NamedTuple):
    """People's photos and best badges, by id."""

    faces: Mapping[int, Face] = {}
    badges: Mapping[int, Badge] = {}

    def plate(self, person_id: int | None, name: str, number: int, _: Translator) -> Plate:
        """A person's plate. A name that cannot be drawn reads "Player" and the `number`."""
        return Plate(
            name,
            fallback=_("Player {number}", number=number),
            face=self.faces.get(person_id or 0),
            badge=self.badges.get(person_id or 0),
        )


NO_PORTRAITS = Portraits()


def tell_undrawn(plates: Sequence[Plate]) -> str | None:
    """The names that a picture cannot draw, each after what stands for it."""
    text = dotted(*(": ".join(map(escape_markdown, pair)) for pair in undrawable(plates)))
    return f"-# {text}" if text else None
