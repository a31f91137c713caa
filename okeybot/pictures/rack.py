"""The wooden rack, and where each tile stands on it."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from okeybot.pictures import shapes
from okeybot.pictures.art import Sprite
from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas
from okeybot.pictures.palette import Ink
from okeybot.pictures.tiles import TILE_HEIGHT, TILE_WIDTH, ring, tile_sprite
from okeybot.solver import Group
from okeybot.tiles import Tile

TIER = 148
PITCH = TILE_WIDTH + 2
RESERVED = 110  # the end of the last tier, kept for the new tile so that no other has to move
_TO_A_TIER = (WIDTH - 2 * MARGIN) // PITCH
_LAST_PLACE = WIDTH - MARGIN - PITCH - 6
_LIFT = 12
_GAPS = (28, 20, 14)
_GRAIN = ((40, 30, 260), (420, 22, 310), (610, 58, 280), (180, 76, 330), (520, 102, 240))


class Place(NamedTuple):
    tier: int
    x: int
    group: int
    tile: Tile


def rack_height(tiers: int) -> int:
    return tiers * TIER + 10


def places(groups: Sequence[Group], tiers: int) -> list[Place]:
    """In reading order. Gaps narrow before a group is broken over two tiers."""
    for whole in (True, False):
        for gap in _GAPS:
            placed = _flow(groups, tiers, gap, whole)
            if placed is not None:
                return placed
    raise ValueError(f"these tiles do not fit on {tiers} tiers")


def _flow(groups: Sequence[Group], tiers: int, gap: int, whole: bool) -> list[Place] | None:
    placed, tier, x = [], 0, MARGIN
    for index, group in enumerate(groups):
        for position, tile in enumerate(group.tiles):
            together = whole and len(group.tiles) <= _TO_A_TIER
            needed = PITCH * (len(group.tiles) - position if together else 1)
            while x + needed > WIDTH - MARGIN - RESERVED * (tier == tiers - 1):
                tier, x = tier + 1, MARGIN
                if tier == tiers:
                    return None
            placed.append(Place(tier, x, index, tile))
            x += PITCH
        x += gap
    return placed


@cache
def empty_rack(tiers: int) -> Sprite:
    canvas = Canvas(WIDTH, rack_height(tiers), Ink.WOOD)
    canvas.fill(Box(0, 0, WIDTH, 3), Ink.WOOD_LIGHT)
    canvas.fill(Box(0, rack_height(tiers) - 4, WIDTH, 4), Ink.WOOD_SHADE)
    for tier in range(tiers):
        back = Box(14, 8 + tier * TIER, WIDTH - 28, TILE_HEIGHT + 10)
        canvas.fill(back, Ink.WOOD_DARK)
        for x, y, length in _GRAIN:
            canvas.fill(Box(x + 37 * tier, back.y + y, length, 2), Ink.GRAIN)
        canvas.fill(back._replace(height=4), Ink.WOOD_SHADE)
        canvas.fill(back._replace(y=back.bottom, height=4), Ink.WOOD_LIGHT)
    return Sprite(canvas.image)


def _tile_top(top: int, tier: int) -> int:
    return top + 18 + tier * TIER


def draw_groups(
    canvas: Canvas,
    top: int,
    tiers: int,
    groups: Sequence[Group],
    okey: Tile,
    marked: int | None = None,
) -> None:
    """The tiles, with a line under each complete group and an arrow where a group goes on."""
    placed = places(groups, tiers)
    tier_of_last = {place.group: place.tier for place in placed}
    for (tier, index), together in groupby(placed, lambda place: (place.tier, place.group)):
        stretch, y = list(together), _tile_top(top, tier)
        line = Box(stretch[0].x + 4, y + TILE_HEIGHT + 10, len(stretch) * PITCH - 10, 8)
        if groups[index].complete:
            canvas.panel(line, 4, Ink.MINT, Ink.WOOD)
        if tier < tier_of_last[index]:
            ink = Ink.MINT if groups[index].complete else Ink.WOOD_LIGHT
            onward = shapes.icon(shapes.rightward, 32, ink, Ink.WOOD_DARK)
            canvas.centre(onward, line.right + 20, y + TILE_HEIGHT // 2)
    # The marked tile comes last, since its ring overlaps its neighbours.
    for index, place in sorted(enumerate(placed), key=lambda each: each[0] == marked):
        draw = _draw_marked if index == marked else _draw_tile
        draw(canvas, place.tile, okey, place.x, _tile_top(top, place.tier))


def _draw_tile(canvas: Canvas, tile: Tile, okey: Tile, x: int, y: int) -> None:
    canvas.paste(tile_sprite(tile, okey), x, y)


def _draw_ringed(canvas: Canvas, tile: Tile, okey: Tile, x: int, y: int, ink: Ink) -> None:
    _draw_tile(canvas, tile, okey, x, y)
    canvas.paste(ring(TILE_WIDTH + 12, TILE_HEIGHT + 12, ink), x - 6, y - 6)


def _draw_marked(canvas: Canvas, tile: Tile, okey: Tile, x: int, y: int) -> None:
    """Lifted, as if between finger and thumb."""
    _draw_ringed(canvas, tile, okey, x, y - _LIFT, Ink.SKY)
    canvas.centre(shapes.badge(shapes.arrow_up, Ink.SKY), x + TILE_WIDTH // 2, y + TILE_HEIGHT + 9)


def draw_last_place(
    canvas: Canvas, top: int, tiers: int, tile: Tile, okey: Tile, ink: Ink, mark: shapes.Shape
) -> None:
    y = _tile_top(top, tiers - 1)
    _draw_ringed(canvas, tile, okey, _LAST_PLACE, y, ink)
    canvas.centre(shapes.badge(mark, ink), _LAST_PLACE + TILE_WIDTH + 6, y - 4)


def draw_rack(
    canvas: Canvas,
    tiers: int,
    groups: Sequence[Group],
    okey: Tile,
    new_tile: Tile | None,
    *,
    fits: bool,
    marked: int | None,
    assist: bool,
) -> None:
    """A player's tiles on their rack, at the foot of the picture."""
    if not assist:
        groups, fits = [Group(group.tiles, False) for group in groups], False
    top = canvas.image.height - rack_height(tiers)
    canvas.paste(empty_rack(tiers), 0, top)
    draw_groups(canvas, top, tiers, groups, okey, marked)
    if new_tile is None:
        return
    if marked == sum(len(group.tiles) for group in groups):
        _draw_marked(canvas, new_tile, okey, _LAST_PLACE, _tile_top(top, tiers - 1))
    else:
        ink, mark = (Ink.MINT, shapes.tick) if fits else (Ink.GOLD, shapes.plus)
        draw_last_place(canvas, top, tiers, new_tile, okey, ink, mark)
