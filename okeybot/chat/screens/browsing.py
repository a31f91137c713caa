"""What the leaderboard, statistics and history share: tabs, pages, and figures in words."""

from collections.abc import Callable
from typing import Any

from babel.numbers import format_percent
from discord import ButtonStyle

from okeybot.chat.codec import Action
from okeybot.chat.parts import Item, button, row
from okeybot.tables.records import Page
from okeybot.text import Translator


def tab(label: str, does: Action, *, chosen: bool) -> Item:
    return button(label, does, ButtonStyle.primary if chosen else ButtonStyle.secondary)


def scope_tabs(does: Callable[[str], Action], server_id: int | None, _: Translator) -> Item | None:
    """Someone's own figures are for this server, or with no `server_id` for everywhere."""
    return row(
        tab(_("This server"), does("here"), chosen=server_id is not None),
        tab(_("Everywhere"), does("everywhere"), chosen=server_id is None),
    )


def tell_scope(server_id: int | None, _: Translator) -> str:
    return _("In this server") if server_id else _("In every server and in DMs")


def page_buttons(page: Page[Any], does: Callable[[int], Action], _: Translator) -> list[Item]:
    if page.pages == 1:
        return []
    return [
        button(_("Previous"), does(page.number - 1), enabled=page.number > 0),
        button(_("Next"), does(page.number + 1), enabled=page.number + 1 < page.pages),
    ]


def tell_page(page: Page[Any], _: Translator) -> str | None:
    if page.pages == 1:
        return None
    return "-# " + _("Page {number} of {pages}", number=page.number + 1, pages=page.pages)


def dotted(*each: str | None) -> str:
    return " · ".join(filter(None, each))


def percent(part: int, whole: int, _: Translator) -> str:
    return format_percent(part / whole, locale=_.language.replace("-", "_")) if whole else "–"
