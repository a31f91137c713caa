"""Telling one table from another, for people who sit at several."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from okeybot.chat import actions
from okeybot.chat.codec import Action
from okeybot.chat.parts import Screen, beside, button, choice, countdown, lines, menu
from okeybot.chat.screens.words import list_names, raw_name
from okeybot.rules import GAMES
from okeybot.tables import ContestKind, Table, TableInfo
from okeybot.tables.play import awaited
from okeybot.text import Translator


def table_name(info: TableInfo, _: Translator) -> str:
    if info.part_of(ContestKind.DAILY):
        return _("The daily deal")
    return _("Table {number}", number=str(info.id % 10_000).zfill(4))


def _introduce(info: TableInfo, _: Translator) -> str:
    where = f"<#{info.channel_id}>" if info.server_id else ""
    parts = f"**{table_name(info, _)}**", list_names(info, info.people()), where
    return " · ".join(filter(None, parts))


def named(screen: Screen, info: TableInfo, _: Translator) -> Screen:
    """A table beside the live one is named in each message. A rack has no room for a text more."""
    if info.live:
        return screen
    first, *rest = screen.parts
    assert isinstance(first, str)
    return Screen(lines(f"-# {_introduce(info, _)}", first), *rest, mention=screen.mention)


def racks_screen(tables: Sequence[Table], person_id: int, _: Translator) -> Screen:
    return _own_tables(tables, person_id, _("My rack"), actions.MyRack, _)


def leaving_screen(tables: Sequence[Table], person_id: int, _: Translator) -> Screen:
    return _own_tables(tables, person_id, _("Leave"), actions.Leave, _)


def _own_tables(
    tables: Sequence[Table], who: int, label: str, does: Callable[[int], Action], _: Translator
) -> Screen:
    parts = []
    for table in tables:
        if mine := who in awaited(table):
            state = "▶️ " + _("Waiting for you")
            state += f" · {countdown(table.deadline)}" if table.deadline else ""
        else:
            state = "⏳ " + (_("Waiting for the others") if table.match else _("Not started yet"))
        game = _(GAMES[table.info.options.game].title)
        style = ButtonStyle.primary if mine else ButtonStyle.secondary
        text = lines(_introduce(table.info, _), f"-# {game} · {state}")
        parts.append(beside(text, button(label, does(table.id), style)))
    return Screen("### " + _("Your tables"), *parts)


def closing_screen(tables: Sequence[TableInfo], _: Translator) -> Screen:
    choices = (
        choice(
            ", ".join(raw_name(info, each) for each in info.people()),
            actions.End(info.id),
            more=table_name(info, _),
        )
        for info in tables[:25]
    )
    return Screen(_("Which table?"), menu("end", _("Close a table"), choices))
