"""Turning the pages of a long list."""

from collections.abc import Callable
from typing import Any

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, button
from okeybot.paging import Page
from okeybot.text import Translator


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
