"""The rack and the public table of classic Okey."""

from collections.abc import Sequence

from okeybot.pictures.discards import all_discards
from okeybot.pictures.plates import Plate, told_apart
from okeybot.pictures.rack import CLASSIC_RACK, Marks, draw_rack
from okeybot.pictures.table import Layout, table_canvas
from okeybot.pictures.tiles import TILE_WIDTH
from okeybot.rules import PublicView, SeatView
from okeybot.solver import Group
from okeybot.text import Translator
from okeybot.tiles import Tile

ABOVE_RACK = Layout(314, 162, 72, (50, 60), (174, 146), (252, 82), 174)
ALONE = Layout(460, 230, TILE_WIDTH, (66, 76), (184, 146), (262, 100), 170)


def rack_picture(
    view: SeatView,
    plates: Sequence[Plate],
    groups: Sequence[Group],
    new_tile: Tile | None = None,
    fits: bool = False,
    discards: bool = False,
    *,
    marked: int | None = None,
    asked: int | None = None,
    assist: bool = True,
    _: Translator | None = None,
) -> bytes:
    """Draw the table from this seat, above its rack. `groups` holds every tile but `new_tile`.

    `marked` and `asked` are places in that order, with the new tile last: of the tile to be thrown
    next, and of the tile that a question is about. Without `assist`, nothing is pointed out.
    `_` gives the discards their legend.
    """
    plates = told_apart(plates)
    if discards:
        canvas = all_discards(view, plates, ABOVE_RACK.height, CLASSIC_RACK, _)
    else:
        canvas = table_canvas(view, plates, view.seat, ABOVE_RACK, CLASSIC_RACK)
    marks = Marks(marked, asked, melds=assist, new_fits=assist and fits)
    draw_rack(canvas, CLASSIC_RACK, groups, view.okey, new_tile, marks)
    return canvas.png()


def table_picture(view: PublicView, plates: Sequence[Plate]) -> bytes:
    """Draw the table as an onlooker sees it."""
    return table_canvas(view, told_apart(plates), 0, ALONE).png()
