"""The end of a match."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from okeybot.pictures import shapes
from okeybot.pictures.canvas import CENTRE, MARGIN, WIDTH, Box, Canvas, Style
from okeybot.pictures.lettering import figure
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import ON_FELT, Plate, draw_name, told_apart
from okeybot.pictures.results import draw_sparkles, draw_title
from okeybot.rules import PublicView
from okeybot.text import Translator

MEDALS = {1: Ink.GOLD, 2: Ink.SILVER, 3: Ink.WOOD_LIGHT}
_HEIGHT, _FLOOR, _STEP = 680, 636, 36
_TALLY = 124


def places(view: PublicView) -> list[tuple[int, tuple[int, ...]]]:
    """Each side with its place, best first. Equal scores share the higher place."""
    sides = dict.fromkeys(view.rules.side(seat) for seat in view.rules.all_seats)
    standing = {side: view.rules.standing(view.scores[side[0]]) for side in sides}
    return sorted(
        (1 + sum(other > standing[side] for other in standing.values()), side) for side in sides
    )


def podium_picture(
    view: PublicView,
    plates: Sequence[Plate],
    _: Translator,
    ratings: Mapping[int, tuple[int, int]] = MappingProxyType({}),
    *,
    tally: Sequence[int] = (),
) -> bytes:
    """`ratings` has a seat's rating before and after the match; `tally`, its wins tonight."""
    canvas = Canvas.felt(_HEIGHT + _TALLY * bool(tally))
    ranked, plates = places(view), told_apart(plates)
    # Cut first, or a long name would push the rest of its sentence out of the picture.
    names = [plate.within(330, 46) for plate in plates]
    winners = [names[seat] for place, side in ranked if place == 1 for seat in side]
    if ranked[1][0] == 1:
        draw_title(canvas, _("The win is shared"))
    elif len(winners) == 2:
        draw_title(canvas, _("{one} and {other} win", one=winners[0], other=winners[1]))
    else:
        draw_title(canvas, _("{name} wins", name=winners[0]))
    if len(ranked) > 2:  # as on a real podium, the runner-up stands on the winner's left
        ranked[:2] = ranked[1], ranked[0]
    drop = _STEP if len(ranked) > 2 else 2 * _STEP
    pitch = (WIDTH - 2 * MARGIN) // len(ranked)
    for column, (place, side) in enumerate(ranked):
        height = 344 - drop * (place - 1)
        step = Box(MARGIN + column * pitch + 4, _FLOOR - height, pitch - 8, height)
        ground = _draw_step(canvas, step, place, view.scores[side[0]], _)
        room = step.width // len(side)
        for index, seat in enumerate(side):
            x = step.x + index * room + room // 2
            draw_name(
                canvas, plates[seat], x, step.y - 34, room - 8, ON_FELT,
                size=40, align=CENTRE, note=False,
            )  # fmt: skip
            if seat in ratings:
                _draw_rating(canvas, x, *ratings[seat], ground)
            if tally:
                _draw_wins(canvas, x, tally[seat])
    if tally:
        canvas.write(_("Wins tonight"), WIDTH // 2, _FLOOR + 50, Style(34, Ink.MUTED))
    canvas.panel(Box(MARGIN - 6, _FLOOR, WIDTH - 2 * MARGIN + 12, 18), 6, Ink.WOOD)
    return canvas.png()


def _draw_step(canvas: Canvas, step: Box, place: int, score: int, _: Translator) -> Ink:
    ground, x = MEDALS.get(place, Ink.MUTED), step.middle[0]
    canvas.panel(step, 18, ground)
    canvas.fill(step._replace(y=step.bottom - 18, height=18), ground)
    medal = Box.around(x, step.y + 38, 52, 52)
    canvas.pill(str(place), medal, Style(38, ground, Ink.PANEL, "Black"), ground)
    size = 84 if place == 1 else 62
    style = Style(size, Ink.PANEL, ground, "Black")
    canvas.write(figure(score), x, step.y + 68 + size // 2, style, step.width - 20)
    unit = _.ngettext("point", "points", abs(score))
    canvas.write(unit, x, step.y + 82 + size, Style(28, Ink.PANEL, ground), step.width - 20)
    if place == 1:
        canvas.centre(shapes.icon(shapes.crown, 96, Ink.GOLD, Ink.FELT), x, step.y - 112)
        draw_sparkles(canvas, x, step.y - 120, 66)
    return ground


def _draw_rating(canvas: Canvas, x: int, before: int, after: int, ground: Ink) -> None:
    text = f"{figure(after)} ({figure(after - before, signed=True)})"
    style = Style(32, Ink.MINT if after > before else Ink.IVORY, Ink.PANEL)
    canvas.pill(text, Box.around(x, _FLOOR - 34, 204, 48), style, ground)


def _draw_wins(canvas: Canvas, x: int, wins: int) -> None:
    box = Box.around(x, _FLOOR + 108, 140, 56)
    canvas.panel(box, 28, Ink.PANEL)
    crown = shapes.icon(shapes.crown, 38, Ink.GOLD if wins else Ink.CHALK, Ink.PANEL)
    canvas.centre(crown, x - 28, box.middle[1])
    canvas.write(str(wins), x + 26, box.middle[1], Style(42, Ink.IVORY, Ink.PANEL, "Black"), 60)
