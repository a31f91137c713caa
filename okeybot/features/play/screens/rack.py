"""The rack: the one private message from which a whole match can be played."""

from itertools import takewhile

from okeybot.chat.ui.name_lists import tell_undrawable
from okeybot.chat.ui.parts import Part, Picture, Screen, countdown, dotted, lines
from okeybot.chat.ui.words import (
    describe_table,
    name_of,
    name_tiles,
    plates,
    raw_name,
    tell_turn,
    turns,
)
from okeybot.features.play.screens import arranging
from okeybot.features.play.screens.onlookers import tell_watchers
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.rack_menu import menu_panel, rack_menu
from okeybot.features.play.screens.votes import (
    tell_break,
    tell_leavers,
    tell_open_vote,
    watch_question,
)
from okeybot.features.talk.screens import tell_talk
from okeybot.pictures.discards import throws
from okeybot.players import hint
from okeybot.tables import Stage
from okeybot.tables.person import Tip


def rack_screen(ctx: RackContext) -> Screen:
    return Screen(status(ctx), picture(ctx), *_controls(ctx), rack_menu(ctx))


def _controls(ctx: RackContext) -> list[Part | None]:
    if ctx.arranging:
        return arranging.controls(ctx)
    return [*(menu_panel(ctx) or ctx.game.controls(ctx)), *watch_question(ctx)]


def status(ctx: RackContext) -> str:
    """Three lines: whose turn it is, what the others did, and a notice, a vote or a tip."""
    names = tell_undrawable(plates(ctx.scene.info, ctx.translator))
    return lines(_headline(ctx), f"-# {since_my_turn(ctx)}", _third_line(ctx), names)


def _headline(ctx: RackContext) -> str:
    _, view, scene = ctx.translator, ctx.view, ctx.scene
    if scene.info.stage is Stage.PAUSED:
        return "⏸️ " + _("Paused: tap any button to play on")
    if scene.info.break_until:
        return tell_break(scene.info, _)
    if ctx.me and ctx.me.away:
        return "💤 " + _("A computer plays for you: tap any button to come back")
    clock = countdown(scene.deadline) if scene.deadline else None
    if view.moves:
        return dotted(f"▶️ **{ctx.game.prompt(ctx)}**", clock)
    return dotted("⏳ " + _("{name} is playing", name=name_of(scene.info, view.turn)), clock)


def since_my_turn(ctx: RackContext) -> str:
    """Tell the turns played since the viewer's; until there is one, their own, or who starts."""
    _, view, info = ctx.translator, ctx.view, ctx.scene.info
    latest = turns(view, view.rules.seats + 1)
    ended = [turn for turn in latest if turn is not latest[-1] or turn[0].seat != view.turn]
    since = [*takewhile(lambda turn: turn[0].seat != view.seat, reversed(ended))][::-1]
    told = (tell_turn(info, turn, view.okey, ctx.emojis, _) for turn in since or ended[-1:])
    return dotted(*told) or _("{name} starts this hand", name=name_of(info, view.starter))


def _third_line(ctx: RackContext) -> str:
    _, view, info = ctx.translator, ctx.view, ctx.scene.info
    if ctx.viewing.notice:
        return tell_notice(ctx)
    if ctx.looks_at("hint") and info.options.hints:
        return f"💡 {hint(view, _)}"
    talk = tell_talk(ctx.company.talk, info, _)
    # A computer's greeting gives way to all else, and still has its bubble.
    spoken = talk if any(each.speaker for each in ctx.company.talk.remarks) else ""
    if urgent := dotted(_tell_mark(ctx), tell_open_vote(ctx)):
        return dotted(urgent, spoken)
    if (standing := ctx.game.standing(ctx)) or spoken:
        return dotted(_tell_drawn(ctx), standing, spoken)
    hand = _("Hand {number}", number=view.hand_number)
    footer = "-# " + dotted(hand, talk or tell_watchers(info, _) or ctx.game.footnote(ctx))
    leavers = tell_leavers(ctx.scene, _)
    return (leavers and f"-# {leavers}") or _tell_tip(ctx) or _tell_drawn(ctx) or footer


def tell_notice(ctx: RackContext) -> str:
    return ctx.viewing.notice and f"ℹ️ {ctx.viewing.notice}"


def _tell_mark(ctx: RackContext) -> str:
    _, own = ctx.translator, ctx.scene.layout
    if own.stop:
        return f"✋ {own.stop.say(_)}"
    if not own.marked:
        return ""
    tile = name_tiles([own.marked], ctx.view.okey, _)
    return "⏭️ " + _("Next turn: draw, throw {tile}", tile=tile)


def _tell_drawn(ctx: RackContext) -> str:
    _, tile = ctx.translator, ctx.view.new_tile
    if not (ctx.scene.layout.drawn and tile):
        return ""
    return "⚡ " + _("Drawn for you: {tile}", tile=name_tiles([tile], ctx.view.okey, _))


def _tell_tip(ctx: RackContext) -> str:
    _ = ctx.translator
    match ctx.viewing.tip:
        case Tip.QUICK_DRAW:
            return _("{drawn}, as the left tile was of no use.", drawn=_tell_drawn(ctx))
        case Tip.THROW_NEXT:
            return "🎓 " + _("Tap a tile while you wait, and I throw it on your turn.")
        case Tip.SORTING:
            return "🎓 " + _("To sort or arrange your rack: **More…**, **My tiles**.")
    return ""


def picture(ctx: RackContext) -> Picture:
    _, view, info = ctx.translator, ctx.view, ctx.scene.info
    groups, new_tile = ctx.game.pictured_tiles(ctx)
    named = "; ".join(name_tiles(group.tiles, view.okey, _) for group in groups)
    alt = [_("Your rack: {tiles}.", tiles=named)]
    if ctx.viewing.watching:
        alt = [f"{raw_name(info, view.seat)}: {named}."]
    if new_tile:
        alt.append(_("New tile: {tile}.", tile=name_tiles([new_tile], view.okey, _)))
    alt += ctx.game.describe_rack(ctx)
    if ctx.looks_at("discards"):
        alt += _describe_throws(ctx)
    else:
        alt.append(describe_table(info, view, _, ctx.game.describe_laid(info, view, _)))
    return Picture("rack.png", ctx.game.rack_picture(ctx, groups, new_tile), " ".join(alt))


def _describe_throws(ctx: RackContext) -> list[str]:
    _, described = ctx.translator, []
    for seat, thrown in enumerate(throws(ctx.view)):
        named = [(name_tiles([tile], ctx.view.okey, _), taken) for tile, taken in thrown]
        if tiles := ", ".join(_("{tile} (taken)", tile=n) if taken else n for n, taken in named):
            described.append(f"{raw_name(ctx.scene.info, seat)}: {tiles}.")
    return described
