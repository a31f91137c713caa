"""A server's open lobbies and running matches."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from okeybot.chat.codec import Action
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import Part, Screen, beside, button, lines, link, row
from okeybot.chat.ui.words import list_names
from okeybot.features.lobby.actions import Join, QuickJoin, ShowTables, StartTable
from okeybot.tables import Stage, TableInfo
from okeybot.text import Translator

# For one page: a table takes three components, and a letter up to twelve bytes.
MOST_TABLES, MOST_BYTES = 8, 3400


class CallMe(Action, word="call-me"):
    wanted: bool


class Listed(NamedTuple):
    info: TableInfo
    url: str


def tables_screen(tables: Sequence[Listed], first: int, called: bool, _: Translator) -> Screen:
    first = first if first < len(tables) else 0
    entries, size = list[Part](), 0
    for info, url in tables[first : first + MOST_TABLES]:
        text = _describe(info, url, _)
        if (size := size + len(json.dumps(text))) > MOST_BYTES and entries:
            break
        join = button(_("Join"), Join(info.id), ButtonStyle.primary)
        entries.append(beside(text, join if info.stage is Stage.LOBBY else link(_("Watch"), url)))
    following = first + len(entries)
    tip = _("**Call me** gets you a mention when a lobby here calls for players.")
    if called:
        tip = _("You get a mention when a lobby here calls for players.")
    return Screen(
        "### " + _("Tables in this server"),
        *(
            entries
            or [_("There is no table to join or watch just now: open one with **New table**.")]
        ),
        row(
            button(_("More tables"), ShowTables(following)) if following < len(tables) else None,
            button(_("Back"), ShowTables()) if first else None,
        ),
        f"-# {tip}",
        row(
            button(_("Quick join"), QuickJoin(), ButtonStyle.success),
            button(_("New table"), StartTable()),
            button(_("Stop calling me") if called else _("Call me"), CallMe(not called)),
        ),
    )


def _describe(info: TableInfo, url: str, _: Translator) -> str:
    state = "▶️ " + _("Playing")
    if info.stage is Stage.LOBBY:
        free = _.ngettext("{count} free seat", "{count} free seats", len(info.free_seats))
        state = f"🪑 [{free}](<{url}>)"
    return lines(
        f"**{summary(info.options, _)}**",
        list_names(info, info.people()),
        f"-# {state} · <#{info.channel_id}>",
    )
