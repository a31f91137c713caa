"""The end of a hand: who finished and how, and what it did to the scores."""

from collections.abc import Sequence

from okeybot.pictures import shapes
from okeybot.pictures.canvas import CENTRE, LEFT, MARGIN, TITLE_Y, WIDTH, Box, Canvas, Style
from okeybot.pictures.lettering import figure
from okeybot.pictures.palette import Ink
from okeybot.pictures.piles import draw_indicator, draw_pile, draw_tray
from okeybot.pictures.plates import ON_FELT, Plate, Theme, draw_card, draw_name, told_apart
from okeybot.pictures.rack import CLASSIC_RACK, Marks, draw_last_place, draw_rack, places
from okeybot.pictures.tiles import TILE_WIDTH, tile_sprite
from okeybot.rules import Doubling, Ending, PublicView, Reason
from okeybot.solver import Group
from okeybot.text import N_, Translator

HEADING = 122
CARD_HEIGHT = 140
_SHOWING, _GAP = 52, 12
_DOUBLINGS = {
    Doubling.ELDEN: N_("Elden"),
    Doubling.PAIRS: N_("Pairs"),
    Doubling.OKEY: N_("Okey"),
    Doubling.COLOURED: N_("Coloured"),
}


def result_picture(view: PublicView, plates: Sequence[Plate], _: Translator) -> bytes:
    """Draw the end of a classic hand: the winning rack above the scores."""
    ending, plates = ending_of(view), told_apart(plates)
    showers = [line.seat for line in view.points if line.reason is Reason.SHOWING]
    middle = CLASSIC_RACK.height if ending.finisher is not None else 150
    scores_top = HEADING + middle + 20 + _SHOWING * len(showers)
    canvas = Canvas.felt(scores_top + CARD_HEIGHT + MARGIN)
    y = HEADING + middle // 2
    if ending.finisher is not None:
        draw_finisher(canvas, plates[ending.finisher], ending, _)
        _draw_winning_rack(canvas, view, ending)
    elif ending.void:
        canvas.title(_("The pile ran out: nobody finished"))
        draw_tray(canvas, y, TILE_WIDTH)
        draw_pile(canvas, view, y, TILE_WIDTH)
        draw_indicator(canvas, view, y, TILE_WIDTH)
    else:
        canvas.title(_("Showing the indicator ended the match"))
        for x in (WIDTH // 2 - 45, WIDTH // 2 + 45):
            canvas.centre(tile_sprite(view.indicator, view.okey), x, y)
        draw_sparkles(canvas, WIDTH // 2, y, 130)
    for seat in showers:
        showing = _("{name} showed the indicator", name=plates[seat].within(400, 36))
        canvas.write(showing, WIDTH // 2, scores_top - 34, Style(36), WIDTH - 2 * MARGIN)
    draw_scores(canvas, view, plates, scores_top)
    return canvas.png()


def ending_of(view: PublicView) -> Ending:
    if view.ending is None:
        raise ValueError("a hand has no result until it has ended")
    return view.ending


def _draw_winning_rack(canvas: Canvas, view: PublicView, ending: Ending) -> None:
    canvas.paste(CLASSIC_RACK.empty(), 0, HEADING)
    groups = [Group(tiles, True) for tiles in ending.groups]
    draw_rack(canvas, CLASSIC_RACK, groups, view.okey, None, Marks(), HEADING)
    if ending.last:
        draw_last_place(
            canvas, CLASSIC_RACK, HEADING, ending.last, view.okey, Ink.GOLD, shapes.crown
        )
        if sum(place.tier for place in places(groups, CLASSIC_RACK)) < 8:  # the lower tier has room
            draw_sparkles(canvas, WIDTH - 80, HEADING + 222, 78, (-1,), Ink.WOOD_DARK)


def draw_sparkles(
    canvas: Canvas,
    x: int,
    y: int,
    reach: int,
    sides: Sequence[int] = (-1, 1),
    ground: Ink = Ink.FELT,
) -> None:
    for out, down, size in ((0, -36, 36), (30, 2, 24), (4, 38, 28)):
        for side in sides:
            sparkle = shapes.icon(shapes.sparkle, size, Ink.GOLD, ground)
            canvas.centre(sparkle, x + side * (reach + out), y + down)


def _kind(ending: Ending, _: Translator) -> str:
    if ending.multiplier > 2:
        return " + ".join(_(word) for kind, word in _DOUBLINGS.items() if kind in ending.doublings)
    if ending.coloured:
        return _("Coloured indicator")
    if ending.elden:
        return _("Elden finish")
    if ending.pairs:
        return _("Pairs finish")
    return _("Okey finish") if ending.okey else _("Finished with melds")


def draw_finisher(canvas: Canvas, plate: Plate, ending: Ending, _: Translator) -> None:
    """Draw the heading: a crown and a name, then the kind of finish and what it multiplies."""
    doubled = ending.multiplier > 1
    kind, style = _kind(ending, _), Style(38, ground=Ink.PURPLE if doubled else Ink.PANEL)
    width = style.width(kind, 360) + (170 if doubled else 56)
    banner = Box(WIDTH - MARGIN - width, TITLE_Y - 32, width, 64)
    canvas.panel(banner, 32, style.ground)
    canvas.write(kind, banner.x + (68 if doubled else 28), TITLE_Y, style, 360, LEFT)
    if doubled:
        mark = shapes.star if ending.okey else shapes.twins if ending.pairs else shapes.sparkle
        canvas.centre(shapes.icon(mark, 38, Ink.GOLD, Ink.PURPLE), banner.x + 38, TITLE_Y)
        times = Box.around(banner.right - 46, TITLE_Y, 78, 50)
        gold = Style(38, Ink.PANEL, Ink.GOLD, "Black")
        canvas.pill(f"×{ending.multiplier}", times, gold, Ink.PURPLE)
    canvas.centre(shapes.icon(shapes.crown, 72, Ink.GOLD, Ink.FELT), 72, TITLE_Y)
    draw_name(canvas, plate, 124, TITLE_Y, banner.x - 140, ON_FELT, size=60, note=False)


def draw_scores(
    canvas: Canvas, view: PublicView, plates: Sequence[Plate], top: int, height: int = CARD_HEIGHT
) -> list[tuple[Box, Theme]]:
    """Draw a card for each seat with its score and this hand's change. Returns the cards."""
    finisher = ending_of(view).finisher
    long = any(abs(number) > 99 for number in (*view.scores, *view.changes))
    cards, pitch = [], (WIDTH - 2 * MARGIN + _GAP) // view.rules.seats
    for seat in view.rules.all_seats:
        card = Box(MARGIN + seat * pitch, top, pitch - _GAP, height)
        theme = draw_card(canvas, card, view, seat, finisher in view.rules.side(seat))
        cards.append((card, theme))
        x, y = card.middle[0], top + 96
        draw_name(
            canvas, plates[seat], x, top + 36, card.width - 16, theme, align=CENTRE, note=False
        )
        score, change = figure(view.scores[seat]), view.changes[seat]
        style = Style(42 if long else 58, theme.ink, theme.ground, "Black")
        if not change:
            canvas.write(score, x, y, style, 200)
            continue
        gained = view.rules.standing(change) > view.rules.standing(0)
        changed = Style(30 if long else 36, Ink.IVORY, Ink.CLOVER if gained else Ink.RED, "Black")
        pill = Box(x + 2, y - 24, 102, 48) if long else Box(x + 6, y - 24, 88, 48)
        canvas.write(score, x - 50, y, style, 104)
        canvas.pill(figure(change, signed=True), pill, changed, theme.ground)
    return cards
