"""The classic table: four seats around the pile, seen from one of them or by an onlooker."""

from collections.abc import Sequence
from typing import NamedTuple

from okeybot.pictures import shapes
from okeybot.pictures.canvas import WIDTH, Box, Canvas, Rim
from okeybot.pictures.palette import Ink
from okeybot.pictures.piles import all_discards, draw_discard, draw_indicator, draw_pile
from okeybot.pictures.plates import Plate, draw_tall_plate, draw_wide_plate
from okeybot.pictures.rack import draw_rack, rack_height
from okeybot.pictures.tiles import TILE_WIDTH
from okeybot.rules import PublicView, SeatView, seats_from
from okeybot.solver import Group
from okeybot.tiles import Tile

TIERS = 2


class Layout(NamedTuple):
    """The table is symmetric, so its top left quarter places everything."""

    above_rack: bool
    height: int
    tile: int
    side_plate: int
    plate_y: int
    discard: tuple[int, int]
    pile_x: int
    indicator_x: int

    def mirrored(self, y: int) -> int:
        """A rack covers the frame's lower rim, which leaves the felt a little more room."""
        return self.height - y + (10 if self.above_rack else 0)


ABOVE_RACK = Layout(True, 314, 72, 174, 50, (252, 82), 391, 554)
ALONE = Layout(False, 520, TILE_WIDTH, 236, 74, (204, 100), 378, 559)


def rack_picture(
    view: SeatView,
    plates: Sequence[Plate],
    groups: Sequence[Group],
    new_tile: Tile | None = None,
    fits: bool = False,
    discards: bool = False,
) -> bytes:
    """The table from this seat, above its rack. `groups` holds every tile but `new_tile`."""
    rack = rack_height(TIERS)
    if discards:
        canvas = all_discards(view, plates, rack)
    else:
        canvas = Canvas.felt(ABOVE_RACK.height, rack)
        _draw_table(canvas, view, plates, view.seat, ABOVE_RACK)
    draw_rack(canvas, TIERS, groups, view.okey, new_tile, fits)
    return canvas.png()


def table_picture(view: PublicView, plates: Sequence[Plate]) -> bytes:
    canvas = Canvas.felt(ALONE.height)
    _draw_table(canvas, view, plates, 0, ALONE)
    return canvas.png()


def _draw_track(canvas: Canvas, layout: Layout) -> None:
    """The line along which play goes round."""
    top = layout.plate_y
    track = Box(106, top, WIDTH - 212, layout.mirrored(top) - top)
    canvas.panel(track.grown(1), 44, Ink.FELT, rim=Rim(Ink.CHALK, 2))
    x = 174 if layout.above_rack else 292
    for shape, y in ((shapes.leftward, top), (shapes.rightward, track.bottom)):
        for across in (x, WIDTH - x):
            canvas.centre(shapes.icon(shape, 26, Ink.MUTED, Ink.FELT), across, y)


def _draw_table(
    canvas: Canvas, view: PublicView, plates: Sequence[Plate], viewer: int, layout: Layout
) -> None:
    _draw_track(canvas, layout)
    near, right, far, left = seats_from(viewer)
    middle = layout.mirrored(0) // 2
    for seat, y in ((far, layout.plate_y), (near, layout.mirrored(layout.plate_y))):
        draw_wide_plate(canvas, Box.around(WIDTH // 2, y, 348, 60), view, seat, plates[seat])
    side = layout.side_plate
    for seat, x in ((left, 20), (right, WIDTH - 20 - side)):
        draw_tall_plate(canvas, Box(x, middle - 70, side, 140), view, seat, plates[seat])
    draw_pile(canvas, view, layout.pile_x, middle, layout.tile)
    draw_indicator(canvas, view, layout.indicator_x, middle, layout.tile)
    # Each seat throws to its right, where the next one can reach.
    x, y = layout.discard
    corners = (WIDTH - x, layout.mirrored(y)), (WIDTH - x, y), (x, y), (x, layout.mirrored(y))
    for seat, corner in zip(seats_from(viewer), corners, strict=True):
        draw_discard(canvas, view, seat, *corner, layout.tile)
