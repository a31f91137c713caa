"""The rack: the one private message from which a whole match can be played."""

from okeybot.chat import actions
from okeybot.chat.parts import Choice, Item, Picture, Screen, choice, countdown, lines, menu, plain
from okeybot.chat.screens.context import RackContext
from okeybot.chat.screens.options import summary
from okeybot.chat.screens.words import (
    describe_table,
    name_of,
    name_tiles,
    plates,
    raw_name,
    tell_turn,
    turns,
)
from okeybot.players import hint
from okeybot.rules import PublicView, seats_from
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.tables import Role, Scene, Stage, TableInfo
from okeybot.tables.slips import slip_in
from okeybot.text import Translator


def rack_screen(ctx: RackContext) -> Screen:
    return Screen(status(ctx), picture(ctx), *ctx.game.controls(ctx), rack_menu(ctx))


def status(ctx: RackContext) -> str:
    """Always as many lines, so that the buttons below stay where they are."""
    _, view, info = ctx.translator, ctx.view, ctx.scene.info
    latest = {turn[0].seat: turn for turn in turns(view, 4)}

    def last_turn(seat: int) -> str:
        if seat == view.turn:
            return f"{name_of(info, seat)} …"
        if seat not in latest:
            return _("{name} has not played yet", name=name_of(info, seat))
        return tell_turn(info, latest[seat], view.okey, ctx.emojis, _)

    others = map(last_turn, seats_from(view.seat)[1:])
    notice = f"💡 {hint(view, _)}" if _wants_hint(ctx) else notice_of(ctx)
    hand = _("Hand {number}", number=view.hand_number)
    footer = f"-# {hand} · {summary(info.options, _, rules_only=True)}"
    if info.solo and ctx.scene.fingerprint:  # there is no public table to show it
        footer += f" · {tell_wall(ctx.scene, _)}"
    return lines(
        _headline(ctx),
        ctx.game.standing(ctx),
        *(f"-# {line}" for line in others),
        notice or footer,
    )


def _wants_hint(ctx: RackContext) -> bool:
    return ctx.looks_at("hint") and bool(ctx.scene.info.options.hints)


def _headline(ctx: RackContext) -> str:
    _, view, scene = ctx.translator, ctx.view, ctx.scene
    if scene.info.stage is Stage.PAUSED:
        return "⏸️ " + _("Paused: tap any button to play on")
    clock = f" · {countdown(scene.deadline)}" if scene.deadline else ""
    if ctx.asked and (slip := slip_in(view, ctx.asked)):
        return f"⚠️ **{_(ctx.game.questions[slip], tile=ctx.emojis.text(ctx.asked.tile, view.okey))}**{clock}"
    if (me := scene.info.in_seat(view.seat)) and me.away:
        return "💤 " + _("A computer plays for you: tap any button to come back")
    if view.moves:
        return f"▶️ **{ctx.game.prompt(ctx)}**{clock}"
    return "⏳ " + _("{name} is playing", name=name_of(scene.info, view.turn)) + clock


def notice_of(ctx: RackContext) -> str:
    """The answer to the last tap, or else what others at the table want from this person."""
    _, info = ctx.translator, ctx.scene.info
    if ctx.viewing.notice:
        return f"ℹ️ {ctx.viewing.notice}"
    if _hosts(ctx) and (asking := info.people(Role.ASKING)):
        name = plain(asking[0].name)
        return "🙋 " + _("{name} asks for a seat: answer in the menu below.", name=name)
    return tell_votes(info, _)


def tell_wall(scene: Scene[PublicView], _: Translator) -> str:
    return _("Wall `{fingerprint}`", fingerprint=scene.fingerprint[:SHOWN_DIGITS])


def tell_votes(info: TableInfo, _: Translator) -> str:
    if names := ", ".join(plain(person.name) for person in info.people() if person.wants_end):
        return "🏳️ " + _("Asking to stop: {names}. Use `/okey end` to agree.", names=names)
    return ""


def picture(ctx: RackContext) -> Picture:
    _, view, info = ctx.translator, ctx.view, ctx.scene.info
    discards = ctx.looks_at("discards")
    png = ctx.game.rack_picture(view, plates(info, _), ctx.groups, ctx.new_tile, ctx.fits, discards)
    groups = "; ".join(name_tiles(group.tiles, view.okey, _) for group in ctx.groups)
    alt = [_("Your rack: {tiles}.", tiles=groups)]
    if ctx.new_tile:
        alt.append(_("New tile: {tile}.", tile=name_tiles([ctx.new_tile], view.okey, _)))
    if discards:
        alt += (
            f"{raw_name(info, seat)}: {name_tiles(thrown, view.okey, _)}."
            for seat, thrown in enumerate(view.discards)
            if thrown
        )
    else:
        alt.append(describe_table(info, view, _, ctx.game.describe_laid(info, view, _)))
    return Picture("rack.png", png, " ".join(alt))


def rack_menu(ctx: RackContext) -> Item:
    _, info = ctx.translator, ctx.scene.info
    choices = [] if ctx.view.ending else ctx.game.menu_choices(ctx)
    if _hosts(ctx):
        choices += _requests(ctx)
    if ctx.viewing.in_dm and not info.solo:
        choices.append(
            choice(_("Move my rack to the channel"), actions.MoveRack(ctx.table, "channel"))
        )
    elif not info.solo:
        choices.append(choice(_("Move my rack to DMs"), actions.MoveRack(ctx.table, "dm")))
    choices.append(choice(_("How to play"), actions.ShowRules(info.options.game, table=info.id)))
    if len(info.people()) > 1:
        choices.append(_vote(ctx))
    choices.append(choice(_("Leave the table"), actions.Leave(ctx.table)))
    return menu(actions.RackMenu(ctx.table), _("More…"), choices)


def _vote(ctx: RackContext) -> Choice:
    _ = ctx.translator
    voters = [person.seat for person in ctx.scene.info.people() if person.wants_end]
    if ctx.view.seat in voters:
        return choice(_("Play on after all"), actions.PlayOn(ctx.table))
    return choice(
        _("Agree to stop") if voters else _("Ask to end the match"), actions.End(ctx.table)
    )


def _hosts(ctx: RackContext) -> bool:
    me = ctx.scene.info.in_seat(ctx.view.seat)
    return me is not None and me.host


def _requests(ctx: RackContext) -> list[Choice]:
    _ = ctx.translator
    return [
        choice(label, actions.AnswerRequest(ctx.table, person.id, answer))
        for person in ctx.scene.info.people(Role.ASKING)
        for label, answer in (
            (_("Give a seat: {name}", name=person.name), True),
            (_("Not now: {name}", name=person.name), False),
        )
    ]
