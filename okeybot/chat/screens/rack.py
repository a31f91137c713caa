"""The rack: the one private message from which a whole match can be played."""

from okeybot.chat.screens.desk import Desk
from okeybot.chat.screens.options import summary
from okeybot.chat.screens.parts import (
    Choice,
    Item,
    Picture,
    Screen,
    action,
    choice,
    countdown,
    lines,
    menu,
    plain,
)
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
from okeybot.store.values import Role, Sheet, Stage
from okeybot.tables.table import Scene, is_away, people, sitter_in
from okeybot.text import Translator


def rack_screen(desk: Desk) -> Screen:
    return Screen(status(desk), picture(desk), *desk.game.controls(desk), rack_menu(desk))


def status(desk: Desk) -> str:
    """Always as many lines, so that the buttons below stay where they are."""
    _, view, sheet = desk.translator, desk.view, desk.scene.sheet
    latest = {turn[0].seat: turn for turn in turns(view, 4)}

    def last_turn(seat: int) -> str:
        if seat == view.turn:
            return f"{name_of(sheet, seat)} …"
        if seat not in latest:
            return _("{name} has not played yet", name=name_of(sheet, seat))
        return tell_turn(sheet, latest[seat], view.okey, desk.marks, _)

    others = map(last_turn, seats_from(view.seat)[1:])
    notice = f"💡 {hint(view, _)}" if _wants_hint(desk) else notice_of(desk)
    hand = _("Hand {number}", number=view.hand_number)
    footer = f"-# {hand} · {summary(sheet.options, _, rules_only=True)}"
    if sheet.server_id is None and desk.scene.fingerprint:  # there is no public table to show it
        footer += f" · {tell_wall(desk.scene, _)}"
    return lines(
        _headline(desk),
        desk.game.standing(desk),
        *(f"-# {line}" for line in others),
        notice or footer,
    )


def _wants_hint(desk: Desk) -> bool:
    return desk.panel == ("hint",) and bool(desk.scene.sheet.options.hints)


def _headline(desk: Desk) -> str:
    _, view, scene = desk.translator, desk.view, desk.scene
    if scene.sheet.stage is Stage.PAUSED:
        return "⏸️ " + _("Paused: tap any button to play on")
    clock = f" · {countdown(scene.deadline)}" if scene.deadline else ""
    if desk.asked:
        return f"⚠️ **{desk.game.question(view, desk.asked, _)}**{clock}"
    if (me := sitter_in(scene.sheet, view.seat)) and is_away(me):
        return "💤 " + _("A computer plays for you: tap any button to come back")
    if view.moves:
        return f"▶️ **{desk.game.prompt(desk)}**{clock}"
    return "⏳ " + _("{name} is playing", name=name_of(scene.sheet, view.turn)) + clock


def notice_of(desk: Desk) -> str:
    """The answer to the last tap, or else what others at the table want from this person."""
    _, sheet = desk.translator, desk.scene.sheet
    if desk.notice:
        return f"ℹ️ {desk.notice}"
    if _hosts(desk) and (asking := people(sheet, Role.ASKING)):
        name = plain(asking[0].name)
        return "🙋 " + _("{name} asks for a seat: answer in the menu below.", name=name)
    return tell_votes(sheet, _)


def tell_wall(scene: Scene[PublicView], _: Translator) -> str:
    return _("Wall `{fingerprint}`", fingerprint=scene.fingerprint[:SHOWN_DIGITS])


def tell_votes(sheet: Sheet, _: Translator) -> str:
    if names := ", ".join(plain(person.name) for person in people(sheet) if person.wants_end):
        return "🏳️ " + _("Asking to stop: {names}. Use `/okey end` to agree.", names=names)
    return ""


def picture(desk: Desk) -> Picture:
    _, view, sheet = desk.translator, desk.view, desk.scene.sheet
    discards = "discards" in desk.panel
    png = desk.game.rack_picture(
        view, plates(sheet, _), desk.groups, desk.new_tile, desk.fits, discards
    )
    groups = "; ".join(name_tiles(group.tiles, view.okey, _) for group in desk.groups)
    alt = [_("Your rack: {tiles}.", tiles=groups)]
    if desk.new_tile:
        alt.append(_("New tile: {tile}.", tile=name_tiles([desk.new_tile], view.okey, _)))
    if discards:
        alt += (
            f"{raw_name(sheet, seat)}: {name_tiles(thrown, view.okey, _)}."
            for seat, thrown in enumerate(view.discards)
            if thrown
        )
    else:
        alt.append(describe_table(sheet, view, _, desk.game.describe_laid(sheet, view, _)))
    return Picture("rack.png", png, " ".join(alt))


def rack_menu(desk: Desk) -> Item:
    _, sheet = desk.translator, desk.scene.sheet
    choices = [] if desk.view.ending else desk.game.menu_choices(desk)
    if _hosts(desk):
        choices += _requests(desk)
    if sheet.server_id and desk.in_dm:
        choices.append(choice(_("Move my rack to the channel"), desk.does("place", "channel")))
    elif sheet.server_id:
        choices.append(choice(_("Move my rack to DMs"), desk.does("place", "dm")))
    choices.append(choice(_("How to play"), action("rules", sheet.options.game)))
    if len(people(sheet)) > 1:
        choices.append(_vote(desk))
    choices.append(choice(_("Leave the table"), desk.does("leave")))
    return menu(desk.does("rack-menu"), _("More…"), choices)


def _vote(desk: Desk) -> Choice:
    _ = desk.translator
    voters = [person.seat for person in people(desk.scene.sheet) if person.wants_end]
    if desk.view.seat in voters:
        return choice(_("Play on after all"), desk.does("play-on"))
    return choice(_("Agree to stop") if voters else _("Ask to end the match"), desk.does("end"))


def _hosts(desk: Desk) -> bool:
    me = sitter_in(desk.scene.sheet, desk.view.seat)
    return me is not None and me.host


def _requests(desk: Desk) -> list[Choice]:
    _ = desk.translator
    return [
        choice(label, desk.does("request", person.id, answer))
        for person in people(desk.scene.sheet, Role.ASKING)
        for label, answer in (
            (_("Give a seat: {name}", name=person.name), "yes"),
            (_("Not now: {name}", name=person.name), "no"),
        )
    ]
