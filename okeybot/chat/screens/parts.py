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

Item = ui.Item[Any]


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
        view = ui.LayoutView(timeout=None)
        files = []  # made anew each time: a discord.File sent twice uploads nothing
        for part in self.parts:
            match part:
                case str():
                    view.add_item(ui.TextDisplay(part))
                case Picture(name, png, alt):
                    files.append(discord.File(BytesIO(png), name))
                    item = discord.MediaGalleryItem(f"attachment://{name}", description=alt[:1024])
                    view.add_item(ui.MediaGallery(item))
                case Download(name, data):
                    files.append(discord.File(BytesIO(data), name))
                    view.add_item(ui.File(f"attachment://{name}"))
                case _:
                    view.add_item(part)
        view.stop()  # clicks go to the router; a running view would leak into discord.py's store
        mentions = discord.AllowedMentions.none()
        if self.mention:
            mentions.users = [discord.Object(self.mention)]
        return {"view": view, files_key: files, "allowed_mentions": mentions}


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
    fields: dict[str, Any] = {"label": label[:80], "custom_id": does, "style": style.value}
    fields["disabled"] = not enabled
    if emoji:
        fields["emoji"] = {"name": emoji} if isinstance(emoji, str) else emoji.to_dict()
    return _Button(fields)


class _Button(Item):
    """Only ever sent. Building twenty of ui.Button took a fifth of a rack's time."""

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._fields = fields

    def to_component_dict(self) -> dict[str, Any]:
        return {"type": discord.ComponentType.button.value, **self._fields}


def link(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)


def row(*buttons: Item | None) -> Item | None:
    present = [each for each in buttons if each]
    return ui.ActionRow(*present) if present else None


def choice(label: str, does: str, *, chosen: bool = False, more: str = "") -> discord.SelectOption:
    return discord.SelectOption(
        label=label[:100], value=does, default=chosen, description=more[:100] or None
    )


def menu(does: str, placeholder: str, choices: Iterable[discord.SelectOption]) -> Item:
    """With `action("menu", name)`, each choice's value is an action of its own."""
    return ui.ActionRow(ui.Select(custom_id=does, placeholder=placeholder, options=list(choices)))


def countdown(moment: datetime) -> str:
    return discord.utils.format_dt(moment, "R")


_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\*_~`|<>#\-+.:\[\]()]")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Somebody's text as it must stand in a message: no Markdown, mention, link or new line."""
    text = _MARKDOWN.sub(r"\\\g<0>", _INVISIBLE.sub("", name)).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"\u2068{text}\u2069"  # or it would drag the rest of the line right to left
    return text
