"""What screens are made of."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ui

from okeybot.chat.actions import Menu
from okeybot.chat.codec import Action
from okeybot.chat.ui.size import fit

Item = ui.Item[ui.LayoutView]
Choice = discord.SelectOption
MOST_CONTENT = 2000  # characters of a plain message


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

    def fingerprint(self) -> int:
        """A hash of all that the screen shows. Take it before the screen is sent."""
        return hash(tuple(map(_looks, self.parts)))

    def to_send(self) -> dict[str, Any]:
        return self._build("files")

    def to_edit(self) -> dict[str, Any]:
        return self._build("attachments")

    def _build(self, files_key: str) -> dict[str, Any]:
        view = ui.LayoutView(timeout=None)
        files = []  # made anew each time: a discord.File sent twice uploads nothing
        pictures = []
        for part in self.parts:
            match part:
                case str():
                    part = ui.TextDisplay(part)
                case Picture(name, png, alt):
                    files.append(discord.File(BytesIO(png), name))
                    shown = discord.MediaGalleryItem(f"attachment://{name}", description=alt[:1024])
                    pictures.append(shown)
                    part = ui.MediaGallery(shown)
                case Download(name, data):
                    files.append(discord.File(BytesIO(data), name))
                    part = ui.File(f"attachment://{name}")
            view.add_item(part)
        _tell_twins_apart(view)
        fit(view, pictures)
        view.stop()  # clicks go to the router; a running view would leak into discord.py's store
        return {"view": view, files_key: files, "allowed_mentions": self._mentions()}

    def _mentions(self) -> discord.AllowedMentions:
        mentions = discord.AllowedMentions.none()
        if self.mention:
            mentions.users = [discord.Object(self.mention)]
        return mentions


class Notice(Screen):
    """Text and one row of buttons, for a message that calls someone who is not looking.

    It is sent as plain content, since a phone's notification of any other screen is blank.
    """

    def __init__(self, text: str, *buttons: Item | None, mention: int | None = None) -> None:
        super().__init__(text, row(*buttons), mention=mention)
        self._text, self._buttons = text, [each for each in buttons if each]

    def _build(self, files_key: str) -> dict[str, Any]:
        view = ui.View(timeout=None)
        for each in self._buttons:
            assert isinstance(each, ui.Button)
            look = {name: getattr(each, name) for name in ("label", "style", "emoji", "url")}
            view.add_item(ui.Button(**look, custom_id=each.custom_id))
        view.stop()
        return {
            "content": self._text[:MOST_CONTENT],
            "view": view,
            "allowed_mentions": self._mentions(),
        }


def _looks(part: Part) -> Hashable:
    match part:
        case str() | Picture() | Download():
            return part
        case ui.ActionRow():
            return tuple(map(_looks, part.children))
        case ui.Button():
            return part.label, part.custom_id, part.url, part.style, part.emoji, part.disabled
        case ui.Select():
            choices = ((o.label, o.value, o.description, o.default) for o in part.options)
            return part.custom_id, part.placeholder, *choices
    return str(part.to_component_dict())


def _tell_twins_apart(view: ui.LayoutView) -> None:
    """Add a suffix to each repeated button id, since Discord wants ids to differ."""
    seen = set()
    for place, item in enumerate(view.walk_children()):
        if isinstance(item, ui.Button) and item.custom_id:
            if item.custom_id in seen:
                item.custom_id += f"#{place}"
            seen.add(item.custom_id)


def note(text: str, *buttons: Item) -> Screen:
    return Screen(text, row(*buttons))


def lines(*each: str | None) -> str:
    return "\n".join(filter(None, each))


def button(
    label: str,
    does: Action,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    emoji: discord.PartialEmoji | str | None = None,
    enabled: bool = True,
) -> Item:
    return ui.Button(
        label=label[:80], custom_id=str(does), style=style, emoji=emoji, disabled=not enabled
    )


def link(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)


def row(*buttons: Item | None) -> Item | None:
    present = [each for each in buttons if each]
    return ui.ActionRow(*present) if present else None


def beside(text: str, accessory: Item) -> Item:
    return ui.Section(text, accessory=accessory)


def choice(
    label: str,
    does: Action,
    *,
    chosen: bool = False,
    more: str = "",
    emoji: discord.PartialEmoji | None = None,
) -> Choice:
    about = more[:100] or None
    return Choice(
        label=label[:100], value=str(does), default=chosen, description=about, emoji=emoji
    )


def menu(name: str | Action, placeholder: str, choices: Iterable[Choice]) -> Item:
    does = Menu(name) if isinstance(name, str) else name
    return ui.ActionRow(ui.Select(custom_id=str(does), placeholder=placeholder, options=[*choices]))


def mentions(*people: int, role: int | None = None) -> str:
    """Write a role and people as Discord's mentions. The text alone notifies nobody."""
    return " ".join([*([f"<@&{role}>"] if role else []), *(f"<@{each}>" for each in people)])


def countdown(moment: datetime) -> str:
    return discord.utils.format_dt(moment, "R")


_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\*_~`|<>#\-+.:\[\]()]")


def escape_markdown(name: str) -> str:
    """Somebody's text as it must stand in a message: no Markdown, mention, link or new line."""
    text = _MARKDOWN.sub(r"\\\g<0>", _INVISIBLE.sub("", name)).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"\u2068{text}\u2069"  # or it would drag the rest of the line right to left
    return text


def tab(label: str, does: Action, *, chosen: bool) -> Item:
    return button(label, does, ButtonStyle.primary if chosen else ButtonStyle.secondary)


def dotted(*each: str | None) -> str:
    return " · ".join(filter(None, each))
