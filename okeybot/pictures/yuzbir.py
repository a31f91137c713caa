"""The pictures of 101: the classic table, with the melds between it and the rack."""

from collections.abc import Sequence
from dataclasses import replace

from okeybot.pictures import shapes
from okeybot.pictures.canvas import LEFT, MARGIN, WIDTH, Box, Canvas, Style
from okeybot.pictures.discards import all_discards
from okeybot.pictures.laid import LAID_HEIGHT, LAID_WIDTH, draw_no_melds, laid_sprite
from okeybot.pictures.lettering import figure
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import Plate, Theme, told_apart
from okeybot.pictures.rack import FITS_TABLE, Marks, Rack, draw_rack
from okeybot.pictures.results import (
    CARD_HEIGHT,
    HEADING,
    draw_finisher,
    draw_scores,
    draw_sparkles,
    ending_of,
)
from okeybot.pictures.seats import draw_opening
from okeybot.pictures.sheet import PENALTIES
from okeybot.pictures.table import Layout, table_canvas
from okeybot.pictures.tiles import tile_sprite
from okeybot.rules import Draw, PublicView, SeatView, Take
from okeybot.rules.yuzbir.offers import Progress, penalised_throws
from okeybot.solver import Group
from okeybot.text import Translator, translator
from okeybot.tiles import Tile

MELDS = Box((WIDTH - LAID_WIDTH) // 2, 346, LAID_WIDTH, LAID_HEIGHT)
ABOVE_RACK = Layout(MELDS.bottom + 4, 178, 66, (57, 86), (174, 192), (252, 82), 180, yuzbir=True)
ALONE = ABOVE_RACK._replace(height=MELDS.bottom + 18)
PLAIN_RACK = Rack(66, 124, (24, 16, 10))
ASSISTED_RACK = PLAIN_RACK._replace(tier=132, foot=44)
_LINE = 40


def yuzbir_rack_picture(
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
    progress: Progress | None = None,
    _: Translator | None = None,
) -> bytes:
    """Draw the table and its melds from this seat, above its rack, as `rack_picture` does.

    With `assist`, the rack shows each meld's points, the tiles that fit the table (işlek), and the
    `progress` towards an opening.
    """
    if not assist and view.moves and not view.must_throw:
        view = replace(view, moves=(Draw(), Take()))  # or the ring would be a hint
    rack = ASSISTED_RACK if assist else PLAIN_RACK
    if discards:
        canvas = all_discards(view, told_apart(plates), ABOVE_RACK.height, rack, _)
    else:
        canvas = _table(view, plates, view.seat, rack)
    fitting = penalised_throws(view) - {view.okey} if assist else frozenset()
    marks = Marks(marked, asked, assist, assist and fits, points=assist, fit_table=fitting)
    draw_rack(canvas, rack, groups, view.okey, new_tile, marks)
    if assist:
        _draw_foot(canvas, progress, bool(fitting), _ or translator())
    return canvas.png()


def yuzbir_table_picture(view: PublicView, plates: Sequence[Plate]) -> bytes:
    """Draw the table and its melds as an onlooker sees them."""
    return _table(view, plates, 0).png()


def _table(
    view: PublicView, plates: Sequence[Plate], viewer: int, rack: Rack | None = None
) -> Canvas:
    plates = told_apart(plates)
    canvas = table_canvas(view, plates, viewer, ABOVE_RACK if rack else ALONE, rack)
    if view.laid:
        canvas.paste(laid_sprite(view.laid, view.okey, plates), MELDS.x, MELDS.y)
    else:
        draw_no_melds(canvas, MELDS.grown(-6))
    return canvas


def _draw_foot(canvas: Canvas, progress: Progress | None, fitting: bool, _: Translator) -> None:
    """Write how near the rack is to an opening, and what the mark on a fitting tile means."""
    y, right = canvas.image.height - 30, WIDTH - MARGIN
    if fitting:
        canvas.centre(shapes.badge(*FITS_TABLE), MARGIN + 16, y)
        canvas.write(_("Fits the table"), MARGIN + 40, y, Style(32, Ink.BLACK, Ink.WOOD), 300, LEFT)
    if progress is None:
        return
    points, points_needed, pairs, pairs_needed = progress
    in_pairs = _("{held} / {needed} pairs", held=pairs, needed=pairs_needed)
    for text, enough, width in (
        (f"{points} / {points_needed}", points >= points_needed, 200),
        (in_pairs, pairs >= pairs_needed, 210),
    ):
        ink, ground = (Ink.PANEL, Ink.MINT) if enough else (Ink.IVORY, Ink.WOOD_SHADE)
        canvas.pill(text, Box(right - width, y - 22, width, 44), Style(36, ink, ground), Ink.WOOD)
        right -= width + 12


def yuzbir_result_picture(view: PublicView, plates: Sequence[Plate], _: Translator) -> bytes:
    """Draw the end of a hand: the melds, where all of the finisher's tiles lie, and the scores."""
    ending, plates = ending_of(view), told_apart(plates)
    melds = laid_sprite(view.laid, view.okey, plates, ending.finisher)
    top = HEADING + (128 if ending.last else 0)
    extras = max(len(_extras(view, seat, _)) for seat in view.rules.all_seats)
    scores_top = top + (melds.image.height + 18 if view.laid else 0)
    card_height = CARD_HEIGHT + 46 + _LINE * extras
    canvas = Canvas.felt(scores_top + card_height + MARGIN)
    if ending.finisher is not None:
        draw_finisher(canvas, plates[ending.finisher], ending, _)
    elif ending.void:
        canvas.title(_("All four opened with pairs: no score"))
    else:
        canvas.title(_("The pile ran out: nobody finished"))
    if ending.last:
        canvas.centre(tile_sprite(ending.last, view.okey), WIDTH // 2, HEADING + 52)
        draw_sparkles(canvas, WIDTH // 2, HEADING + 52, 80)
    canvas.paste(melds, MELDS.x, top)
    cards = draw_scores(canvas, view, plates, scores_top, card_height)
    for seat, (card, theme) in enumerate(cards):
        _draw_reasons(canvas, card, theme, view, seat, _)
    return canvas.png()


def _extras(view: PublicView, seat: int, _: Translator) -> list[str]:
    """List what a seat scored besides its rack or its finish."""
    own = (line for line in view.points if line.seat == seat)
    penalty = sum(line.total for line in own if line.reason in PENALTIES)
    ending = ending_of(view)
    extras = [_("One turn ×2")] if ending.one_turn and seat == ending.finisher else []
    if penalty:
        extras.append(_("Penalty {points}", points=figure(penalty, signed=True)))
    return extras


def _draw_reasons(
    canvas: Canvas, card: Box, theme: Theme, view: PublicView, seat: int, _: Translator
) -> None:
    """Write under a score what the seat opened with, and what else it scored."""
    finisher, style = ending_of(view).finisher, Style(30, theme.faint, theme.ground)
    x, y, room = card.middle[0], card.y + CARD_HEIGHT + 13, card.width - 20
    if seat != finisher and finisher in view.rules.side(seat):
        canvas.write(_("Partner finished"), x, y, style, room)  # so its own rack costs nothing
    elif opening := view.openings[seat]:
        draw_opening(canvas, opening, Box.around(x, y, 120, 42), theme.ground)
    else:
        canvas.write(_("Not opened"), x, y, style, room)
    for number, extra in enumerate(_extras(view, seat, _), 1):
        canvas.write(extra, x, y + 4 + _LINE * number, style, room)
