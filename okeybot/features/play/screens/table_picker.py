"""Asking someone who sits at several tables which one they mean."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from okeybot.chat.actions import MyRack
from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, Screen, beside, button, choice, countdown, lines, menu
from okeybot.chat.ui.table_names import introduce, table_name
from okeybot.chat.ui.words import raw_name
from okeybot.features.play.actions import End, Leave
from okeybot.rules import GAMES
from okeybot.tables import Table, TableInfo
from okeybot.tables.play import awaited
from okeybot.text import Translator


def racks_screen(tables: Sequence[Table], person_id: int, _: Translator) -> Screen:
    return _own_tables(tables, person_id, _("My rack"), MyRack, _)


def leaving_screen(tables: Sequence[Table], person_id: int, _: Translator) -> Screen:
    return _own_tables(tables, person_id, _("Leave"), Leave, _)


def _own_tables(
    tables: Sequence[Table], who: int, label: str, does: Callable[[int], Action], _: Translator
) -> Screen:
    parts: list[Item] = []
    for table in tables:
        if mine := who in awaited(table):
            state = "▶️ " + _("Waiting for you")
            state += f" · {countdown(table.deadline)}" if table.deadline else ""
        else:
            state = "⏳ " + (_("Waiting for the others") if table.match else _("Not started yet"))
        game = _(GAMES[table.info.options.game].title)
        leads = does is MyRack and not parts
        style = ButtonStyle.primary if mine and leads else ButtonStyle.secondary
        text = lines(introduce(table.info, _), f"-# {game} · {state}")
        parts.append(beside(text, button(label, does(table.id), style)))
    return Screen("### " + _("Your tables"), *parts)


def closing_screen(tables: Sequence[TableInfo], _: Translator) -> Screen:
    choices = (
        choice(
            ", ".join(raw_name(info, each) for each in info.people()),
            End(info.id),
            more=table_name(info, _),
        )
        for info in tables[:25]
    )
    return Screen(_("Which table?"), menu("end", _("Close a table"), choices))
