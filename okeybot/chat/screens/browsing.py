"""What the leaderboard, statistics and history share: tabs, pages, and figures in words."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from babel.numbers import format_percent
from discord import ButtonStyle

from okeybot.chat.codec import Action
from okeybot.chat.names import told_apart
from okeybot.chat.parts import Item, button, plain, row
from okeybot.tables.records import Page, Ranking
from okeybot.text import N_, Translator

COMPANY = {True: N_("With people"), False: N_("Against computers")}
RANKINGS = {Ranking.WINS: N_("By wins"), Ranking.RATING: N_("By rating")}
NAME_BYTES = 200  # so that twenty fit in a message; 32 emojis would take twice that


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


def bytes_of(text: str) -> int:
    """As Discord is sent it."""
    return len(json.dumps(text))


def listed_names(names: Iterable[str], _: Translator, most: int = NAME_BYTES) -> list[str]:
    """For a screen with many: none blank, none alike, and none too long."""
    return told_apart((_shortened(name, most) for name in names), _)


def names_by_id(
    people: Sequence[tuple[int | None, str | None]], _: Translator, most: int = NAME_BYTES
) -> list[str]:
    """Look-alikes are numbered by id, so that they keep their numbers when they change places."""
    order = sorted(range(len(people)), key=lambda place: people[place][0] or 0)
    names = listed_names((people[place][1] or "" for place in order), _, most)
    return [name for _place, name in sorted(zip(order, names, strict=True))]


def _shortened(name: str, most: int) -> str:
    while bytes_of(plain(name)) > most:
        name = name[:-2] + "…"
    return name
