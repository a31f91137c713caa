"""The tutorial: a scripted hand on the real rack screen. Its buttons carry all of its state."""

from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from okeybot.chat.marks import Marks
from okeybot.chat.screens.desk import Desk
from okeybot.chat.screens.games import GAME_SCREENS
from okeybot.chat.screens.parts import Picture, Screen, action, button, lines, row
from okeybot.chat.screens.rack import picture, status
from okeybot.chat.screens.words import name_tiles, plates
from okeybot.rules import Draw, Finish, Match, Move, SeatView, Take, Throw
from okeybot.store.values import Options, Sheet, Sitter, Stage
from okeybot.tables.table import Scene
from okeybot.text import N_, Translator
from okeybot.tiles import ALL_TILES, Tile, parse_tiles, without
from okeybot.tiles.names import tile_name

OPTIONS = Options(scoring="single", bots="easy", hints=False)
INDICATOR = Tile.Y5
RACK = parse_tiles("Y7 Y8 Y9  R2 R3 R5  R11 B11  K12 K13  B7 B7  B4 K6 Y1")
# In the order drawn. The three computers throw what they draw.
PILE = parse_tiles("B1 K9 R8  Y6  Y13 R9 Y11  K8 B5 Y3  F  B2 R7 K1")


class Step(NamedTuple):
    lesson: str
    task: Move | str  # a move, or what to sort by


STEPS = (
    Step(
        N_(
            "Be the first with 14 tiles in melds. One kind is the **run**: three or more in a "
            "row of one colour, like your yellow 7, 8 and 9. Whoever starts has a tile to spare."
        ),
        Throw(Tile.Y1),
    ),
    Step(
        N_(
            "The yellow 5 in the middle of the table is the **indicator**. The next number, "
            "yellow 6, is this hand's **okey**. Each turn begins with picking up a tile."
        ),
        Draw(),
    ),
    Step(
        N_(
            "You drew the okey! It stands for any tile, such as the red 4 that your red 2, 3 "
            "and 5 lack. Each turn ends with a throw."
        ),
        Throw(Tile.K6),
    ),
    Step(
        N_(
            "Instead of drawing, you may take the tile just thrown on your left. This yellow 11 "
            "goes well with your red 11 and blue 11."
        ),
        Take(),
    ),
    Step(
        N_(
            "One number in three or four different colours is a **set**, the other kind of meld. "
            "A new tile's button is green when the tile fits a meld."
        ),
        Throw(Tile.B4),
    ),
    Step(
        N_(
            "Your two blue 7s are a **pair**. Seven pairs finish a hand too, for double points, "
            "but pairs and melds never mix. See how many you have."
        ),
        "pairs",
    ),
    Step(N_("Only two, even with the okey. Pairs are worth trying from about five."), "runs"),
    Step(N_("The tile on your left is no use to you this time."), Draw()),
    Step(
        N_(
            "The clover is a **false joker**. It is not wild: it plays as a plain yellow 6, the "
            "okey's own face. That makes your yellow run longer."
        ),
        Throw(Tile.B7),
    ),
    Step(
        N_(
            "A run may end in a 1 after the 13, so **12-13-1** is a meld, though 13-1-2 is not. "
            "You hold the black 12 and 13, and look what was thrown."
        ),
        Take(),
    ),
    Step(
        N_("Fourteen tiles are in melds, with one to spare. The bot always spots that for you."),
        Finish(),
    ),
)


class Place(NamedTuple):
    """How far someone has come, and how their rack is sorted."""

    step: int = 0
    pairs: int = 0
    sorted_in: int = 0


@cache
def view_at(step: int) -> SeatView:
    rest = without(ALL_TILES, INDICATOR, *RACK, *PILE)
    match = Match.start(OPTIONS.rules, (INDICATOR, *RACK, *rest[:42], *PILE, *rest[42:]))
    for _lesson, task in STEPS[:step]:
        if isinstance(task, Move):
            match = match.play(0, task)
        while seat := match.turn:
            match = match.play(seat, Draw())
            assert match.hand.new_tile
            match = match.play(seat, Throw(match.hand.new_tile))
    return match.view(0)


def tutorial_screen(
    place: Place,
    name: str,
    marks: Marks,
    _: Translator,
    *,
    nudge: str = "",
    panel: tuple[str, ...] = (),
) -> Screen:
    sitters = (Sitter(0, name, seat=0),)
    sheet = Sheet(0, None, 0, _.language, OPTIONS, Stage.PLAYING, datetime.now(UTC), sitters)
    desk = Desk(
        GAME_SCREENS[OPTIONS.game],
        Scene(sheet, view_at(place.step)),
        marks,
        _,
        pairs=bool(place.pairs),
        sorted_in=bool(place.sorted_in),
        panel=panel,
        route=lambda does, _table, *details: action("tutorial-tap", *place, does, *details),
    )
    if desk.view.ending:
        return _last_screen(desk)
    step = STEPS[place.step]
    title = _("Tutorial, step {number} of {steps}", number=place.step + 1, steps=len(STEPS))
    task = _tell_task(step.task, desk)
    # Below the picture, so that a phone shows the lesson together with the buttons.
    teaching = lines(f"-# 🎓 {title}", _(step.lesson), nudge, f"👉 {task}")
    return Screen(status(desk), picture(desk), teaching, *desk.game.controls(desk))


def _tell_task(task: Move | str, desk: Desk) -> str:
    _ = desk.translator
    if isinstance(task, Throw):
        mark = desk.marks.text(task.tile, desk.view.okey)
        return _("Tap {mark} to throw the spare {tile}.", mark=mark, tile=tile_name(task.tile, _))
    labels: dict[Move | str, str] = {
        Draw(): _("Draw"),
        Take(): _("Take"),
        Finish(): _("Finish"),
        "pairs": _("Sort pairs"),
        "runs": _("Sort runs"),
    }
    return _("Tap **{button}**.", button=labels[task])


def _last_screen(desk: Desk) -> Screen:
    _, view = desk.translator, desk.view
    assert view.ending
    groups = "; ".join(name_tiles(group, view.okey, _) for group in view.ending.groups)
    png = desk.game.result_picture(view, plates(desk.scene.sheet, _), _)
    return Screen(
        "### 🎓 " + _("You have won your first hand!"),
        Picture("result.png", png, _("The winning rack: {tiles}.", tiles=groups)),
        _(
            "That was practice, and counts for nothing. Now play for real with `/okey start`, "
            "alone or with friends. Alone, **Hint** helps on every turn."
        ),
        row(button(_("How to play"), action("rules", OPTIONS.game))),
    )
