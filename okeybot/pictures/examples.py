"""Rows of tiles that illustrate the rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from okeybot.pictures import shapes
from okeybot.pictures.canvas import LEFT, MARGIN, WIDTH, Canvas, Style
from okeybot.pictures.palette import Ink
from okeybot.pictures.rows import GAP, wrapped
from okeybot.pictures.tiles import WIDTHS, height_of, tile_sprite
from okeybot.tiles import Tile, Tiles

_LEFT, _ROOM = MARGIN + 12, WIDTH - 2 * MARGIN - 24
_CAPTION, _NARROWEST = 62, 54


@dataclass(frozen=True)
class Example:
    """A captioned row of tiles. `good` puts a tick or a cross before the caption."""

    caption: str
    groups: Sequence[Tiles]
    good: bool | None = None


def examples_picture(rows: Sequence[Example], okey: Tile) -> bytes:
    """Draw each example under its caption."""
    layouts = [_layout(row.groups) for row in rows]
    heights = [
        _CAPTION + max((y + height_of(width) for _x, y in places), default=0) + 18
        for width, places in layouts
    ]
    canvas, top = Canvas.felt(sum(heights) + 38), 22
    for row, (width, places), height in zip(rows, layouts, heights, strict=True):
        _draw_caption(canvas, row, top + 28)
        tiles = (tile for group in row.groups for tile in group)
        for tile, (x, y) in zip(tiles, places, strict=True):
            canvas.paste(tile_sprite(tile, okey, width), _LEFT + x, top + _CAPTION + y)
        top += height
    return canvas.png()


def _layout(groups: Sequence[Tiles]) -> tuple[int, list[tuple[int, int]]]:
    """Return the tiles' width and places: one line where they stay readable, else more."""
    count = max(1, sum(map(len, groups)))
    fitting = (_ROOM - GAP * (len(groups) - 1)) // count - 2
    width = next(each for each in WIDTHS if each <= max(fitting, _NARROWEST))
    return width, wrapped(groups, width, _ROOM, 10)


def _draw_caption(canvas: Canvas, row: Example, y: int) -> None:
    indent = 0
    if row.good is not None:
        verdict = (
            (shapes.tick, Ink.MINT, Ink.PANEL) if row.good else (shapes.cross, Ink.RED, Ink.IVORY)
        )
        canvas.centre(shapes.badge(*verdict, 46), _LEFT + 23, y)
        indent = 60
    canvas.write(row.caption, _LEFT + indent, y, Style(38), _ROOM - indent, LEFT)
