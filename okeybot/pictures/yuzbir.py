"""The pictures of 101. Seats and piles draw together at the top, to leave room for the melds."""

from collections.abc import Sequence
from dataclasses import replace

from okeybot.pictures import shapes
from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas, Style
from okeybot.pictures.discards import all_discards
from okeybot.pictures.laid import draw_laid, meld_layout
from okeybot.pictures.lettering import figure
from okeybot.pictures.palette import Ink
from okeybot.pictures.piles import draw_discard, draw_indicator, draw_pile
from okeybot.pictures.plates import (
    Plate,
    Theme,
    draw_card,
    draw_name,
    draw_score,
    on_turn,
    told_apart,
)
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
from okeybot.pictures.tiles import held_sprite, tile_sprite
from okeybot.rules import Draw, Opening, PublicView, Reason, SeatView, Take
from okeybot.solver import Group
from okeybot.text import Translator
from okeybot.tiles import Tile

_TILE = 66
_UPPER, _LOWER = 77, 197
_PLACES = {  # by the number of seats: each one's side of the picture and height, the viewer's first
    2: [(1, (_UPPER + _LOWER) // 2), (-1, (_UPPER + _LOWER) // 2)],
    3: [(1, _LOWER), (1, _UPPER), (-1, _LOWER)],
    4: [(1, _LOWER), (1, _UPPER), (-1, _UPPER), (-1, _LOWER)],
}
_SEATS_HEIGHT = 262
_LINE = 40
_NO_PENALTY = Reason.FINISH, Reason.RACK, Reason.NEVER_OPENED, Reason.PARTNER_FINISHED


def yuzbir_rack_picture(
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
    """As `rack_picture`, with the melds on the table."""
    if not assist and view.moves and not view.must_throw:
        view = replace(view, moves=(Draw(), Take()))  # or the ring would be a hint
    # A rack that has been laid from gives up a tier to the melds on the table.
    tiers = 3 if sum(len(group.tiles) for group in groups) > 14 else 2
    plates, rack = told_apart(plates), rack_height(tiers)
    canvas = (
        all_discards(view, plates, rack, _) if discards else _table(view, plates, view.seat, rack)
    )
    draw_rack(canvas, tiers, groups, view.okey, new_tile, fits=fits, marked=marked, assist=assist)
    return canvas.png()


def yuzbir_table_picture(view: PublicView, plates: Sequence[Plate]) -> bytes:
    return _table(view, told_apart(plates), 0).png()


def yuzbir_result_picture(view: PublicView, plates: Sequence[Plate], _: Translator) -> bytes:
    """A finisher's tiles all lie on the table, so that is shown in place of a rack."""
    ending, melds, plates = ending_of(view), meld_layout(view.laid), told_apart(plates)
    top = HEADING + (128 if ending.last else 0)
    extras = max(len(_extras(view, seat, _)) for seat in view.rules.all_seats)
    scores_top, card_height = top + melds.height + 18, CARD_HEIGHT + 46 + _LINE * extras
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
    for seat, (card, theme) in enumerate(cards):
        _draw_reasons(canvas, card, theme, view, seat, _)
    return canvas.png()


def _extras(view: PublicView, seat: int, _: Translator) -> list[str]:
    """What a seat scored besides its rack or its finish."""
    own = (line for line in view.points if line.seat == seat)
    penalty = sum(line.total for line in own if line.reason not in _NO_PENALTY)
    ending = ending_of(view)
    extras = [_("One turn ×2")] if ending.one_turn and seat == ending.finisher else []
    if penalty:
        extras.append(_("Penalty {points}", points=figure(penalty, signed=True)))
    return extras


def _draw_reasons(
    canvas: Canvas, card: Box, theme: Theme, view: PublicView, seat: int, _: Translator
) -> None:
    """Under a score: what the seat opened with, and what else it scored."""
    finisher, style = ending_of(view).finisher, Style(30, theme.faint, theme.ground)
    x, y, room = card.middle[0], card.y + CARD_HEIGHT + 13, card.width - 20
    if seat != finisher and finisher in view.rules.side(seat):
        canvas.write(_("Partner finished"), x, y, style, room)  # so its own rack costs nothing
    elif opening := view.openings[seat]:
        _draw_opening(canvas, opening, Box.around(x, y, 120, 42), theme.ground)
    else:
        canvas.write(_("Not opened"), x, y, style, room)
    for number, extra in enumerate(_extras(view, seat, _), 1):
        canvas.write(extra, x, y + 4 + _LINE * number, style, room)


def _table(view: PublicView, plates: Sequence[Plate], viewer: int, rack: int = 0) -> Canvas:
    """Each seat beside its discards, which lie in the same corners as at the classic table."""
    melds = meld_layout(view.laid)
    canvas = Canvas.felt(_SEATS_HEIGHT + melds.height + (10 if rack else 22), rack)
    places = _PLACES[view.rules.seats]
    for seat, (side, y) in zip(view.rules.seats_from(viewer), places, strict=True):
        card = Box.around(WIDTH // 2 + side * 337, y, 282, 110)
        theme = draw_card(canvas, card, view, seat, on_turn(view, seat))
        draw_name(canvas, plates[seat], card.x + 18, y - 25, card.width - 30, theme)
        draw_score(canvas, Box(card.x + 10, y + 3, 96, 42), view, seat, theme)
        canvas.paste(held_sprite(view.held[seat]), card.right - 62, y - 3)
        if opening := view.openings[seat]:
            _draw_opening(canvas, opening, Box(card.x + 111, y + 3, 104, 42), theme.ground)
        draw_discard(canvas, view, seat, WIDTH // 2 + side * 146, y, _TILE)
    draw_indicator(canvas, view, WIDTH // 2, _UPPER, _TILE)
    draw_pile(canvas, view, WIDTH // 2, _LOWER, _TILE)
    draw_laid(canvas, view.laid, view.okey, melds, _SEATS_HEIGHT)
    return canvas


def _draw_opening(canvas: Canvas, opening: Opening, box: Box, ground: Ink) -> None:
    """Steps and so many points, or twin tiles and so many pairs."""
    shape, ink = (shapes.twins, Ink.PURPLE) if opening.pairs else (shapes.steps, Ink.CLOVER)
    y = box.middle[1]
    canvas.panel(box, 10, Ink.IVORY, ground)
    canvas.centre(shapes.icon(shape, 30, ink, Ink.IVORY), box.x + 22, y)
    value = f"×{opening.value}" if opening.pairs else str(opening.value)
    canvas.write(
        value, (box.x + 38 + box.right) // 2, y, Style(34, ink, Ink.IVORY, "Black"), box.width - 46
    )
