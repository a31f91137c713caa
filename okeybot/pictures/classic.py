"""The classic table: four seats around the pile, seen from one of them or by an onlooker."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from okeybot.pictures import shapes
from okeybot.pictures.canvas import WIDTH, Box, Canvas
from okeybot.pictures.palette import Ink
from okeybot.pictures.piles import all_discards, draw_discard, draw_indicator, draw_pile
from okeybot.pictures.plates import Plate, draw_tall_plate, draw_wide_plate
from okeybot.pictures.rack import draw_rack, table_with_rack
from okeybot.pictures.tiles import TILE_WIDTH, plain_tile
from okeybot.rules import PublicView, SeatView, seats_from
from okeybot.solver import Group
from okeybot.tiles import FACES, Tile

TIERS = 2


class Layout(NamedTuple):
    """The table is symmetric, so its top left quarter places everything."""

    height: int
    tile: int
    plate_y: int
    discard: tuple[int, int]
    pile_x: int
    indicator_x: int


ABOVE_RACK = Layout(314, 72, 50, (252, 82), 386, 552)
ALONE = Layout(500, TILE_WIDTH, 74, (200, 100), 370, 566)


def rack_picture(
    view: SeatView,
    plates: Sequence[Plate],
    groups: Sequence[Group],
    new_tile: Tile | None = None,
    fits: bool = False,
    discards: bool = False,
) -> bytes:
    """The table from this seat, above its rack. `groups` holds every tile but `new_tile`."""
    if discards:
        canvas = all_discards(view, plates, TIERS)
    else:
        canvas = _table(view, plates, view.seat, ABOVE_RACK)
    draw_rack(canvas, TIERS, groups, view.okey, new_tile, fits)
    return canvas.png()


def table_picture(view: PublicView, plates: Sequence[Plate]) -> bytes:
    return _table(view, plates, 0, ALONE).png()


def warm_up() -> None:
    """Draw ahead what the first tables would otherwise wait for."""
    for layout in (ABOVE_RACK, ALONE):
        _background(layout)
        for face in FACES:
            plain_tile(face, layout.tile)


def _far(layout: Layout, y: int) -> int:
    """The mirror image of a height. A rack covers the frame's lower rim."""
    return layout.height - y + (10 if layout is ABOVE_RACK else 0)


@cache
def _background(layout: Layout) -> Canvas:
    alone = layout is ALONE
    canvas = Canvas.felt(layout.height) if alone else table_with_rack(layout.height, TIERS)
    # Chevrons show the way that play goes round.
    x, y = (290, layout.plate_y) if alone else (150, 54)
    marks = [(shapes.leftward, x, y), (shapes.rightward, x, _far(layout, y))]
    marks += [(shape, WIDTH - x, y) for shape, x, y in marks]
    if alone:
        for shape, x in ((shapes.downward, 100), (shapes.upward, WIDTH - 100)):
            marks += [(shape, x, 140), (shape, x, _far(layout, 140))]
    for shape, x, y in marks:
        canvas.centre(shapes.icon(shape, 26, Ink.CHALK, Ink.FELT), x, y)
    return canvas


def _table(view: PublicView, plates: Sequence[Plate], viewer: int, layout: Layout) -> Canvas:
    canvas = _background(layout).copy()
    near, right, far, left = seats_from(viewer)
    middle = _far(layout, 0) // 2
    for seat, y in ((far, layout.plate_y), (near, _far(layout, layout.plate_y))):
        draw_wide_plate(canvas, Box.around(WIDTH // 2, y, 348, 60), view, seat, plates[seat])
    side = 180 if layout is ABOVE_RACK else 240
    for seat, x in ((left, 22), (right, WIDTH - 22 - side)):
        draw_tall_plate(canvas, Box(x, middle - 70, side, 140), view, seat, plates[seat])
    draw_pile(canvas, view, layout.pile_x, middle, layout.tile)
    draw_indicator(canvas, view, layout.indicator_x, middle, layout.tile)
    # Each seat throws to its right, where the next one can reach.
    x, y = layout.discard
    corners = (WIDTH - x, _far(layout, y)), (WIDTH - x, y), (x, y), (x, _far(layout, y))
    for seat, corner in zip(seats_from(viewer), corners, strict=True):
        draw_discard(canvas, view, seat, *corner, layout.tile)
    return canvas
