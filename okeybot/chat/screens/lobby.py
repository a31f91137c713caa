"""A table before its first deal, and after it has closed."""

from functools import partial

from discord import ButtonStyle

from okeybot.chat import actions
from okeybot.chat.names import COMPUTERS
from okeybot.chat.parts import Item, Screen, button, choice, lines, link, menu, note, plain, row
from okeybot.chat.screens.options import option_menus, summary
from okeybot.chat.screens.words import CLOSINGS, LEVELS, url_of
from okeybot.rules import SEATS
from okeybot.tables import Role, Stage, TableInfo
from okeybot.text import Translator

SLOW_GAME = 12 * 3600
SIDES = ("🔴", "🔵")


def lobby_screen(info: TableInfo, _: Translator, *, clocks: bool) -> Screen:
    options = info.options
    order = sorted(SEATS, key=lambda seat: seat % 2) if options.rules.partners else SEATS
    tip = _("Computers fill the empty seats when the host presses Start.")
    slow = _("A slow game is best played in DMs, where your rack waits for you.")
    return Screen(
        lines("## " + _("Okey table"), summary(options, _, clocks=clocks)),
        lines(*(_seat(info, seat, _) for seat in order), f"-# {tip}"),
        f"-# {slow}" if options.timer == SLOW_GAME else None,
        row(
            button(_("Join"), actions.Join(info.id), ButtonStyle.primary),
            button(_("Join in DMs"), actions.JoinInDms(info.id)),
            button(_("Leave"), actions.Leave(info.id)),
        ),
        row(
            *(
                button(label, actions.ChooseSide(info.id, side), emoji=SIDES[side])
                for side, label in enumerate((_("Red side"), _("Blue side")))
                if options.rules.partners
            )
        ),
        row(
            *_host_buttons(info, _),
            button(_("How to play"), actions.ShowRules(options.game, table=info.id)),
        ),
    )


def _seat(info: TableInfo, seat: int, _: Translator) -> str:
    side = f"{SIDES[seat % 2]} " if info.options.rules.partners else ""
    if (person := info.in_seat(seat)) is None:
        level = _(LEVELS[info.options.bots])
        return f"{side}🪑 " + _("Free, or {name} ({level})", name=COMPUTERS[seat], level=level)
    name = f"**{plain(person.name)}**"
    return side + ("👑 " + _("{name}, host", name=name) if person.host else f"🙂 {name}")


def options_screen(info: TableInfo, _: Translator) -> Screen:
    guests = [
        choice(f"{person.seat + 1}. {person.name}", actions.Remove(info.id, person.id))
        for person in info.people()
        if not person.host
    ]
    return Screen(
        "### " + _("Table options"),
        *option_menus(info.options, partial(actions.SetOption, info.id), _),
        menu("remove", _("Remove someone"), guests) if guests else None,
        row(button(_("Start"), actions.Start(info.id), ButtonStyle.success)),
    )


def waiting_screen(info: TableInfo, notice: str, _: Translator, *, host: bool) -> Screen:
    """The lobby may be out of sight, as after a rematch from DMs."""
    there = there_link(info, _)
    if host:
        text = _("You are the host. Press **Start** when everyone has joined.")
        return note(lines(text, notice), *_host_buttons(info, _), there)
    text = _("You have a seat. Your rack appears here when the host starts.")
    return note(lines(text, notice), there)


def there_link(info: TableInfo, _: Translator) -> Item:
    return link(_("Go to the table"), url_of(info.server_id, info.channel_id))


def which_table_screen(tables: list[TableInfo], _: Translator) -> Screen:
    choices = (
        choice(f"{n}. " + ", ".join(each.name for each in info.people()), actions.End(info.id))
        for n, info in enumerate(tables[:25], 1)
    )
    return Screen(_("Which table?"), menu("end", _("Close a table"), choices))


def _host_buttons(info: TableInfo, _: Translator) -> list[Item]:
    return [
        button(_("Start"), actions.Start(info.id), ButtonStyle.success),
        button(_("Options"), actions.ShowOptions(info.id)),
    ]


def closed_screen(info: TableInfo, _: Translator) -> Screen:
    return note(_(CLOSINGS[info.closed_because]))


def seatless_screen(info: TableInfo, role: Role | None, _: Translator) -> Screen:
    """In place of the rack of someone who has left, or has yet to sit."""
    if info.stage is Stage.CLOSED and role is not Role.LEFT:
        return note(_("This table has closed: open a new one with `/okey start`."))
    if role is Role.ASKING:
        return note(_("I have asked the host to give you a computer's seat."))
    if role is Role.PROMISED:
        return note(_("You join at the next deal, and your rack will appear here."))
    return note(_("You have no seat at this table now. Open your own with `/okey start`."))
