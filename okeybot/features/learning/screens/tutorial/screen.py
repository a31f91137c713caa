"""A step of a guided hand: the rack, with a lesson and one thing to tap."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from discord import ButtonStyle, ui

from okeybot.chat.actions import ShowRules
from okeybot.chat.codec import Action, decode
from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.parts import Part, Picture, Screen, button, lines, row
from okeybot.chat.ui.words import name_tiles, plates
from okeybot.features.learning.actions import Practise
from okeybot.features.learning.screens.tutorial import classic, yuzbir
from okeybot.features.learning.screens.tutorial.script import NUMBER, TABLE, Script
from okeybot.features.lobby.actions import StartTable
from okeybot.features.play.actions import Look, PlayMove, Sort
from okeybot.features.play.screens.games import rack_context
from okeybot.features.play.screens.rack import picture
from okeybot.features.play.screens.rack_context import RackContext, Viewing
from okeybot.features.play.screens.yuzbir.actions import LayAll, OpenWith, Panel
from okeybot.features.play.screens.yuzbir.moves import unpack
from okeybot.rules import LayOff, SeatView, Throw
from okeybot.rules.yuzbir import offers
from okeybot.tables import Participant, Person, Scene, Stage, TableInfo
from okeybot.tables.games import warning_for
from okeybot.tables.person import Sorting
from okeybot.tables.throw_warnings import ThrowWarning
from okeybot.text import Translator
from okeybot.tiles.names import tile_name

SCRIPTS: dict[str, Script] = {"classic": classic.SCRIPT, "101": yuzbir.SCRIPT}


def tutorial_screen(tapped: Practise, name: str, emojis: TileEmojis, _: Translator) -> Screen:
    script = next(each for each in SCRIPTS.values() if each.tap is type(tapped))
    at, nudge = _after(script, tapped, _)
    people, now = (Participant(0, name, seat=0),), datetime.now(UTC)
    info = TableInfo(
        TABLE, None, 0, _.language, script.options, Stage.PLAYING, now, people, solo=True
    )
    viewing = Viewing(
        settings=Person(0, sorting=Sorting.PAIRS if at.pairs else Sorting.RUNS),
        sorted_in=at.sorted_in,
        panel=tapped.action if isinstance(tapped.action, Look) else None,
        draft=_open_panel(script, at),
    )
    ctx = rack_context(Scene(info, script.view(at.step, at.laid), NUMBER), emojis, _, viewing)
    if ctx.view.ending:
        return _last_screen(ctx)
    step, controls = script.steps[at.step], ctx.game.controls(ctx)
    title = _("Tutorial, step {number} of {steps}", number=at.step + 1, steps=len(script.steps))
    task = _tell_task(step.task, controls, ctx)
    _play_here(controls, at)
    # The lesson replaces the status, and stands directly above the buttons that answer it.
    teaching = lines(f"-# 🎓 {title}", _(step.lesson), nudge, f"👉 {task}")
    return Screen(picture(ctx), teaching, *controls)


def _after(script: Script, tapped: Practise, _: Translator) -> tuple[Practise, str]:
    """Return where a tap leads, with a remark if it was not the one asked for."""
    step = min(tapped.step, len(script.steps) - 1)  # a button may outlive its script
    view, at = script.view(step, tapped.laid), replace(tapped, step=step)
    task = script.steps[step].task
    done = _same(tapped.action, task, view)
    match tapped.action:
        case Sort(by=by):
            step += done
            return script.tap(step, by == "pairs", script.view(step).must_throw), ""
        case _ if done:
            return script.tap(step + 1), ""  # in runs, as each lesson speaks of the rack
        case OpenWith() if isinstance(task, OpenWith):
            word = _("That opens too. Here we go on with the opening that lays the most.")
            return script.tap(step + 1), f"🙂 {word}"
        case PlayMove(move=LayOff(tile=tile)) if isinstance(task, LayAll):
            more = len(offers.lay_offs(view)) > 1
            return script.tap(step, laid=str(tile)) if more else script.tap(step + 1), ""
        case PlayMove(move=move) if move == Throw(view.okey):
            return at, "🙂 " + _("Keep the okey: it stands for any tile that you lack.")
        case PlayMove(move=move) if warning_for(view, move) is ThrowWarning.PENALTY:
            return at, "🙂 " + _("That tile fits the table, and would have cost you 101.")
        case PlayMove() | OpenWith() | LayAll():
            return at, "🙂 " + _("Not that one this time, and no harm done.")
    return at, ""


def _same(action: Action | None, task: Action, view: SeatView) -> bool:
    """Whether a tap does the task, whichever twin it is on and however its melds are ordered."""
    match action, task:
        case PlayMove(move=move), PlayMove(move=asked):
            return move == asked
        case OpenWith(melds=melds), OpenWith(melds=proposed):
            return set(unpack(melds, view.okey)) == set(unpack(proposed, view.okey))
    return action == task


def _open_panel(script: Script, at: Practise) -> Panel | None:
    """The panel that the learner chose, or else the one that the step before asked for."""
    before = script.steps[at.step - 1].task if at.step else None
    return next((each for each in (at.action, before) if isinstance(each, Panel)), None)


def _items(controls: list[Part | None]) -> Iterator[object]:
    return (item for each in controls if isinstance(each, ui.ActionRow) for item in each.children)


def _play_here(controls: list[Part | None], at: Practise) -> None:
    """Make each button and choice act in the tutorial, and not at a table."""
    for item in _items(controls):
        if isinstance(item, ui.Button) and item.custom_id:
            item.custom_id = str(replace(at, action=decode(item.custom_id)))
        for option in item.options if isinstance(item, ui.Select) else ():
            option.value = str(replace(at, action=decode(option.value)))


def _tell_task(task: Action, controls: list[Part | None], ctx: RackContext) -> str:
    _ = ctx.translator
    buttons = (item for item in _items(controls) if isinstance(item, ui.Button))
    label = next(
        (each.label for each in buttons if _same(decode(each.custom_id or ""), task, ctx.view)),
        None,
    )
    if label is None:  # they have changed the opening, or closed the panel
        label = _("Lay") if ctx.view.openings[0] else _("Open")
    elif isinstance(task, PlayMove) and isinstance(task.move, Throw):
        tile = task.move.tile
        mark = ctx.emojis.text(tile, ctx.view.okey)
        return _("Tap {mark} to throw the spare {tile}.", mark=mark, tile=tile_name(tile, _))
    return _("Tap **{button}**.", button=label)


def _last_screen(ctx: RackContext) -> Screen:
    _, view = ctx.translator, ctx.view
    assert view.ending
    groups = "; ".join(name_tiles(group, view.okey, _) for group in view.ending.groups)
    png = ctx.game.result_picture(view, plates(ctx.scene.info, _), _)
    return Screen(
        "### 🎓 " + _("You have won your first hand!"),
        Picture("result.png", png, _("The winning rack: {tiles}.", tiles=groups)),
        _("That was practice, and counts for nothing. Now play for real, alone or with friends."),
        row(
            button(_("Play"), StartTable(view.rules.game), ButtonStyle.success),
            button(_("How to play"), ShowRules(view.rules.game)),
        ),
    )
