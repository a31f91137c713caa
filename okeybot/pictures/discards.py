"""Every throw of a hand, seat by seat."""

from collections.abc import Sequence
from typing import NamedTuple

from okeybot.pictures import shapes
from okeybot.pictures.canvas import MARGIN, RIGHT, WIDTH, Box, Canvas, Style
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import Plate, draw_card, draw_name, on_turn
from okeybot.pictures.rack import Rack
from okeybot.pictures.tiles import darkened, empty_place, tile_sprite
from okeybot.rules import PublicView, PutBack, SeatView, Take, Throw
from okeybot.text import Translator
from okeybot.tiles import Tile

_TILE, _PITCH, _ROW, _TO_A_ROW, _LEGEND = 48, 50, 66, 14, 30
_LEFT = WIDTH - MARGIN - _TO_A_ROW * _PITCH


class Thrown(NamedTuple):
    tile: Tile
    taken: bool = False


def throws(view: PublicView) -> list[list[Thrown]]:
    """List each seat's throws, oldest first, with the tiles that were taken in their places."""
    thrown = [list(map(Thrown, discards)) for discards in view.discards]
    place = list(map(len, thrown))
    answers: set[type] = set()  # the kinds of move between a throw and the next
    for event in reversed(view.events):
        if not isinstance(event.move, Throw):
            answers.add(type(event.move))
            continue
        if Take in answers and PutBack not in answers:
            thrown[event.seat].insert(place[event.seat], Thrown(event.move.tile, taken=True))
        else:
            place[event.seat] -= 1
        answers.clear()
    return thrown


def all_discards(
    view: SeatView, plates: Sequence[Plate], height: int, rack: Rack, _: Translator | None
) -> Canvas:
    """Draw each seat's throws above an empty rack, on felt that is at least `height` tall.

    The viewer's come last. Without a translator there is no legend.
    """
    thrown = throws(view)
    heights = [_ROW * max(1, -(-len(row) // _TO_A_ROW)) for row in thrown]
    legend = _("Taken") if _ and any(each.taken for row in thrown for each in row) else ""
    height = max(height, 20 + sum(heights) + _LEGEND * bool(legend))
    canvas, y = Canvas.felt(height, rack.height), 16
    canvas.paste(rack.empty(), 0, height)
    for seat in view.rules.seats_from(view.rules.right_of(view.seat)):
        card = Box(MARGIN - 4, y, _LEFT - MARGIN - 8, heights[seat] - 4)
        theme = draw_card(canvas, card, view, seat, on_turn(view, seat))
        draw_name(
            canvas,
            plates[seat],
            card.x + 20,
            y + 31,
            card.width - 32,
            theme,
            note=False,
            face=False,
        )
        _draw_throws(canvas, thrown[seat], view.okey, y)
        y += heights[seat]
    if legend:
        right = WIDTH - MARGIN - 4
        width = canvas.write(legend, right, y + 16, Style(32), 400, RIGHT)
        _draw_taken_mark(canvas, right - width - 24, y + 16)
    return canvas


def _draw_throws(canvas: Canvas, thrown: Sequence[Thrown], okey: Tile, top: int) -> None:
    if not thrown:
        canvas.paste(empty_place(_TILE), _LEFT, top)
    for index, (tile, taken) in reversed(list(enumerate(thrown))):  # a mark overlaps the next tile
        row, column = divmod(index, _TO_A_ROW)
        x, y = _LEFT + column * _PITCH, top + row * _ROW
        sprite = tile_sprite(tile, okey, _TILE)
        canvas.paste(darkened(sprite) if taken else sprite, x, y)
        if taken:
            _draw_taken_mark(canvas, x + 43, y + 53)


def _draw_taken_mark(canvas: Canvas, x: int, y: int) -> None:
    canvas.centre(shapes.badge(shapes.arrow_down, Ink.GOLD, size=24), x, y)
