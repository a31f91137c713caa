"""A server's open lobbies and running matches."""

from typing import NamedTuple

from discord import ButtonStyle

from okeybot.chat.ui.options import summary
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Item, Screen, beside, button, dotted, lines, link, row
from okeybot.chat.ui.words import list_names
from okeybot.features.lobby.actions import CallMe, Join, QuickJoin, ShowTables, StartTable
from okeybot.paging import Page
from okeybot.tables import Person, Role, Stage, TableInfo
from okeybot.tables.lobby import chosen_options
from okeybot.text import Translator

TABLES_A_PAGE = 3


class Listed(NamedTuple):
    info: TableInfo
    url: str


def tables_screen(page: Page[Listed], viewer: Person, called: bool, _: Translator) -> Screen:
    tip = _("**Call me** gets you a mention when a lobby here calls for players.")
    if called and viewer.invitations:
        tip = _("You get a mention when a lobby here calls for players.")
    elif called:
        tip = _("No call reaches you while invitations are off in `/okey settings`.")
    switch = _("Stop calling me") if called else _("Call me")
    return Screen(
        lines("### " + _("Tables in this server"), tell_page(page, _)),
        *(_entry(info, url, viewer.id, _) for info, url in page.items),
        None if page.items else _("There is no table to join or watch just now."),
        row(*page_buttons(page, ShowTables, _)),
        row(
            button(_("Quick join"), QuickJoin(), ButtonStyle.success),
            button(_("New table"), StartTable()),
        ),
        beside(f"-# {tip}", button(switch, CallMe(not called))),
    )


def _entry(info: TableInfo, url: str, viewer_id: int, _: Translator) -> Item:
    role = person.role if (person := info.person(viewer_id)) else None
    if role is Role.SEATED:
        state, offer = "🙂 " + _("Your table"), link(_("Go to the table"), url)
    elif info.stage is not Stage.LOBBY:
        state, offer = "▶️ " + _("Playing"), link(_("Watch"), url)
    else:
        free = _.ngettext("{count} free seat", "{count} free seats", len(info.free_seats))
        state = "✉️ " + _("You are invited") if role is Role.INVITED else f"🪑 {free}"
        offer = button(_("Join"), Join(info.id))
    text = lines(
        f"**{summary(chosen_options(info), _)}**",
        list_names(info, info.people()),
        "-# " + dotted(state, f"<#{info.channel_id}>"),
    )
    return beside(text, offer)
