"""Telling one table from another, for people who sit at several."""

from okeybot.chat.ui.parts import Screen, lines
from okeybot.chat.ui.words import list_names
from okeybot.tables import TableInfo
from okeybot.text import Translator


def table_name(info: TableInfo, _: Translator) -> str:
    if info.contest and not info.takes_seat:
        return _(info.contest.title)
    return _("Table {number}", number=str(info.id % 10_000).zfill(4))


def introduce(info: TableInfo, _: Translator) -> str:
    where = f"<#{info.channel_id}>" if info.server_id else ""
    parts = f"**{table_name(info, _)}**", list_names(info, info.people()), where
    return " · ".join(filter(None, parts))


def named(screen: Screen, info: TableInfo, _: Translator) -> Screen:
    """Put the table's name above a screen, unless it is the person's one live table."""
    if info.live:
        return screen
    first, *rest = screen.parts
    assert isinstance(first, str)
    return Screen(lines(f"-# {introduce(info, _)}", first), *rest, mention=screen.mention)
