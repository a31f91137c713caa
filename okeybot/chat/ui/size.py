"""Keeps a message within Discord's size, however long its names: what matters least gives way."""

import json
import re
from collections.abc import Iterator

import discord
from discord import ui

MOST_BYTES = 7900  # of a message's components; Discord is reported to refuse about 10,200
SMALL_PRINT = "-# "
# A letter outside ASCII takes six bytes, and an emoji twelve.
_BULKY_NAME = re.compile(r"((?:[^\0-~]\w? ?){6})(?:[^\0-~]\w? ?){6,}([^\0-~])", re.ASCII)


def fit(view: ui.LayoutView, pictures: list[discord.MediaGalleryItem]) -> None:
    over = _size(view.to_components()) - MOST_BYTES  # type: ignore[no-untyped-call]
    for cuts in (_cut_names(view), _cut_alt_texts(pictures), _cut_small_print(view)):
        while over > 0 and (saved := next(cuts, None)) is not None:
            over -= saved


def _size(value: object) -> int:
    return len(json.dumps(value, separators=(",", ":")))


def _cut_names(view: ui.LayoutView) -> Iterator[int]:
    for item in view.walk_children():
        if isinstance(item, ui.TextDisplay):
            before, item.content = item.content, _BULKY_NAME.sub(r"\1…\2", item.content)
            yield _size(before) - _size(item.content)
        for option in item.options if isinstance(item, ui.Select) else ():
            before, option.label = option.label, _BULKY_NAME.sub(r"\1…\2", option.label)
            yield _size(before) - _size(option.label)


def _cut_alt_texts(pictures: list[discord.MediaGalleryItem]) -> Iterator[int]:
    for shown in pictures:
        words = (shown.description or "").split(" ")
        while len(words) > 1:
            before = shown.description
            words.pop()
            shown.description = " ".join(words) + "…"
            yield _size(before) - _size(shown.description)


def _cut_small_print(view: ui.LayoutView) -> Iterator[int]:
    """Drop lines of small print, the bulkiest first, and yield each one's size.

    Whole lines go, so that no Markdown is left open.
    """
    for text in (item for item in view.walk_children() if isinstance(item, ui.TextDisplay)):
        lines = text.content.split("\n")
        for line in sorted(lines, key=_size, reverse=True):
            if line.startswith(SMALL_PRINT) and len(lines) > 1:
                lines.remove(line)
                text.content = "\n".join(lines)
                yield _size(line)
