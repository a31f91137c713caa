"""What lies on the table in both games: the pile, the indicator and the discards."""

from collections.abc import Sequence
from functools import lru_cache

from okeybot.pictures import shapes
from okeybot.pictures.art import Sprite
from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import Plate, draw_card, draw_name, on_turn
from okeybot.pictures.tiles import empty_place, height_of, pile_sprite, ring, tile_sprite
from okeybot.rules import Draw, PublicView, SeatView, Take, Throw, left_of, seats_from
from okeybot.tiles import Tile

_THROWN_WIDTH, _THROWN_ROW, _THROWN_TO_A_ROW = 48, 72, 14


def _well(width: int, height: int) -> Canvas:
    canvas = Canvas.blank(height, width)
    canvas.panel(Box(0, 0, width, height), 16, Ink.WELL)
    return canvas


@lru_cache(maxsize=512)  # 12 kB each
def _heap(top: Sprite, *, stacked: bool) -> Sprite:
    """Some tiles in their hollow: the top one, and the edges of those underneath."""
    width, height = top.image.size
    canvas = _well(width + 18, height + 22)
    if stacked:
        canvas.panel(Box(9, height - 6, width, 20), 9, Ink.SAND, Ink.WELL)
    canvas.paste(top, 9, 9 if stacked else 11)
    return Sprite(canvas.image)


@lru_cache(maxsize=128)  # 26 kB each
def _indicator(indicator: Tile, okey: Tile, width: int) -> Sprite:
    canvas = _well(2 * width + 56, height_of(width) + 22)
    x, y = canvas.image.width // 2, canvas.image.height // 2
    canvas.centre(tile_sprite(indicator, okey, width), x - width // 2 - 18, y)
    canvas.centre(shapes.icon(shapes.rightward, 22, Ink.MUTED, Ink.WELL), x, y)
    canvas.centre(tile_sprite(okey, okey, width), x + width // 2 + 18, y)
    return Sprite(canvas.image)


def draw_pile(canvas: Canvas, view: PublicView, x: int, y: int, width: int) -> None:
    heap = _heap(pile_sprite(view.pile, width), stacked=view.pile > 1)
    canvas.centre(heap, x, y)
    if isinstance(view, SeatView) and Draw() in view.moves:
        canvas.centre(ring(heap.image.width + 4, heap.image.height + 4, Ink.GOLD), x, y)


def draw_indicator(canvas: Canvas, view: PublicView, x: int, y: int, width: int) -> None:
    """The indicator, and the okey that it makes."""
    canvas.centre(_indicator(view.indicator, view.okey, width), x, y)


def draw_discard(canvas: Canvas, view: PublicView, seat: int, x: int, y: int, width: int) -> None:
    """The top of a seat's discards, ringed when a tile is to be taken from it or thrown on it."""
    thrown = view.discards[seat]
    top = tile_sprite(thrown[-1], view.okey, width) if thrown else empty_place(width)
    heap = _heap(top, stacked=len(thrown) > 1)
    canvas.centre(heap, x, y)
    if not (cue := _cue(view, seat)):
        return
    box, (ink, arrow) = Box.around(x, y, *heap.image.size), cue
    canvas.centre(ring(box.width + 4, box.height + 4, ink), x, y)
    if arrow:
        side = box.right + 4 if arrow is shapes.arrow_down else box.x - 4
        canvas.centre(shapes.badge(arrow, ink), side, box.bottom - 24)


def _cue(view: PublicView, thrower: int) -> tuple[Ink, shapes.Shape | None] | None:
    on_offer = not (view.must_throw or view.ending) and thrower == left_of(view.turn)
    if not isinstance(view, SeatView):
        return (Ink.GOLD, None) if on_offer else None
    if on_offer and Take() in view.moves:
        return Ink.GOLD, shapes.arrow_down
    if thrower == view.seat and any(isinstance(move, Throw) for move in view.moves):
        return Ink.GOLD, shapes.arrow_right
    return None


def all_discards(view: SeatView, plates: Sequence[Plate]) -> Canvas:
    """Every seat's discards, oldest first, to stand above a rack. The viewer's come last."""
    rows = [max(1, -(-len(thrown) // _THROWN_TO_A_ROW)) for thrown in view.discards]
    canvas, y = Canvas.felt(26 + _THROWN_ROW * sum(rows), bottom=False), 20
    pitch = _THROWN_WIDTH + 2
    left = WIDTH - MARGIN - _THROWN_TO_A_ROW * pitch
    for seat in seats_from(view.seat + 1):
        card = Box(MARGIN - 4, y, left - MARGIN - 8, _THROWN_ROW * rows[seat] - 8)
        look = draw_card(canvas, card, view, seat, on_turn(view, seat))
        draw_name(canvas, plates[seat], card.x + 20, y + 32, card.width - 32, look, note=False)
        sprites = [tile_sprite(tile, view.okey, _THROWN_WIDTH) for tile in view.discards[seat]]
        for index, sprite in enumerate(sprites or [empty_place(_THROWN_WIDTH)]):
            row, column = divmod(index, _THROWN_TO_A_ROW)
            canvas.paste(sprite, left + column * pitch, y + row * _THROWN_ROW)
        y += _THROWN_ROW * rows[seat]
    return canvas
