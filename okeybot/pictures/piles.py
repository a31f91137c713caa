"""What lies on the table in both games: the pile, the indicator and the discards."""

from collections.abc import Sequence

from okeybot.pictures import shapes
from okeybot.pictures.art import Sprite
from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import Plate, draw_card, draw_name, on_turn
from okeybot.pictures.tiles import empty_place, height_of, pile_sprite, ring, tile_sprite
from okeybot.rules import Draw, PublicView, SeatView, Take, Throw, left_of, seats_from

_THROWN_WIDTH, _THROWN_ROW, _THROWN_TO_A_ROW = 48, 72, 14


def _draw_stack(canvas: Canvas, top: Sprite, count: int, x: int, y: int) -> Box:
    """Some tiles in their hollow: the top one, and the edges of those underneath."""
    width, height = top.image.size
    box = Box.around(x, y, width + 18, height + 22)
    canvas.panel(box, 16, Ink.WELL)
    if count > 1:
        canvas.panel(Box(box.x + 9, box.y + height - 6, width, 20), 9, Ink.SAND, Ink.WELL)
    canvas.paste(top, box.x + 9, box.y + (9 if count > 1 else 11))
    return box


def draw_pile(canvas: Canvas, view: PublicView, x: int, y: int, width: int) -> None:
    box = _draw_stack(canvas, pile_sprite(view.pile, width), view.pile, x, y)
    if isinstance(view, SeatView) and Draw() in view.moves:
        canvas.centre(ring(box.width + 4, box.height + 4, Ink.GOLD), x, y)


def draw_indicator(canvas: Canvas, view: PublicView, x: int, y: int, width: int) -> None:
    """The indicator, and the okey that it makes."""
    canvas.panel(Box.around(x, y, 2 * width + 56, height_of(width) + 22), 16, Ink.WELL)
    canvas.centre(tile_sprite(view.indicator, view.okey, width), x - width // 2 - 18, y)
    canvas.centre(shapes.icon(shapes.rightward, 22, Ink.MUTED, Ink.WELL), x, y)
    canvas.centre(tile_sprite(view.okey, view.okey, width), x + width // 2 + 18, y)


def draw_discard(canvas: Canvas, view: PublicView, seat: int, x: int, y: int, width: int) -> None:
    """The top of a seat's discards, ringed when a tile is to be taken from it or thrown on it."""
    thrown = view.discards[seat]
    top = tile_sprite(thrown[-1], view.okey, width) if thrown else empty_place(width)
    box = _draw_stack(canvas, top, len(thrown), x, y)
    if _may_take(view, seat):
        canvas.centre(ring(box.width + 4, box.height + 4, Ink.GOLD), x, y)
        if isinstance(view, SeatView):
            canvas.centre(shapes.badge(shapes.arrow_down, Ink.GOLD), box.right + 4, box.bottom - 24)
    elif _may_throw(view, seat):
        canvas.centre(ring(box.width + 4, box.height + 4, Ink.GOLD), x, y)
        canvas.centre(shapes.badge(shapes.arrow_right, Ink.GOLD), box.x - 4, box.bottom - 24)


def _may_take(view: PublicView, thrower: int) -> bool:
    on_offer = not (view.must_throw or view.ending) and thrower == left_of(view.turn)
    return on_offer and (not isinstance(view, SeatView) or Take() in view.moves)


def _may_throw(view: PublicView, seat: int) -> bool:
    if not isinstance(view, SeatView) or seat != view.seat:
        return False
    return any(isinstance(move, Throw) for move in view.moves)


def all_discards(view: SeatView, plates: Sequence[Plate], rack: int) -> Canvas:
    """Every seat's discards, oldest first, to stand above a rack. The viewer's come last."""
    rows = [max(1, -(-len(thrown) // _THROWN_TO_A_ROW)) for thrown in view.discards]
    canvas, y = Canvas.felt(26 + _THROWN_ROW * sum(rows), rack), 20
    pitch = _THROWN_WIDTH + 2
    left = WIDTH - MARGIN - _THROWN_TO_A_ROW * pitch
    for seat in seats_from(view.seat + 1):
        card = Box(MARGIN - 4, y, left - MARGIN - 8, _THROWN_ROW * rows[seat] - 8)
        theme = draw_card(canvas, card, view, seat, on_turn(view, seat))
        draw_name(canvas, plates[seat], card.x + 20, y + 32, card.width - 32, theme, note=False)
        sprites = [tile_sprite(tile, view.okey, _THROWN_WIDTH) for tile in view.discards[seat]]
        for index, sprite in enumerate(sprites or [empty_place(_THROWN_WIDTH)]):
            row, column = divmod(index, _THROWN_TO_A_ROW)
            canvas.paste(sprite, left + column * pitch, y + row * _THROWN_ROW)
        y += _THROWN_ROW * rows[seat]
    return canvas
