"""The podium: at the end of a match, a tournament or a season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from okeybot.pictures import shapes
from okeybot.pictures.badges import MEDALS
from okeybot.pictures.canvas import MARGIN, WIDTH, Box, Canvas, Style
from okeybot.pictures.lettering import figure
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import Plate, draw_face, told_apart
from okeybot.pictures.results import draw_sparkles
from okeybot.rules import PublicView
from okeybot.text import Translator

_HEIGHT, _FLOOR, _TALLY, _NAME, _FACE = 720, 676, 124, 44, 96
_MOST_STEPS = 4


@dataclass(frozen=True)
class Winner:
    """A person or two partners on a step, with a figure and its unit: "14" and "points"."""

    place: int
    plates: Sequence[Plate]
    figure: str
    unit: str = ""


def places(view: PublicView) -> list[tuple[int, tuple[int, ...]]]:
    """List each side with its place, best first. Equal scores share the higher place."""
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
    tally: Mapping[int, int] = MappingProxyType({}),
) -> bytes:
    """Draw the podium of a match that has ended.

    `ratings` has a seat's rating before and after the match, and `tally` its wins tonight.
    """
    canvas = Canvas.felt(_HEIGHT + _TALLY * bool(tally))
    ranked, plates = places(view), told_apart(plates)
    canvas.title(_who_won(ranked, plates, _))
    steps = _steps([place for place, _side in ranked], 316)
    for (place, side), step in zip(ranked, steps, strict=True):
        score = view.scores[side[0]]
        unit = _.ngettext("point", "points", abs(score))
        ground = _draw_step(canvas, step, place, figure(score), unit, step.y)
        room = step.width // len(side)
        for index, seat in enumerate(side):
            x = step.x + index * room + room // 2
            _draw_face(canvas, plates[seat], x, step.y)
            _draw_name(canvas, plates[seat], x, step.y, room)
            if seat in ratings:
                _draw_rating(canvas, x, *ratings[seat], ground)
            if seat in tally:
                _draw_wins(canvas, x, tally[seat])
    _draw_floor(canvas)
    if tally:
        canvas.write(_("Wins tonight"), WIDTH // 2, _FLOOR + 50, Style(34, Ink.MUTED))
    return canvas.png()


def winners_picture(title: str, winners: Sequence[Winner]) -> bytes:
    """Draw a podium from plain values, best first."""
    if not 1 <= len(winners) <= _MOST_STEPS:
        raise ValueError(f"a podium has 1 to {_MOST_STEPS} steps")
    plates = iter(told_apart([plate for winner in winners for plate in winner.plates]))
    winners = [replace(each, plates=[next(plates) for _ in each.plates]) for each in winners]
    canvas = Canvas.felt(_HEIGHT)
    canvas.title(title)
    steps = _steps([winner.place for winner in winners], 276)
    for winner, step in zip(winners, steps, strict=True):
        top = step.y - _NAME * (len(winner.plates) - 1)
        _draw_step(canvas, step, winner.place, winner.figure, winner.unit, top)
        for index, plate in enumerate(winner.plates):
            aside = (_FACE + 16) * (2 * index + 1 - len(winner.plates)) // 2
            _draw_face(canvas, plate, step.middle[0] + aside, top)
            _draw_name(canvas, plate, step.middle[0], top + index * _NAME, step.width)
    _draw_floor(canvas)
    return canvas.png()


def _who_won(
    ranked: Sequence[tuple[int, tuple[int, ...]]], plates: Sequence[Plate], _: Translator
) -> str:
    if ranked[1][0] == 1:
        return _("The win is shared")
    # Cut first, or a long name would push the rest of its sentence out of the picture.
    names = [plates[seat].within(330, 46) for seat in ranked[0][1]]
    if len(names) == 2:
        return _("{one} and {other} win", one=names[0], other=names[1])
    return _("{name} wins", name=names[0])


def _steps(places: Sequence[int], tallest: int) -> list[Box]:
    """Place a step for each of these places."""
    columns, drop = list(range(len(places))), 72
    if len(places) > 2:  # as on a real podium, the runner-up stands on the winner's left
        columns[:2], drop = (1, 0), 28
    pitch = (WIDTH - 2 * MARGIN) // max(2, len(places))
    left = (WIDTH - pitch * len(places)) // 2
    heights = (tallest - drop * places.index(place) for place in places)
    return [
        Box(left + column * pitch + 4, _FLOOR - height, pitch - 8, height)
        for column, height in zip(columns, heights, strict=True)
    ]


def _draw_step(canvas: Canvas, step: Box, place: int, score: str, unit: str, top: int) -> Ink:
    """Draw a step and return its colour. The highest name stands on `top`, below the crown."""
    ground, x = MEDALS.get(place, Ink.MUTED), step.middle[0]
    canvas.panel(step, 18, ground)
    canvas.fill(step._replace(y=step.bottom - 18, height=18), ground)
    medal = Box.around(x, step.y + 38, 52, 52)
    canvas.pill(str(place), medal, Style(38, ground, Ink.PANEL, "Black"), ground)
    size = 84 if place == 1 else 62
    style = Style(size, Ink.PANEL, ground, "Black")
    canvas.write(score, x, step.y + 68 + size // 2, style, step.width - 20)
    canvas.write(unit, x, step.y + 82 + size, Style(28, Ink.PANEL, ground), step.width - 20)
    if place == 1:
        canvas.centre(shapes.icon(shapes.crown, 80, Ink.GOLD, Ink.FELT), x, top - 202)
        draw_sparkles(canvas, x, top - 204, 62)
    return ground


def _draw_face(canvas: Canvas, plate: Plate, x: int, foot: int) -> None:
    draw_face(canvas, plate, x, foot - 64 - _FACE // 2, _FACE, Ink.FELT)


def _draw_name(canvas: Canvas, plate: Plate, x: int, foot: int, room: int) -> None:
    canvas.write(plate.within(room - 8, 40), x, foot - 32, Style(40), room - 8)


def _draw_floor(canvas: Canvas) -> None:
    canvas.panel(Box(MARGIN - 6, _FLOOR, WIDTH - 2 * MARGIN + 12, 18), 6, Ink.WOOD)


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
