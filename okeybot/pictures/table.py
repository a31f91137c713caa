"""The table of both games: its seats around the pile, seen from one of them or by an onlooker."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from okeybot.pictures import shapes
from okeybot.pictures.canvas import WIDTH, Box, Canvas, Rim
from okeybot.pictures.palette import Ink
from okeybot.pictures.piles import draw_discard, draw_indicator, draw_pile, draw_tray
from okeybot.pictures.plates import Plate
from okeybot.pictures.rack import Rack
from okeybot.pictures.seats import draw_bubble, draw_seat, is_wide
from okeybot.rules import PublicView

_TRACK = 106  # from the picture's edge
_WIDE_PLATE = 348


class Layout(NamedTuple):
    """Where things lie, in pixels. The seats are symmetric, so a quarter places them all."""

    height: int  # of the felt
    middle: int  # the height of the pile
    tile: int
    wide_plate: tuple[int, int]  # its middle's height, and its own
    tall_plate: tuple[int, int]  # its width and height
    discard: tuple[int, int]
    arrow_x: int
    yuzbir: bool = False

    def mirrored(self, y: int) -> int:
        return 2 * self.middle - y


@lru_cache(maxsize=8)
def _empty_table(layout: Layout, rack: Rack | None) -> Canvas:
    canvas = Canvas.felt(layout.height, rack.height if rack else 0)
    top = layout.wide_plate[0]
    track = Box(_TRACK, top, WIDTH - 2 * _TRACK, layout.mirrored(top) - top)
    canvas.panel(track.grown(1), 44, Ink.FELT, rim=Rim(Ink.CHALK, 2))
    for shape, y in ((shapes.leftward, top), (shapes.rightward, track.bottom)):
        for x in (layout.arrow_x, WIDTH - layout.arrow_x):
            canvas.centre(shapes.icon(shape, 26, Ink.MUTED, Ink.FELT), x, y)
    draw_tray(canvas, layout.middle, layout.tile)
    if rack:
        canvas.paste(rack.empty(), 0, layout.height)
    return canvas


def _places(layout: Layout, seats: int) -> list[tuple[Box, int, int]]:
    """Place each seat's plate and discards, the viewer's first.

    Each seat throws to its right, where the next one can reach.
    """
    (top, height), (width, tall), (x, y) = layout.wide_plate, layout.tall_plate, layout.discard
    middle, low = layout.middle, layout.mirrored(y)
    near, far = (
        Box.around(WIDTH // 2, at, _WIDE_PLATE, height) for at in (layout.mirrored(top), top)
    )
    left, right = (Box(edge, middle - tall // 2, width, tall) for edge in (20, WIDTH - 20 - width))
    return {
        2: [(near, WIDTH - _TRACK, middle), (far, _TRACK, middle)],
        3: [(near, WIDTH - x, low), (right, WIDTH - x, y), (left, x, low)],
        4: [(near, WIDTH - x, low), (right, WIDTH - x, y), (far, x, y), (left, x, low)],
    }[seats]


def table_canvas(
    view: PublicView, plates: Sequence[Plate], viewer: int, layout: Layout, rack: Rack | None = None
) -> Canvas:
    """Draw the table with the viewer's seat at the bottom, above an empty rack if one is given."""
    canvas = _empty_table(layout, rack).copy()
    places = _places(layout, view.rules.seats)
    seated = list(zip(view.rules.seats_from(viewer), places, strict=True))
    for seat, (box, _x, _y) in seated:
        draw_seat(canvas, box, view, seat, plates[seat], yuzbir=layout.yuzbir)
    draw_pile(canvas, view, layout.middle, layout.tile)
    draw_indicator(canvas, view, layout.middle, layout.tile)
    for seat, (box, x, y) in seated:
        draw_discard(canvas, view, seat, x, y, layout.tile)
        if text := plates[seat].bubble:
            draw_bubble(canvas, box, text, below=is_wide(box) and box.y < layout.middle)
    return canvas
