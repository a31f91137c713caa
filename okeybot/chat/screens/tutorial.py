"""The tutorial: a scripted hand on the real rack screen. Its buttons carry all of its state."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from discord import ui

from okeybot.chat import actions
from okeybot.chat.codec import decode
from okeybot.chat.emojis import TileEmojis
from okeybot.chat.parts import Picture, Screen, button, lines, row
from okeybot.chat.screens.context import RackContext, Viewing
from okeybot.chat.screens.rack import picture, status
from okeybot.chat.screens.words import name_tiles, plates
from okeybot.rules import Draw, Finish, Match, Move, SeatView, Take, Throw
from okeybot.tables import Options, Participant, Scene, Stage, TableInfo
from okeybot.text import N_, Translator
from okeybot.tiles import ALL_TILES, Tile, parse_tiles, without
from okeybot.tiles.names import tile_name

OPTIONS = Options.of(scoring="single", bots="easy", hints=False)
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
    tapped: actions.Practise, name: str, emojis: TileEmojis, _: Translator
) -> Screen:
    at, nudge = _after(tapped, _)
    people, now = (Participant(0, name, seat=0),), datetime.now(UTC)
    info = TableInfo(0, None, 0, _.language, OPTIONS, Stage.PLAYING, now, people, solo=True)
    panel = tapped.action if isinstance(tapped.action, actions.Look) else None
    viewing = Viewing(at.pairs, at.sorted_in, panel=panel)
    ctx = RackContext(Scene(info, view_at(at.step)), emojis, _, viewing)
    if ctx.view.ending:
        return _last_screen(ctx)
    step = STEPS[at.step]
    title = _("Tutorial, step {number} of {steps}", number=at.step + 1, steps=len(STEPS))
    # Below the picture, so that a phone shows the lesson together with the buttons.
    teaching = lines(f"-# 🎓 {title}", _(step.lesson), nudge, f"👉 {_tell_task(step.task, ctx)}")
    controls = ctx.game.controls(ctx)
    for each in controls:
        for item in each.children if isinstance(each, ui.ActionRow) else ():
            if isinstance(item, ui.Button) and item.custom_id:  # it plays here, not at a table
                item.custom_id = str(replace(at, action=decode(item.custom_id)))
    return Screen(status(ctx), picture(ctx), teaching, *controls)


def _after(tapped: actions.Practise, _: Translator) -> tuple[actions.Practise, str]:
    """Where a tap leads, and a word if it was not the one asked for."""
    step = min(tapped.step, len(STEPS) - 1)  # a button may outlive its script
    task, at = STEPS[step].task, replace(tapped, step=step)
    match tapped.action:
        case actions.Sort(by=by):
            step += by == task
            return actions.Practise(step, by == "pairs", view_at(step).must_throw), ""
        case actions.Play(move=move) if move == task:
            return actions.Practise(step + 1), ""  # in runs, as each lesson speaks of the rack
        case actions.Play(move=move) if move == Throw(view_at(step).okey):
            return at, "🙂 " + _("Keep the okey: it stands for any tile that you lack.")
        case actions.Play():
            return at, "🙂 " + _("Not that one this time, and no harm done.")
    return at, ""


def _tell_task(task: Move | str, ctx: RackContext) -> str:
    _ = ctx.translator
    if isinstance(task, Throw):
        mark = ctx.emojis.text(task.tile, ctx.view.okey)
        return _("Tap {mark} to throw the spare {tile}.", mark=mark, tile=tile_name(task.tile, _))
    labels: dict[Move | str, str] = {
        Draw(): _("Draw"),
        Take(): _("Take"),
        Finish(): _("Finish"),
        "pairs": _("Sort pairs"),
        "runs": _("Sort runs"),
    }
    return _("Tap **{button}**.", button=labels[task])


def _last_screen(ctx: RackContext) -> Screen:
    _, view = ctx.translator, ctx.view
    assert view.ending
    groups = "; ".join(name_tiles(group, view.okey, _) for group in view.ending.groups)
    png = ctx.game.result_picture(view, plates(ctx.scene.info, _), _)
    return Screen(
        "### 🎓 " + _("You have won your first hand!"),
        Picture("result.png", png, _("The winning rack: {tiles}.", tiles=groups)),
        _(
            "That was practice, and counts for nothing. Now play for real with `/okey start`, "
            "alone or with friends. Alone, **Hint** helps on every turn."
        ),
        row(button(_("How to play"), actions.ShowRules(OPTIONS.game))),
    )
