"""The rules for every screen that can be counted."""

import re
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from discord import ButtonStyle, ui

import okeybot.features
from okeybot.text import translator
from testkit.chat.limits import check_limits

MOST_ENTRIES = 8
_CODE = re.compile(r"`[0-9a-f]{8,}`|[0-9a-f]{16,}|`okeybot |Hand record|El kaydı")
_ID = re.compile(r"<[@#t/][^>]*>|<a?:\w+:\d+>|https://\S+")
_PICKING_UP = re.compile(r"move:\d+:\d+:(draw|take)")
_TILE = re.compile(r":throw \w+|(^|:)(arrange|shift):\d+:\w+")


def features():
    """The features that have samples of their screens."""
    names = (each.name for each in iter_modules(okeybot.features.__path__))
    return [name for name in names if find_spec(f"testkit.screens.{name}")]


def samples(feature, language):
    return import_module(f"testkit.screens.{feature}").samples(translator(language))


def faults(name, screen):
    """Each countable rule that a screen breaks, in words.

    A sample's name starts with `fair:` if it is behind Fair deal, and has `list` among its words
    if a menu of it is a list of things.
    """
    message = screen.to_send()
    items = list(message["view"].walk_children())
    texts = [
        message.get("content", ""),
        *(i.content for i in items if isinstance(i, ui.TextDisplay)),
    ]
    buttons = [each for each in items if isinstance(each, ui.Button)]
    menus = [each for each in items if isinstance(each, ui.Select)]
    lit = {
        "pick up" if _PICKING_UP.search(each.custom_id or "") else each.label
        for each in buttons
        if each.style in (ButtonStyle.primary, ButtonStyle.success)
        and not (each.disabled or _TILE.search(each.custom_id or ""))
    }
    if len(lit) > 1:
        yield f"more than one green or blue button: {sorted(lit)}"
    for menu in menus:
        if len(menu.options) > MOST_ENTRIES and "list" not in re.findall(r"\w+", name):
            yield f"the menu {menu.placeholder!r} has {len(menu.options)} entries"
        if not menu.placeholder:
            yield "a menu does not say what it is for"
    labels = [*(each.label or "" for each in buttons), *(o.label for m in menus for o in m.options)]
    if not name.startswith("fair:") and (
        code := _CODE.search(_ID.sub("", " ".join(texts + labels)))
    ):
        yield f"{code[0]!r} is for programmers"
    if "content" not in message:
        check_limits(message["view"].to_components())
