"""People as the pictures of boards and score sheets show them."""

from collections.abc import Mapping
from typing import NamedTuple

from okeybot.pictures import Badge, Face, Plate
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
