"""Keeps a message within Discord's size, however long its names: what matters least gives way."""

import json
from collections.abc import Iterator

import discord
from discord import ui

MOST_BYTES = 7900  # of a message's components; Discord is reported to refuse about 10,200
BULKY_LABEL = 120  # bytes; a letter outside ASCII takes six, and an emoji twelve
SMALL_PRINT = "-# "


def fit(view: ui.LayoutView, pictures: list[discord.MediaGalleryItem]) -> None:
    over = _size(view.to_components()) - MOST_BYTES  # type: ignore[no-untyped-call]
    for cuts in (_cut_labels(view), _cut_alt_texts(pictures), _cut_small_print(view)):
        while over > 0 and (saved := next(cuts, None)) is not None:
            over -= saved


def _size(value: object) -> int:
    return len(json.dumps(value, separators=(",", ":")))


def _cut_labels(view: ui.LayoutView) -> Iterator[int]:
    """In the middle, since names that look alike are told apart at their ends."""
    menus = (item for item in view.walk_children() if isinstance(item, ui.Select))
    for option in (option for menu in menus for option in menu.options):
        before = option.label
        start, end = before[:-4], before[-4:]
        while _size(option.label) > BULKY_LABEL:
            start = start[:-1]
            option.label = f"{start}…{end}"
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
    """Whole lines, the bulkiest first, so that no Markdown is left open."""
    for text in (item for item in view.walk_children() if isinstance(item, ui.TextDisplay)):
        lines = text.content.split("\n")
        for line in sorted(lines, key=_size, reverse=True):
            if line.startswith(SMALL_PRINT) and len(lines) > 1:
                lines.remove(line)
                text.content = "\n".join(lines)
                yield _size(line)
