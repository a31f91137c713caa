"""A table before its first deal, and after it has closed."""

from discord import ButtonStyle

from okeybot.chat.screens.options import option_menus, summary
from okeybot.chat.screens.parts import (
    Item,
    Screen,
    action,
    button,
    choice,
    lines,
    link,
    menu,
    note,
    plain,
    row,
)
from okeybot.chat.screens.words import CLOSINGS, COMPUTERS, LEVELS, url_of
from okeybot.rules import SEATS
from okeybot.store.values import Role, Sheet, Stage
from okeybot.tables.clock import SLOW_GAME
from okeybot.tables.table import people, sitter_in
from okeybot.text import Translator

SIDES = ("🔴", "🔵")


def lobby_screen(sheet: Sheet, _: Translator, *, clocks: bool) -> Screen:
    options = sheet.options
    order = sorted(SEATS, key=lambda seat: seat % 2) if options.partners else SEATS
    tip = _("Computers fill the empty seats when the host presses Start.")
    slow = _("A slow game is best played in DMs, where your rack waits for you.")
    return Screen(
        lines("## " + _("Okey table"), summary(options, _, clocks=clocks)),
        lines(*(_seat(sheet, seat, _) for seat in order), f"-# {tip}"),
        f"-# {slow}" if options.timer == SLOW_GAME else None,
        row(
            button(_("Join"), action("join", sheet.id), ButtonStyle.primary),
            button(_("Join in DMs"), action("join-dm", sheet.id)),
            button(_("Leave"), action("leave", sheet.id)),
        ),
        row(
            *(
                button(label, action("side", sheet.id, side), emoji=SIDES[side])
                for side, label in enumerate((_("Red side"), _("Blue side")))
                if options.partners
            )
        ),
        row(
            *_host_buttons(sheet, _),
            button(_("How to play"), action("rules", options.game)),
        ),
    )


def _seat(sheet: Sheet, seat: int, _: Translator) -> str:
    side = f"{SIDES[seat % 2]} " if sheet.options.partners else ""
    if (person := sitter_in(sheet, seat)) is None:
        level = _(LEVELS[sheet.options.bots])
        return f"{side}🪑 " + _("Free, or {name} ({level})", name=COMPUTERS[seat], level=level)
    name = f"**{plain(person.name)}**"
    return side + ("👑 " + _("{name}, host", name=name) if person.host else f"🙂 {name}")


def options_screen(sheet: Sheet, _: Translator) -> Screen:
    guests = [
        choice(f"{person.seat + 1}. {person.name}", action("remove", sheet.id, person.id))
        for person in people(sheet)
        if not person.host
    ]
    return Screen(
        "### " + _("Table options"),
        *option_menus(sheet.options, lambda *change: action("option", sheet.id, *change), _),
        menu(action("menu", "remove"), _("Remove someone"), guests) if guests else None,
        row(button(_("Start"), action("start", sheet.id), ButtonStyle.success)),
    )


def waiting_screen(sheet: Sheet, notice: str, _: Translator, *, host: bool) -> Screen:
    """The lobby may be out of sight, as after a rematch from DMs."""
    there = link(_("Go to the table"), url_of(sheet.server_id, sheet.channel_id))
    if host:
        text = _("You are the host. Press **Start** when everyone has joined.")
        return note(lines(text, notice), *_host_buttons(sheet, _), there)
    text = _("You have a seat. Your rack appears here when the host starts.")
    return note(lines(text, notice), there)


def _host_buttons(sheet: Sheet, _: Translator) -> list[Item]:
    return [
        button(_("Start"), action("start", sheet.id), ButtonStyle.success),
        button(_("Options"), action("options", sheet.id)),
    ]


def closed_screen(sheet: Sheet, _: Translator) -> Screen:
    return note(_(CLOSINGS[sheet.closed_because]))


def seatless_screen(sheet: Sheet, role: Role | None, _: Translator) -> Screen:
    """In place of the rack of someone who has left, or has yet to sit."""
    if sheet.stage is Stage.CLOSED and role is not Role.LEFT:
        return note(_("This table has closed: open a new one with `/okey start`."))
    if role is Role.ASKING:
        return note(_("I have asked the host to give you a computer's seat."))
    if role is Role.PROMISED:
        return note(_("You join at the next deal, and your rack will appear here."))
    return note(_("You have no seat at this table now. Open your own with `/okey start`."))
