"""Name plates: who sits in a seat, their score, and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from okeybot.pictures import shapes
from okeybot.pictures.canvas import LEFT, Box, Canvas, Rim, Style
from okeybot.pictures.lettering import drawable, figure, shortened, split_suffix
from okeybot.pictures.palette import Ink
from okeybot.pictures.sides import SIDES
from okeybot.rules import PublicView

NAME_SIZE = 34


@dataclass(frozen=True)
class Plate:
    """`note` is a short word beside the name; `fallback` is for a name that cannot be drawn."""

    name: str
    computer: bool = False
    note: str = ""
    fallback: str = ""
    others: tuple[str, ...] = field(default=(), kw_only=True)  # filled in by `told_apart`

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


def told_apart(plates: Sequence[Plate]) -> list[Plate]:
    """The plates of one picture: labels that came out the same are numbered."""
    given = [plate.label for plate in plates]
    labels: list[str] = []
    for label in given:
        if label in labels:
            numbered = (f"{split_suffix(label)[0]} ({number})" for number in count(2))
            label = next(each for each in numbered if each not in given + labels)
        labels.append(label)
    return [
        replace(plate, name=label, others=tuple(other for other in labels if other != label))
        for plate, label in zip(plates, labels, strict=True)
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


def draw_card(canvas: Canvas, box: Box, view: PublicView, seat: int, lit: bool) -> Theme:
    """An empty plate. Partners share a rim and a badge."""
    theme = LIT if lit else PLAIN
    if view.rules.partners:
        side = SIDES[seat % 2]
        canvas.panel(box, 22, theme.ground, rim=Rim(side.colour, 4))
        canvas.centre(shapes.badge(shapes.rings, side.colour, side.ink, 32), box.x + 5, box.y + 4)
    else:
        canvas.panel(box, 22, theme.ground)
    return theme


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
) -> None:
    """A computer's mark, the name and its note, on one line."""
    named, noted = Style(size, theme.ink, theme.ground), Style(25, theme.faint, theme.ground)
    mark = size + 4 if plate.computer else 0
    aside = note_room = 0
    if note and plate.note:
        note_room = max(room * 3 // 8, room - mark - named.width(plate.label) - 10)
        aside = noted.width(plate.note, note_room) + 10
    name_room = room - mark - aside
    name = plate.within(name_room, size)
    x -= int((mark + named.width(name, name_room) + aside) * align)
    if mark:
        _draw_robot(canvas, x + size // 2 - 2, y, size, theme)
    x += mark + canvas.write(name, x + mark, y, named, name_room, LEFT)
    if aside:
        canvas.write(plate.note, x + 10, y + 2, noted, note_room, LEFT)


def _draw_robot(canvas: Canvas, x: int, y: int, size: int, theme: Theme) -> None:
    canvas.centre(shapes.icon(shapes.robot, size - 4, theme.faint, theme.ground), x, y - 2)


def draw_score(canvas: Canvas, box: Box, view: PublicView, seat: int, theme: Theme) -> None:
    ink, ground = (Ink.GOLD, Ink.PANEL) if theme is LIT else (Ink.IVORY, Ink.FELT)
    if view.rules.partners:
        ink, ground = SIDES[seat % 2].ink, SIDES[seat % 2].colour
    canvas.pill(figure(view.scores[seat]), box, Style(34, ink, ground, "Black"), theme.ground)


def draw_wide_plate(canvas: Canvas, box: Box, view: PublicView, seat: int, plate: Plate) -> None:
    theme = draw_card(canvas, box, view, seat, on_turn(view, seat))
    y = box.middle[1]
    draw_name(canvas, plate, box.x + 18, y, box.width - 102, theme)
    draw_score(canvas, Box.around(box.right - 44, y, 66, 42), view, seat, theme)


def draw_tall_plate(canvas: Canvas, box: Box, view: PublicView, seat: int, plate: Plate) -> None:
    x, y = box.middle
    box = box if plate.note else Box.around(x, y, box.width, box.height - 28)
    theme = draw_card(canvas, box, view, seat, on_turn(view, seat))
    room = box.width - 20
    name = plate.within(room, NAME_SIZE)
    canvas.write(name, x, box.y + 31, Style(NAME_SIZE, theme.ink, theme.ground), room)
    if plate.note:
        canvas.write(plate.note, x, box.y + 65, Style(26, theme.faint, theme.ground), room)
    y = box.bottom - 33
    if plate.computer:  # beside the score, since the name needs its whole line
        _draw_robot(canvas, x - 43, y, 40, theme)
        x += 23
    draw_score(canvas, Box.around(x, y, 76, 42), view, seat, theme)
