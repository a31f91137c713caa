"""An action is a typed value. In a button it is its word and then its fields, with colons between.

That is all that its handler needs, so buttons outlive a restart.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, ClassVar, dataclass_transform
from zlib import crc32

from okeybot.rules import Move, Throw, parse_move
from okeybot.tables import OPTIONS, Options
from okeybot.tiles import Tile, parse_tile

_KINDS: dict[str, type["Action"]] = {}
_RENAMED = {"my-language": "my:language", "my-reminders": "my:reminders", "my-rack": "my:dm_rack"}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    word: ClassVar[str]

    def __init_subclass__(cls, word: str = "") -> None:
        dataclass(frozen=True)(cls)
        if word:
            cls.word, _KINDS[word] = word, cls

    def __str__(self) -> str:
        shown = list(fields(self))
        while shown and getattr(self, shown[-1].name) == shown[-1].default:
            shown.pop()
        return ":".join([self.word, *(_write(getattr(self, each.name)) for each in shown)])


def decode(text: str) -> Action | None:
    """None for what this release does not know. What follows a # only keeps twins apart."""
    word, colon, rest = text.partition("#")[0].partition(":")
    word, *words = (_RENAMED.get(word, word) + colon + rest).split(":")
    try:
        kinds = [each.type for each in fields(_KINDS[word])]
        if Action | None in kinds:  # an action within an action takes all the rest
            words[len(kinds) - 1 :] = [":".join(words[len(kinds) - 1 :])]
        values = (_READERS.get(kind, kind)(each) for kind, each in zip(kinds, words, strict=False))  # type: ignore[operator]
        return _KINDS[word](*values)
    except (LookupError, TypeError, ValueError):
        return None


def _write(value: object) -> str:
    if isinstance(value, Options):
        return "".join(_code(*each) for each in value.unusual.items())
    return str(int(value) if isinstance(value, bool) else value)


def _code(name: str, value: object) -> str:
    """Names would not fit in a button, and places would shift when an option is added."""
    return f"{crc32(f'{name}={value}'.encode()) % 16**4:04x}"


CHOICES = {_code(name, one): (name, one) for name, each in OPTIONS.items() for one in each.choices}
_FIRST_RELEASE = ("game", "scoring", "hands", "rising", "partners", "bots", "timer", "hints")


def _read_options(text: str) -> Options:
    """An option that is not named, or no longer on offer, gets its default."""
    codes = [text[n : n + 4] for n in range(0, len(text), 4)]
    if "," in text:
        codes = list(map(_code, _FIRST_RELEASE, text.split(",")))
    return Options.of(**dict(CHOICES[code] for code in codes if code in CHOICES))


_READERS: dict[Any, Callable[[str], Any]] = {
    bool: lambda word: word in ("1", "yes"),
    int | None: int,
    Move: parse_move,
    Throw: parse_move,
    Tile: parse_tile,
    Tile | None: parse_tile,
    Options: _read_options,
    Action | None: decode,
}
