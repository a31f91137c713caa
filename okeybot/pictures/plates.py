"""Name plates: a person or a computer as every picture shows them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from cachetools.func import ttl_cache

from okeybot.pictures import shapes
from okeybot.pictures.badges import Badge, badge_sprite
from okeybot.pictures.canvas import LEFT, Box, Canvas, Rim, Style
from okeybot.pictures.faces import Face, face_sprite
from okeybot.pictures.lettering import (
    KEPT_FOR,
    drawable,
    fits,
    loses_letters,
    shortened,
    split_suffix,
)
from okeybot.pictures.palette import Ink
from okeybot.pictures.sides import SIDES, Side
from okeybot.rules import PublicView

NAME_SIZE = 34


@dataclass(frozen=True)
class Plate:
    """A player's name, face and marks. Only a seat at a table shows a bubble, tea or a watcher."""

    name: str
    computer: bool = False
    note: str = ""  # a short word beside the name
    fallback: str = ""  # stands for a name that cannot be drawn
    _: KW_ONLY
    face: Face | None = None
    badge: Badge | None = None
    bubble: str = ""
    tea: bool = False
    watched: bool = False
    others: tuple[str, ...] = ()  # filled in by `told_apart`

    @cached_property
    def label(self) -> str:
        name, suffix = split_suffix(self.name)
        kept = drawable(name)
        # The digits or punctuation around an Arabic name are not that name.
        if any(map(str.isalpha, name)) and not any(map(str.isalpha, kept)):
            kept = ""
        return (kept or drawable(self.fallback) or "?") + suffix

    def within(self, room: int, size: int) -> str:
        return shortened(self.label, self.others, size, room)


def told_apart(plates: Sequence[Plate]) -> tuple[Plate, ...]:
    """Name the plates of one picture by their labels, numbering those that came out the same."""
    return _told_apart(tuple(plates))


@ttl_cache(maxsize=256, ttl=KEPT_FOR)
def _told_apart(plates: tuple[Plate, ...]) -> tuple[Plate, ...]:
    given = [plate.label for plate in plates]
    labels: list[str] = []
    for label in given:
        if label in labels:
            numbered = (f"{split_suffix(label)[0]} ({number})" for number in count(2))
            label = next(each for each in numbered if each not in given + labels)
        labels.append(label)
    return tuple(
        replace(plate, name=label, others=tuple(other for other in labels if other != label))
        for plate, label in zip(plates, labels, strict=True)
    )


def undrawable(plates: Sequence[Plate]) -> list[tuple[str, str]]:
    """List the names that a picture of these plates cannot draw, each after what it shows instead.

    A name that only loses its emojis or ornaments counts as drawn.
    """
    return [
        (shown.label, plate.name)
        for plate, shown in zip(plates, told_apart(plates), strict=True)
        if loses_letters(plate.name) or not drawable(split_suffix(plate.name)[0])
    ]


class Theme(NamedTuple):
    ground: Ink
    ink: Ink
    faint: Ink


PLAIN = Theme(Ink.PANEL, Ink.IVORY, Ink.MUTED)
LIT = Theme(Ink.GOLD, Ink.PANEL, Ink.BROWN)
ON_FELT = Theme(Ink.FELT, Ink.IVORY, Ink.MUTED)


def on_turn(view: PublicView, seat: int) -> bool:
    return seat == view.turn and not view.ending


def side_of(view: PublicView, seat: int) -> Side | None:
    return SIDES[seat % 2] if view.rules.partners else None


def draw_card(canvas: Canvas, box: Box, view: PublicView, seat: int, lit: bool) -> Theme:
    """Draw an empty plate, and return its colours. Partners share a rim and a mark."""
    theme, side = LIT if lit else PLAIN, side_of(view, seat)
    draw_blank_card(canvas, box, theme, side)
    draw_side_mark(canvas, box, side)
    return theme


def draw_blank_card(canvas: Canvas, box: Box, theme: Theme, side: Side | None) -> None:
    canvas.panel(box, 22, theme.ground, rim=Rim(side.colour, 4) if side else None)


def draw_side_mark(canvas: Canvas, box: Box, side: Side | None) -> None:
    if side:
        canvas.centre(
            shapes.badge(shapes.rings, side.colour, side.ink, 32), box.right - 5, box.y + 4
        )


def draw_face(canvas: Canvas, plate: Plate, x: int, y: int, size: int, ground: Ink) -> None:
    """Draw a face around a point, with a computer's mark or a person's badge on its corner."""
    canvas.centre(face_sprite(plate.label, plate.face, plate.computer, size, ground), x, y)
    small = 12 + size // 3
    corner = x + (size - small) // 2 + 8, y + (size - small) // 2 + 2
    if plate.computer:
        canvas.centre(shapes.badge(shapes.robot, Ink.PANEL, Ink.IVORY, small), *corner)
    elif plate.badge:
        canvas.centre(badge_sprite(plate.badge, small, ground), *corner)


def draw_name(
    canvas: Canvas,
    plate: Plate,
    x: int,
    y: int,
    room: int,
    theme: Theme,
    *,
    size: int = NAME_SIZE,
    align: float = LEFT,
    note: bool = True,
    face: bool = True,
) -> None:
    """Draw a face, the name and its note on one line. A note that has no room is left out."""
    named, noted = Style(size, theme.ink, theme.ground), Style(25, theme.faint, theme.ground)
    across = size * 3 // 2 - 12
    mark = across + 14 if face else 0
    aside = note_room = 0
    if note and plate.note:
        note_room = max(room * 3 // 8, room - mark - named.width(plate.label) - 10)
        if fits(plate.note, noted.size, note_room):
            aside = noted.width(plate.note, note_room) + 10
    name_room = room - mark - aside
    name = plate.within(name_room, size)
    x -= int((mark + named.width(name, name_room) + aside) * align)
    if face:
        draw_face(canvas, plate, x + across // 2, y, across, theme.ground)
    x += mark + canvas.write(name, x + mark, y, named, name_room, LEFT)
    if aside:
        canvas.write(plate.note, x + 10, y + 2, noted, note_room, LEFT)
