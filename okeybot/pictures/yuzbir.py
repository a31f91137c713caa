"""The pictures of 101. Seats and piles draw together at the top, to leave room for the melds."""

from collections.abc import Sequence

from okeybot.pictures import shapes
from okeybot.pictures.canvas import LEFT, MARGIN, WIDTH, Box, Canvas, Style
from okeybot.pictures.laid import draw_laid, meld_layout
from okeybot.pictures.palette import Ink
from okeybot.pictures.piles import all_discards, draw_discard, draw_indicator, draw_pile
from okeybot.pictures.plates import Plate, draw_card, draw_name, draw_score, on_turn
from okeybot.pictures.rack import draw_rack, rack_height
from okeybot.pictures.results import (
    CARD_HEIGHT,
    HEADING,
    draw_finisher,
    draw_scores,
    draw_sparkles,
    draw_title,
    ending_of,
)
from okeybot.pictures.tiles import tile_sprite
from okeybot.rules import Opening, PublicView, SeatView, seats_from
from okeybot.solver import Group
from okeybot.text import Translator
from okeybot.tiles import Tile

_TILE = 66
_UPPER, _LOWER = 77, 197
_SEATS_HEIGHT = 262


def yuzbir_rack_picture(
    view: SeatView,
    plates: Sequence[Plate],
    groups: Sequence[Group],
    new_tile: Tile | None = None,
    fits: bool = False,
    discards: bool = False,
) -> bytes:
    """The table from this seat, above its rack. `groups` holds every tile but `new_tile`."""
    # A rack that has been laid from gives up a tier to the melds on the table.
    tiers = 3 if sum(len(group.tiles) for group in groups) > 14 else 2
    rack = rack_height(tiers)
    canvas = all_discards(view, plates, rack) if discards else _table(view, plates, view.seat, rack)
    draw_rack(canvas, tiers, groups, view.okey, new_tile, fits)
    return canvas.png()


def yuzbir_table_picture(view: PublicView, plates: Sequence[Plate]) -> bytes:
    return _table(view, plates, 0).png()


def yuzbir_result_picture(view: PublicView, plates: Sequence[Plate], _: Translator) -> bytes:
    """A finisher's tiles all lie on the table, so that is shown in place of a rack."""
    ending, melds = ending_of(view), meld_layout(view.laid)
    top = HEADING + (128 if ending.last else 0)
    scores_top, card_height = top + melds.height + 18, CARD_HEIGHT + 46
    canvas = Canvas.felt(scores_top + card_height + MARGIN)
    if ending.finisher is not None:
        draw_finisher(canvas, plates[ending.finisher], ending, _)
    elif ending.void:
        draw_title(canvas, _("All four opened with pairs: no score"))
    else:
        draw_title(canvas, _("The pile ran out: nobody finished"))
    if ending.last:
        canvas.centre(tile_sprite(ending.last, view.okey), WIDTH // 2, HEADING + 52)
        draw_sparkles(canvas, WIDTH // 2, HEADING + 52, 80)
    draw_laid(canvas, view.laid, view.okey, melds, top, ending.finisher)
    cards = draw_scores(canvas, view, plates, scores_top, card_height)
    for (card, theme), opening in zip(cards, view.openings, strict=True):
        x, y = card.middle[0], card.bottom - 33
        if opening:
            _draw_opening(canvas, opening, Box.around(x, y, 120, 42), theme.ground)
        else:
            canvas.write(
                _("Not opened"), x, y, Style(30, theme.faint, theme.ground), card.width - 24
            )
    return canvas.png()


def _table(view: PublicView, plates: Sequence[Plate], viewer: int, rack: int = 0) -> Canvas:
    """Each seat beside its discards, which lie in the same corners as at the classic table."""
    melds = meld_layout(view.laid)
    canvas = Canvas.felt(_SEATS_HEIGHT + melds.height + (10 if rack else 22), rack)
    corners = (1, _LOWER), (1, _UPPER), (-1, _UPPER), (-1, _LOWER)
    for seat, (side, y) in zip(seats_from(viewer), corners, strict=True):
        card = Box.around(WIDTH // 2 + side * 349, y, 258, 110)
        theme = draw_card(canvas, card, view, seat, on_turn(view, seat))
        draw_name(canvas, plates[seat], card.x + 18, y - 25, card.width - 30, theme)
        draw_score(canvas, Box(card.x + 12, y + 3, 108, 42), view, seat, theme)
        if opening := view.openings[seat]:
            _draw_opening(canvas, opening, Box(card.right - 132, y + 3, 120, 42), theme.ground)
        draw_discard(canvas, view, seat, WIDTH // 2 + side * 170, y, _TILE)
    draw_indicator(canvas, view, WIDTH // 2, _UPPER, _TILE)
    draw_pile(canvas, view, WIDTH // 2, _LOWER, _TILE)
    draw_laid(canvas, view.laid, view.okey, melds, _SEATS_HEIGHT)
    return canvas


def _draw_opening(canvas: Canvas, opening: Opening, box: Box, ground: Ink) -> None:
    """Steps and so many points, or twin tiles and so many pairs."""
    shape, ink = (shapes.twins, Ink.PURPLE) if opening.pairs else (shapes.steps, Ink.CLOVER)
    y = box.middle[1]
    canvas.panel(box, 10, Ink.IVORY, ground)
    canvas.centre(shapes.icon(shape, 32, ink, Ink.IVORY), box.x + 27, y)
    value = f"×{opening.value}" if opening.pairs else str(opening.value)
    canvas.write(value, box.x + 53, y, Style(34, ink, Ink.IVORY, "Black"), box.width - 58, LEFT)
