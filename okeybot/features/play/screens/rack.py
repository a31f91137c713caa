"""The rack: the one private message from which a whole match can be played."""

from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import Picture, Screen, countdown, lines
from okeybot.chat.ui.words import (
    describe_table,
    name_of,
    name_tiles,
    plates,
    raw_name,
    tell_turn,
    tell_wall,
    turns,
)
from okeybot.features.play.screens import arranging
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.rack_menu import rack_menu
from okeybot.features.play.screens.votes import tell_break, tell_leavers, tell_votes
from okeybot.pictures.discards import throws
from okeybot.players import hint
from okeybot.tables import Role, Stage
from okeybot.tables.games import warning_for


def rack_screen(ctx: RackContext) -> Screen:
    controls = arranging.controls(ctx) if ctx.arranging else ctx.game.controls(ctx)
    return Screen(status(ctx), picture(ctx), *controls, rack_menu(ctx))


def status(ctx: RackContext) -> str:
    """Always as many lines, so that the buttons below stay where they are."""
    _, view, info = ctx.translator, ctx.view, ctx.scene.info
    latest = {turn[0].seat: turn for turn in turns(view, view.rules.seats)}

    def last_turn(seat: int) -> str:
        if seat == view.turn:
            return f"{name_of(info, seat)} …"
        if seat not in latest:
            return _("{name} has not played yet", name=name_of(info, seat))
        return tell_turn(info, latest[seat], view.okey, ctx.emojis, _)

    others = map(last_turn, view.rules.seats_from(view.seat)[1:])
    wants_hint = ctx.looks_at("hint") and info.options.hints
    notice = f"💡 {hint(view, _)}" if wants_hint else notice_of(ctx)
    hand = _("Hand {number}", number=view.hand_number)
    footer = f"{hand} · {summary(info.options, _, rules_only=True)}"
    if info.solo and ctx.scene.fingerprint:  # there is no public table to show it
        footer += f" · {tell_wall(ctx.scene, _)}"
    return lines(
        _headline(ctx),
        ctx.game.standing(ctx),
        *(f"-# {line}" for line in others),
        notice or f"-# {tell_leavers(ctx.scene, _) or footer}",
    )


def _headline(ctx: RackContext) -> str:
    _, view, scene = ctx.translator, ctx.view, ctx.scene
    if scene.info.stage is Stage.PAUSED:
        return "⏸️ " + _("Paused: tap any button to play on")
    clock = f" · {countdown(scene.deadline)}" if scene.deadline else ""
    if ctx.asked and (slip := warning_for(view, ctx.asked, assist=ctx.assist)):
        tile = ctx.emojis.text(ctx.asked.tile, view.okey)
        return f"⚠️ **{_(ctx.game.questions[slip], tile=tile)}**{clock}"
    if ctx.arranging:
        return f"↔️ **{arranging.prompt(ctx)}**{clock * bool(view.moves)}"
    if scene.info.break_until:
        return tell_break(scene.info, _)
    if ctx.me and ctx.me.away:
        return "💤 " + _("A computer plays for you: tap any button to come back")
    if view.moves:
        return f"▶️ **{ctx.game.prompt(ctx)}**{clock}"
    return "⏳ " + _("{name} is playing", name=name_of(scene.info, view.turn)) + clock


def notice_of(ctx: RackContext) -> str:
    """The answer to the last tap, or else what the bot does for them and the others want."""
    _, info = ctx.translator, ctx.scene.info
    if ctx.viewing.notice:
        return f"ℹ️ {ctx.viewing.notice}"
    request = ""
    if ctx.me and ctx.me.host and (asking := info.people(Role.ASKING)):
        name = name_of(info, asking[0])
        request = "🙋 " + _("{name} asks for a seat: answer in the menu below.", name=name)
    return " · ".join(filter(None, (_tell_aids(ctx), request, tell_votes(ctx.scene, _))))


def _tell_aids(ctx: RackContext) -> str:
    _, own, okey = ctx.translator, ctx.scene.layout, ctx.view.okey
    if own.stop:
        return f"✋ {own.stop.say(_)}"
    if own.marked:
        return "⏭️ " + _("Next turn: draw, throw {tile}", tile=name_tiles([own.marked], okey, _))
    if own.drawn and ctx.view.new_tile:
        return "⚡ " + _("Drawn for you: {tile}", tile=name_tiles([ctx.view.new_tile], okey, _))
    return ""


def picture(ctx: RackContext) -> Picture:
    _, view, info = ctx.translator, ctx.view, ctx.scene.info
    discards = ctx.looks_at("discards")
    shown = view, plates(info, _), ctx.groups, ctx.new_tile, ctx.fits, discards
    png = ctx.game.rack_picture(*shown, marked=ctx.raised, assist=ctx.assist, _=_)
    groups = "; ".join(name_tiles(group.tiles, view.okey, _) for group in ctx.groups)
    alt = [_("Your rack: {tiles}.", tiles=groups)]
    if ctx.new_tile:
        alt.append(_("New tile: {tile}.", tile=name_tiles([ctx.new_tile], view.okey, _)))
    if discards:
        alt += _describe_throws(ctx)
    else:
        alt.append(describe_table(info, view, _, ctx.game.describe_laid(info, view, _)))
    return Picture("rack.png", png, " ".join(alt))


def _describe_throws(ctx: RackContext) -> list[str]:
    _, described = ctx.translator, []
    for seat, thrown in enumerate(throws(ctx.view)):
        named = [(name_tiles([tile], ctx.view.okey, _), taken) for tile, taken in thrown]
        if tiles := ", ".join(_("{tile} (taken)", tile=n) if taken else n for n, taken in named):
            described.append(f"{raw_name(ctx.scene.info, seat)}: {tiles}.")
    return described
