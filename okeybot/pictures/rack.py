"""The wooden rack, and where each tile stands on it."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from okeybot.pictures import shapes
from okeybot.pictures.art import Sprite
from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas, Style
from okeybot.pictures.palette import Ink
from okeybot.pictures.tiles import TILE_WIDTH, height_of, ring, tile_sprite
from okeybot.solver import Group
from okeybot.solver.yuzbir.melds import points_of
from okeybot.tiles import Tile, Tiles
from okeybot.tiles.melds import readings

TIERS = 2
FITS_TABLE = shapes.bolt, Ink.BLACK, Ink.GOLD, 32  # the badge on an işlek tile
_LIFT = 12
_GRAIN = ((40, 30, 260), (420, 22, 310), (610, 58, 280), (180, 76, 330), (520, 92, 240))


class Rack(NamedTuple):
    """A rack's measures in pixels."""

    tile: int
    tier: int
    gaps: tuple[int, ...]  # between groups, widest first
    foot: int = 0  # room for a line of words below the tiers

    @property
    def height(self) -> int:
        return TIERS * self.tier + 10 + self.foot

    @property
    def pitch(self) -> int:
        return self.tile + 2

    @property
    def reserved(self) -> int:
        """The end of the last tier, kept for the new tile so that no other has to move."""
        return self.tile + 26

    @property
    def last_place(self) -> int:
        return WIDTH - MARGIN - self.pitch - 6

    def tile_top(self, tier: int) -> int:
        return 18 + tier * self.tier

    def empty(self) -> Sprite:
        return _empty_rack(self)


CLASSIC_RACK = Rack(TILE_WIDTH, 148, (28, 20, 14))


class Marks(NamedTuple):
    """What is pointed out on a rack. A place counts tiles in reading order, the new tile last."""

    marked: int | None = None
    asked: int | None = None
    melds: bool = True
    new_fits: bool = False
    points: bool = False
    fit_table: Collection[Tile] = ()


class TilePlace(NamedTuple):
    tier: int
    x: int
    group: int
    tile: Tile


def places(groups: Sequence[Group], rack: Rack) -> list[TilePlace]:
    """Place the tiles in reading order. Gaps narrow before a group is broken over two tiers."""
    for whole in (True, False):
        for gap in rack.gaps:
            placed = _flow(groups, rack, gap, whole)
            if placed is not None:
                return placed
    raise ValueError("these tiles do not fit on the rack")


def _flow(groups: Sequence[Group], rack: Rack, gap: int, whole: bool) -> list[TilePlace] | None:
    placed, tier, x, pitch = [], 0, MARGIN, rack.pitch
    for index, group in enumerate(groups):
        together = whole and len(group.tiles) * pitch <= WIDTH - 2 * MARGIN
        for position, tile in enumerate(group.tiles):
            needed = pitch * (len(group.tiles) - position if together else 1)
            while x + needed > WIDTH - MARGIN - rack.reserved * (tier == TIERS - 1):
                tier, x = tier + 1, MARGIN
                if tier == TIERS:
                    return None
            placed.append(TilePlace(tier, x, index, tile))
            x += pitch
        x += gap
    return placed


@cache
def _empty_rack(rack: Rack) -> Sprite:
    canvas = Canvas(WIDTH, rack.height, Ink.WOOD)
    canvas.fill(Box(0, 0, WIDTH, 3), Ink.WOOD_LIGHT)
    canvas.fill(Box(0, rack.height - 4, WIDTH, 4), Ink.WOOD_SHADE)
    for tier in range(TIERS):
        back = Box(14, 8 + tier * rack.tier, WIDTH - 28, height_of(rack.tile) + 10)
        canvas.fill(back, Ink.WOOD_DARK)
        for x, y, length in _GRAIN:
            canvas.fill(Box(x + 37 * tier, back.y + y, length, 2), Ink.GRAIN)
        canvas.fill(back._replace(height=4), Ink.WOOD_SHADE)
        canvas.fill(back._replace(y=back.bottom, height=4), Ink.WOOD_LIGHT)
    return Sprite(canvas.image)


def draw_rack(
    canvas: Canvas,
    rack: Rack,
    groups: Sequence[Group],
    okey: Tile,
    new_tile: Tile | None,
    marks: Marks,
    top: int | None = None,
) -> None:
    """Stand a player's tiles on an empty rack: at the picture's foot, unless `top` is given."""
    top = canvas.image.height - rack.height if top is None else top
    placed, height = places(groups, rack), height_of(rack.tile)
    _underline(canvas, rack, top, groups, placed, okey, marks)
    tiles = [(place.tile, place.x, top + rack.tile_top(place.tier)) for place in placed]
    if new_tile:
        tiles.append((new_tile, rack.last_place, top + rack.tile_top(TIERS - 1)))
    # A lifted tile comes last, since its ring overlaps its neighbours.
    for index in sorted(range(len(tiles)), key=lambda at: at in (marks.marked, marks.asked)):
        tile, x, y = tiles[index]
        if index in (marks.asked, marks.marked):
            y -= _LIFT
            _draw_lifted(canvas, rack, tile, okey, x, y, asked=index == marks.asked)
        elif index == len(placed):
            ink, mark = (Ink.MINT, shapes.tick) if marks.new_fits else (Ink.GOLD, shapes.plus)
            draw_last_place(canvas, rack, top, tile, okey, ink, mark)
        else:
            canvas.paste(tile_sprite(tile, okey, rack.tile), x, y)
        if tile in marks.fit_table:
            canvas.centre(shapes.badge(*FITS_TABLE), x + rack.tile - 15, y + height - 2)


def _underline(
    canvas: Canvas,
    rack: Rack,
    top: int,
    groups: Sequence[Group],
    placed: Sequence[TilePlace],
    okey: Tile,
    marks: Marks,
) -> None:
    """Draw a line and the points under each complete group, and an arrow where a group goes on."""
    last_tier, height = {place.group: place.tier for place in placed}, height_of(rack.tile)
    for (tier, index), together in groupby(placed, lambda place: (place.tier, place.group)):
        stretch, y = list(together), top + rack.tile_top(tier)
        line = Box(stretch[0].x + 4, y + height + 10, len(stretch) * rack.pitch - 10, 8)
        complete = marks.melds and groups[index].complete
        if complete:
            canvas.panel(line, 4, Ink.MINT, Ink.WOOD)
        if tier < last_tier[index]:
            ink = Ink.MINT if complete else Ink.WOOD_LIGHT
            onward = shapes.icon(shapes.rightward, 32, ink, Ink.WOOD_DARK)
            canvas.centre(onward, line.right + 20, y + height // 2)
        elif complete and marks.points and (points := _points(groups[index].tiles, okey)):
            label = Box(line.x - 4, y + height + 3, 52, 30)
            canvas.panel(label, 10, Ink.MINT, Ink.WOOD)
            canvas.write(str(points), *label.middle, Style(32, Ink.PANEL, Ink.MINT, "Black"))


@lru_cache(maxsize=2048)
def _points(tiles: Tiles, okey: Tile) -> int:
    """Return the most that these tiles count as a meld in 101. A pair counts nothing."""
    return max(map(points_of, readings(tiles, okey, wrap=False)), default=0)


def _draw_ringed(
    canvas: Canvas, rack: Rack, tile: Tile, okey: Tile, x: int, y: int, ink: Ink
) -> None:
    canvas.paste(tile_sprite(tile, okey, rack.tile), x, y)
    canvas.paste(ring(rack.tile + 12, height_of(rack.tile) + 12, ink), x - 6, y - 6)


def _draw_lifted(
    canvas: Canvas, rack: Rack, tile: Tile, okey: Tile, x: int, y: int, *, asked: bool
) -> None:
    look = (shapes.query, Ink.RED, Ink.IVORY) if asked else (shapes.arrow_up, Ink.SKY, Ink.PANEL)
    _draw_ringed(canvas, rack, tile, okey, x, y, look[1])
    canvas.centre(shapes.badge(*look), x + rack.tile // 2, y + height_of(rack.tile) + 21)


def draw_last_place(
    canvas: Canvas, rack: Rack, top: int, tile: Tile, okey: Tile, ink: Ink, mark: shapes.Shape
) -> None:
    """Stand a ringed tile in the place that is kept for the new one."""
    y = top + rack.tile_top(TIERS - 1)
    _draw_ringed(canvas, rack, tile, okey, rack.last_place, y, ink)
    canvas.centre(shapes.badge(mark, ink), rack.last_place + rack.tile + 6, y - 4)
