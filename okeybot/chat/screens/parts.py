"""What screens are made of."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ui

# Components are plain JSON. They are only ever sent, and discord.ui's objects cost more to build.
Item = dict[str, Any]
Choice = dict[str, Any]

_ROW, _BUTTON, _MENU, _SECTION, _TEXT, _GALLERY, _FILE = 1, 2, 3, 9, 10, 12, 13


@dataclass(frozen=True, repr=False)
class Picture:
    name: str
    png: bytes
    alt: str


@dataclass(frozen=True, repr=False)
class Download:
    name: str
    data: bytes


Part = str | Picture | Download | Item


class Screen:
    """A message, top to bottom. Only `mention` is ever notified, whatever the text holds."""

    def __init__(self, *parts: Part | None, mention: int | None = None) -> None:
        self.parts = [part for part in parts if part]
        self.mention = mention

    def to_send(self) -> dict[str, Any]:
        return self._build("files")

    def to_edit(self) -> dict[str, Any]:
        return self._build("attachments")

    def _build(self, files_key: str) -> dict[str, Any]:
        items: list[Item] = []
        files = []  # made anew each time: a discord.File sent twice uploads nothing
        for part in self.parts:
            match part:
                case dict():
                    items.append(part)
                case str():
                    items.append(_text(part))
                case Picture(name, png, alt):
                    files.append(_Upload(BytesIO(png), name))
                    shown = {"media": {"url": f"attachment://{name}"}, "description": alt[:1024]}
                    items.append({"type": _GALLERY, "items": [shown]})
                case Download(name, data):
                    files.append(_Upload(BytesIO(data), name))
                    items.append({"type": _FILE, "file": {"url": f"attachment://{name}"}})
        mentions = discord.AllowedMentions.none()
        if self.mention:
            mentions.users = [discord.Object(self.mention)]
        return {"view": _Layout(items), files_key: files, "allowed_mentions": mentions}


class _Layout(ui.LayoutView):
    """Hands ready-made components to discord.py."""

    def __init__(self, items: list[Item]) -> None:
        super().__init__(timeout=None)
        self._items = items
        self.stop()  # clicks go to the router; a running view would leak into discord.py's store

    def to_components(self) -> list[Item]:
        return self._items

    def has_components_v2(self) -> bool:
        return True


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py's own would tie the buffer in a cycle, to wait for a collection."""


def _text(content: str) -> Item:
    return {"type": _TEXT, "content": content}


def note(text: str, *buttons: Item) -> Screen:
    return Screen(text, row(*buttons))


def lines(*each: str | None) -> str:
    return "\n".join(filter(None, each))


def action(name: str, *details: object) -> str:
    """What a button or a menu's choice does, with all that the router needs to do it."""
    return ":".join(map(str, (name, *details)))


def button(
    label: str,
    does: str,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    emoji: discord.PartialEmoji | str | None = None,
    enabled: bool = True,
) -> Item:
    item: Item = {"type": _BUTTON, "style": style.value, "label": label[:80], "custom_id": does}
    if not enabled:
        item["disabled"] = True
    if emoji:
        item["emoji"] = {"name": emoji} if isinstance(emoji, str) else emoji.to_dict()
    return item


def link(label: str, url: str) -> Item:
    return {"type": _BUTTON, "style": ButtonStyle.link.value, "label": label, "url": url}


def row(*buttons: Item | None) -> Item | None:
    present = [each for each in buttons if each]
    return {"type": _ROW, "components": present} if present else None


def beside(text: str, accessory: Item) -> Item:
    return {"type": _SECTION, "components": [_text(text)], "accessory": accessory}


def choice(
    label: str,
    does: str,
    *,
    chosen: bool = False,
    more: str = "",
    emoji: discord.PartialEmoji | None = None,
) -> Choice:
    option: Choice = {"label": label[:100], "value": does, "default": chosen}
    if more:
        option["description"] = more[:100]
    if emoji:
        option["emoji"] = emoji.to_dict()
    return option


def menu(does: str, placeholder: str, choices: Iterable[Choice]) -> Item:
    """With `action("menu", name)`, each choice's value is an action of its own."""
    select = {"type": _MENU, "custom_id": does, "placeholder": placeholder, "options": [*choices]}
    return {"type": _ROW, "components": [select]}


def countdown(moment: datetime) -> str:
    return discord.utils.format_dt(moment, "R")


_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\*_~`|<>#\-+.:\[\]()]")


@lru_cache(maxsize=256)
def plain(name: str) -> str:
    """Somebody's text as it must stand in a message: no Markdown, mention, link or new line."""
    text = _MARKDOWN.sub(r"\\\g<0>", _INVISIBLE.sub("", name)).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"\u2068{text}\u2069"  # or it would drag the rest of the line right to left
    return text
