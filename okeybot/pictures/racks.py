"""Every seat's rack, laid open at the end of a hand."""

from collections.abc import Sequence

from okeybot.pictures import shapes
from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas, Rim
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import ON_FELT, Plate, draw_name, told_apart
from okeybot.pictures.rows import wrapped
from okeybot.pictures.tiles import height_of, tile_sprite
from okeybot.solver import Group
from okeybot.tiles import Tile

_TILE, _LEADING, _NAME, _PADDING = 54, 20, 58, 12
_LEFT, _ROOM = MARGIN + _PADDING, WIDTH - 2 * (MARGIN + _PADDING)
_LINE = height_of(_TILE) + _LEADING


def racks_picture(
    racks: Sequence[Sequence[Group]],
    plates: Sequence[Plate],
    okey: Tile,
    *,
    finisher: int | None = None,
) -> bytes:
    """Draw each seat's groups on a shelf under its name. The finisher wears a crown."""
    layouts = [_layout(rack) for rack in racks]
    heights = [_PADDING + (places[-1][1] if places else 0) + _LINE for places in layouts]
    canvas, top = Canvas.felt(14 + sum(heights) + _NAME * len(racks) + MARGIN), 14
    for seat, plate in enumerate(told_apart(plates)):
        x, y = MARGIN + 8, top + 30
        if seat == finisher:
            canvas.centre(shapes.icon(shapes.crown, 44, Ink.GOLD, Ink.FELT), x + 22, y)
            x += 56
        draw_name(canvas, plate, x, y, WIDTH - MARGIN - x, ON_FELT, size=38)
        shelf = Box(MARGIN, top + _NAME, WIDTH - 2 * MARGIN, heights[seat])
        canvas.panel(shelf, 12, Ink.WOOD_DARK, rim=Rim(Ink.WOOD, 4))
        _draw_tiles(canvas, racks[seat], layouts[seat], okey, shelf.y + _PADDING)
        top = shelf.bottom
    return canvas.png()


def _layout(rack: Sequence[Group]) -> list[tuple[int, int]]:
    """Place a rack's tiles on as few lines as they need, and those about equally long."""
    groups = [group.tiles for group in rack]
    longest = min(_ROOM, (_TILE + 2) * max(map(len, groups), default=0))
    rooms = (*range(longest, _ROOM, _TILE // 2), _ROOM)
    layouts = (wrapped(groups, _TILE, room, _LEADING) for room in rooms)
    return min(layouts, key=lambda places: places[-1][1] if places else 0)


def _draw_tiles(
    canvas: Canvas, rack: Sequence[Group], places: list[tuple[int, int]], okey: Tile, top: int
) -> None:
    tiles = [(tile, group.complete) for group in rack for tile in group.tiles]
    for (tile, melded), (x, y) in zip(tiles, places, strict=True):
        canvas.paste(tile_sprite(tile, okey, _TILE), _LEFT + x, top + y)
        if melded:
            canvas.fill(Box(_LEFT + x - 1, top + y + height_of(_TILE) + 5, _TILE + 2, 6), Ink.MINT)
