"""A seat at the table: its plate with face, name and score, its tea, and what it says."""

from dataclasses import replace
from typing import NamedTuple, Self

from cachetools.func import ttl_cache

from okeybot.pictures import shapes
from okeybot.pictures.art import Sprite
from okeybot.pictures.canvas import WIDTH, Box, Canvas, Style
from okeybot.pictures.lettering import KEPT_FOR, figure
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import (
    LIT,
    NAME_SIZE,
    PLAIN,
    Plate,
    Theme,
    draw_blank_card,
    draw_face,
    draw_name,
    draw_side_mark,
    on_turn,
    side_of,
)
from okeybot.pictures.sides import Side
from okeybot.pictures.tiles import held_sprite
from okeybot.rules import Opening, PublicView

_TEA = 46
_SPEECH = Style(29, Ink.BLACK, Ink.IVORY)


class Seat(NamedTuple):
    """What a seat's plate shows, whoever looks at it. Only 101 has a count and an opening."""

    plate: Plate
    lit: bool
    side: Side | None
    score: int
    yuzbir: bool
    opening: Opening | None

    @classmethod
    def of(cls, view: PublicView, seat: int, plate: Plate, yuzbir: bool) -> Self:
        silent = replace(plate, bubble="") if plate.bubble else plate
        opening = view.openings[seat] if yuzbir else None
        return cls(
            silent, on_turn(view, seat), side_of(view, seat), view.scores[seat], yuzbir, opening
        )

    @property
    def theme(self) -> Theme:
        return LIT if self.lit else PLAIN


def is_wide(box: Box) -> bool:
    """Whether a plate lies along the table's near or far edge, and not at its side."""
    return box.width > 2 * box.height


def draw_seat(
    canvas: Canvas, box: Box, view: PublicView, seat: int, plate: Plate, *, yuzbir: bool
) -> None:
    """Draw a seat's plate in its box, with the marks that lie on and beside the plate."""
    shown = Seat.of(view, seat, plate, yuzbir)
    canvas.paste(plate_sprite(shown, box.width, box.height), box.x, box.y)
    draw_side_mark(canvas, box, shown.side)
    if yuzbir:  # the count changes twice a turn, so the kept plate goes without it
        lift = 0 if is_wide(box) else 4
        canvas.paste(held_sprite(view.held[seat]), box.right - 60, box.bottom - 52 - lift)
    if plate.tea and not is_wide(box):
        x = box.x + 36 if box.x < WIDTH // 2 else box.right - 36
        canvas.centre(shapes.tea_glass(56, Ink.FELT), x, box.bottom + 32)


@ttl_cache(maxsize=768, ttl=KEPT_FOR)  # about 28 kB each
def plate_sprite(seat: Seat, width: int, height: int) -> Sprite:
    """Draw a plate once, for all who see it in this shape and until it changes."""
    canvas, box = Canvas(width, height, Ink.FELT), Box(0, 0, width, height)
    draw_blank_card(canvas, box, seat.theme, seat.side)
    (_draw_wide if is_wide(box) else _draw_tall)(canvas, box, seat)
    return Sprite(canvas.image)


def _draw_wide(canvas: Canvas, box: Box, seat: Seat) -> None:
    size, y, right = box.height - 10, box.middle[1], box.right - 12
    _draw_face(canvas, seat, 8 + size // 2, y, size)
    left = size + 20
    if seat.yuzbir:
        y, right = 24, right - 50
        _draw_score(canvas, Box(left - 4, box.bottom - 44, 88, 38), seat)
        if seat.opening:
            opening = Box(left + 88, box.bottom - 44, 102, 38)
            draw_opening(canvas, seat.opening, opening, seat.theme.ground)
    else:
        _draw_score(canvas, Box(right - 62, y - 21, 64, 42), seat)
        right -= 68
    if seat.plate.tea:
        canvas.centre(shapes.tea_glass(_TEA - 6 * seat.yuzbir, seat.theme.ground), right - 16, y)
        right -= 38
    draw_name(canvas, seat.plate, left, y, right - left, seat.theme, face=False)


def _draw_tall(canvas: Canvas, box: Box, seat: Seat) -> None:
    plate, theme, x, room = seat.plate, seat.theme, box.middle[0], box.width - 16
    _draw_face(canvas, seat, x - 48, 40, 62)
    _draw_score(canvas, Box(x - 8, 19, 88, 42), seat)
    named = Style(NAME_SIZE, theme.ink, theme.ground)
    canvas.write(plate.within(room, NAME_SIZE), x, 94 if plate.note else 106, named, room)
    if plate.note:
        canvas.write(plate.note, x, 124, Style(26, theme.faint, theme.ground), room)
    if seat.opening:
        draw_opening(canvas, seat.opening, Box(9, box.bottom - 47, 100, 38), theme.ground)


def _draw_face(canvas: Canvas, seat: Seat, x: int, y: int, size: int) -> None:
    draw_face(canvas, seat.plate, x, y, size, seat.theme.ground)
    if seat.plate.watched:
        eye = shapes.badge(shapes.eye, Ink.IVORY, Ink.PANEL, 30)
        canvas.centre(eye, x + size // 2 - 6, y - size // 2 + 11)


def _draw_score(canvas: Canvas, box: Box, seat: Seat) -> None:
    ink, ground = (Ink.GOLD, Ink.PANEL) if seat.lit else (Ink.IVORY, Ink.FELT)
    if seat.side:
        ink, ground = seat.side.ink, seat.side.colour
    style = Style(34 if -100 < seat.score < 1000 else 30, ink, ground, "Black")
    canvas.panel(box, box.height // 2, ground, seat.theme.ground)
    canvas.write(figure(seat.score), *box.middle, style, box.width - 12)


def draw_opening(canvas: Canvas, opening: Opening, box: Box, ground: Ink) -> None:
    """Draw what a seat opened with: steps and so many points, or twin tiles and so many pairs."""
    shape, ink = (shapes.twins, Ink.PURPLE) if opening.pairs else (shapes.steps, Ink.CLOVER)
    y = box.middle[1]
    canvas.panel(box, 10, Ink.IVORY, ground)
    canvas.centre(shapes.icon(shape, 30, ink, Ink.IVORY), box.x + 22, y)
    value = f"×{opening.value}" if opening.pairs else str(opening.value)
    style = Style(34, ink, Ink.IVORY, "Black")
    canvas.write(value, (box.x + 38 + box.right) // 2, y, style, box.width - 46)


def draw_bubble(canvas: Canvas, plate: Box, text: str, *, below: bool) -> None:
    """Draw a speech bubble at the edge of a plate, where it hides no tile and no name."""
    wide = is_wide(plate)
    room = plate.width - (36 if wide else 8)
    lines = [text] if wide else _SPEECH.wrapped(text, room)
    width = max(_SPEECH.width(line, room) for line in lines) + (28 if wide else 16)
    height = 12 + 28 * len(lines)
    x, overlap = (plate.x + 8, 6) if wide else (plate.x - 4, 2)
    top = plate.bottom - overlap if below else plate.y + overlap - height
    box = Box(x, top, max(width, 72), height)
    canvas.paste(shapes.bubble(box.width, height, below), x, top - shapes.TAIL * below)
    for number, line in enumerate(lines):
        canvas.write(line, box.middle[0], top + 19 + 28 * number, _SPEECH, room)
