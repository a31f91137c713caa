"""A finished hand's costliest decisions, each with the rack as it was then."""

from collections.abc import Sequence
from dataclasses import replace

from okeybot.chat.marks import Marks
from okeybot.chat.screens.desk import Desk
from okeybot.chat.screens.games import GAME_SCREENS
from okeybot.chat.screens.parts import Part, Screen, lines
from okeybot.chat.screens.rack import picture
from okeybot.players import Lesson
from okeybot.rules import (
    Draw,
    Finish,
    Lay,
    LayOff,
    Move,
    Open,
    Pass,
    PutBack,
    SeatView,
    Show,
    Swap,
    Take,
    Throw,
)
from okeybot.store.values import Sheet
from okeybot.tables.table import Scene
from okeybot.text import N_, Translator

MOVES: dict[type[Move], str] = {
    Draw: N_("Draw"),
    Take: N_("Take {tile}"),
    Throw: N_("Throw {tile}"),
    Finish: N_("Finish"),
    Show: N_("Show indicator"),
    Pass: N_("Pass"),
    Open: N_("Open"),
    Lay: N_("Lay"),
    LayOff: N_("Lay off {tile}"),
    Swap: N_("Swap {tile} for the okey"),
    PutBack: N_("Put back"),
}


def review_screen(
    sheet: Sheet, hand_number: int, lessons: Sequence[Lesson], marks: Marks, _: Translator
) -> Screen:
    title = "### " + _("Review of hand {number}", number=hand_number)
    if not lessons:
        return Screen(lines(title, _("Well played: none of your moves cost you much.")))
    parts: list[Part] = [
        lines(title, "-# " + _("The costliest first, judged only on what you could see then."))
    ]
    for number, lesson in enumerate(lessons, 1):
        desk = Desk(GAME_SCREENS[sheet.options.game], Scene(sheet, lesson.view), marks, _)
        parts += [_tell(lesson, desk), replace(picture(desk), name=f"review{number}.png")]
    return Screen(*parts)


def _tell(lesson: Lesson, desk: Desk) -> str:
    _ = desk.translator
    return lines(
        "**" + _("Turn {number}", number=_turn_number(lesson.view)) + "**",
        "❌ " + _("Played: {move}", move=_name(lesson.played, desk)),
        "✅ " + _("Better: {move}", move=_name(lesson.better, desk)),
        lesson.reason,
    )


def _turn_number(view: SeatView) -> int:
    return 1 + sum(seat == view.seat and isinstance(move, Throw) for seat, move, _ in view.events)


def _name(move: Move, desk: Desk) -> str:
    tile = move.tile if isinstance(move, Throw | LayOff | Swap) else desk.view.left_tile
    mark = desk.marks.text(tile, desk.view.okey) if tile else ""
    return desk.translator(MOVES[type(move)], tile=mark)
