"""What lies on the table in both games: the pile, the indicator and the discards."""

from okeybot.pictures import shapes
from okeybot.pictures.art import Sprite
from okeybot.pictures.canvas import WIDTH, Box, Canvas, Rim
from okeybot.pictures.palette import Ink
from okeybot.pictures.tiles import empty_place, height_of, pile_sprite, ring, tile_sprite
from okeybot.rules import Draw, PublicView, SeatView, Take, Throw


def _draw_stack(canvas: Canvas, top: Sprite, count: int, x: int, y: int, ground: Ink) -> Box:
    """Draw some tiles in their hollow: the top one, and the edges of those underneath."""
    width, height = top.image.size
    box = Box.around(x, y, width + 18, height + 22)
    canvas.panel(box, 16, Ink.WELL, ground)
    if count > 1:
        canvas.panel(Box(box.x + 9, box.y + height - 6, width, 20), 9, Ink.SAND, Ink.WELL)
    canvas.paste(top, box.x + 9, box.y + (9 if count > 1 else 11))
    return box


def tray(y: int, width: int) -> Box:
    """Return the box that sets the pile and the indicator apart from the discards."""
    return Box.around(WIDTH // 2, y, 3 * width + 116, height_of(width) + 40)


def draw_tray(canvas: Canvas, y: int, width: int) -> None:
    canvas.panel(tray(y, width), 22, Ink.WELL, rim=Rim(Ink.WOOD, 4))


def draw_pile(canvas: Canvas, view: PublicView, y: int, width: int) -> None:
    """Draw the pile on its tray, ringed when the viewer may draw."""
    x = tray(y, width).x + width // 2 + 22
    box = _draw_stack(canvas, pile_sprite(view.pile, width), view.pile, x, y, Ink.WELL)
    if isinstance(view, SeatView) and Draw() in view.moves:
        canvas.centre(ring(box.width + 4, box.height + 4, Ink.GOLD), x, y)


def draw_indicator(canvas: Canvas, view: PublicView, y: int, width: int) -> None:
    """Draw the indicator on its tray, and the okey that it makes."""
    x = tray(y, width).right - width - 40
    canvas.centre(tile_sprite(view.indicator, view.okey, width), x - width // 2 - 18, y)
    canvas.centre(shapes.icon(shapes.rightward, 22, Ink.MUTED, Ink.WELL), x, y)
    canvas.centre(tile_sprite(view.okey, view.okey, width), x + width // 2 + 18, y)


def draw_discard(canvas: Canvas, view: PublicView, seat: int, x: int, y: int, width: int) -> None:
    """Draw the top of a seat's discards, ringed when it is to be taken or thrown on."""
    thrown = view.discards[seat]
    top = tile_sprite(thrown[-1], view.okey, width) if thrown else empty_place(width)
    box = _draw_stack(canvas, top, len(thrown), x, y, Ink.FELT)
    if _may_take(view, seat):
        canvas.centre(ring(box.width + 4, box.height + 4, Ink.GOLD), x, y)
        if isinstance(view, SeatView):
            canvas.centre(shapes.badge(shapes.arrow_down, Ink.GOLD), box.right + 4, box.bottom - 24)
    elif _may_throw(view, seat):
        canvas.centre(ring(box.width + 4, box.height + 4, Ink.GOLD), x, y)
        canvas.centre(shapes.badge(shapes.arrow_right, Ink.GOLD), box.x - 4, box.bottom - 24)


def _may_take(view: PublicView, thrower: int) -> bool:
    on_offer = not (view.must_throw or view.ending) and thrower == view.rules.left_of(view.turn)
    return on_offer and (not isinstance(view, SeatView) or Take() in view.moves)


def _may_throw(view: PublicView, seat: int) -> bool:
    if not isinstance(view, SeatView) or seat != view.seat:
        return False
    return any(isinstance(move, Throw) for move in view.moves)
