"""The classic table: its seats around the pile, seen from one of them or by an onlooker."""

from collections.abc import Sequence
from typing import NamedTuple

from okeybot.pictures import shapes
from okeybot.pictures.canvas import WIDTH, Box, Canvas, Rim
from okeybot.pictures.discards import all_discards
from okeybot.pictures.palette import Ink
from okeybot.pictures.piles import draw_discard, draw_indicator, draw_pile
from okeybot.pictures.plates import Plate, draw_tall_plate, draw_wide_plate, told_apart
from okeybot.pictures.rack import draw_rack, rack_height
from okeybot.pictures.tiles import TILE_WIDTH
from okeybot.rules import PublicView, SeatView
from okeybot.solver import Group
from okeybot.text import Translator
from okeybot.tiles import Tile

TIERS = 2
_TRACK = 106  # from the picture's edge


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
    *,
    marked: int | None = None,
    assist: bool = True,
    _: Translator | None = None,
) -> bytes:
    """The table from this seat, above its rack. `groups` holds every tile but `new_tile`.

    `marked` is a tile's place in that order, with the new tile last. Without `assist`, nothing
    is pointed out. `_` gives the discards their legend.
    """
    plates, rack = told_apart(plates), rack_height(TIERS)
    if discards:
        canvas = all_discards(view, plates, rack, _)
    else:
        canvas = Canvas.felt(ABOVE_RACK.height, rack)
        _draw_table(canvas, view, plates, view.seat, ABOVE_RACK)
    draw_rack(canvas, TIERS, groups, view.okey, new_tile, fits=fits, marked=marked, assist=assist)
    return canvas.png()


def table_picture(view: PublicView, plates: Sequence[Plate]) -> bytes:
    canvas = Canvas.felt(ALONE.height)
    _draw_table(canvas, view, told_apart(plates), 0, ALONE)
    return canvas.png()


def _draw_track(canvas: Canvas, layout: Layout) -> None:
    """The line along which play goes round."""
    top = layout.plate_y
    track = Box(_TRACK, top, WIDTH - 2 * _TRACK, layout.mirrored(top) - top)
    canvas.panel(track.grown(1), 44, Ink.FELT, rim=Rim(Ink.CHALK, 2))
    x = 174 if layout.above_rack else 292
    for shape, y in ((shapes.leftward, top), (shapes.rightward, track.bottom)):
        for across in (x, WIDTH - x):
            canvas.centre(shapes.icon(shape, 26, Ink.MUTED, Ink.FELT), across, y)


def _draw_table(
    canvas: Canvas, view: PublicView, plates: Sequence[Plate], viewer: int, layout: Layout
) -> None:
    _draw_track(canvas, layout)
    middle, (x, y) = layout.mirrored(0) // 2, layout.discard
    width, low = layout.side_plate, layout.mirrored(y)
    near = Box.around(WIDTH // 2, layout.mirrored(layout.plate_y), 348, 60)
    far = Box.around(WIDTH // 2, layout.plate_y, 348, 60)
    left, right = (Box(edge, middle - 70, width, 140) for edge in (20, WIDTH - 20 - width))
    # Each seat throws to its right, where the next one can reach: plate and discards, in turn.
    places = {
        2: [(near, WIDTH - _TRACK, middle), (far, _TRACK, middle)],
        3: [(near, WIDTH - x, low), (right, WIDTH - x, y), (left, x, low)],
        4: [(near, WIDTH - x, low), (right, WIDTH - x, y), (far, x, y), (left, x, low)],
    }[view.rules.seats]
    seated = list(zip(view.rules.seats_from(viewer), places, strict=True))
    for seat, (box, _x, _y) in seated:
        draw_plate = draw_wide_plate if box in (near, far) else draw_tall_plate
        draw_plate(canvas, box, view, seat, plates[seat])
    draw_pile(canvas, view, layout.pile_x, middle, layout.tile)
    draw_indicator(canvas, view, layout.indicator_x, middle, layout.tile)
    for seat, (_box, x, y) in seated:
        draw_discard(canvas, view, seat, x, y, layout.tile)
