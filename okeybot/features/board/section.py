"""How a later feature gets its few lines on the board."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import NamedTuple

from okeybot.chat.ui.parts import Item
from okeybot.text import Translator


class Section(NamedTuple):
    text: str
    button: Item  # a grey one
    until: datetime | None = None  # when a clock will next change it
    channel_id: int | None = None  # it is left out unless everyone can see this channel


SectionReader = Callable[[int, Translator], Awaitable[Section | None]]
"""Gives a server's section as it stands, or None if there is nothing to say."""
